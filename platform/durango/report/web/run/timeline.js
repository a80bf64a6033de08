// The timeline: tracks on one axis of time, with a cursor and a zoom for the pointer and for the keyboard.

let cursorTime = null;

function periodInView() {
  const [from, to] = ['from', 'to'].map(key => parseFloat(view.get(key)));
  return from >= 0 && to > from && Number.isFinite(to) ? [from, to] : periodOf(chosenPart());
}

// The view stays inside the run.
function zoomTo(from, to) {
  const length = clamp(to - from, Math.min(10, timeOf(data)), timeOf(data));
  const start = clamp(from, 0, timeOf(data) - length);
  view.go({from: start.toFixed(2), to: (start + length).toFixed(2)}, 'timeline');
}

// Each has its key, its label and what it does.
function zoomActions([from, to]) {
  const length = to - from;
  const centre = () => cursorTime > from && cursorTime < to ? cursorTime : from + length / 2;
  return [
    ['+', 'Zoom in', () => zoomTo(centre() - length / 4, centre() + length / 4)],
    ['-', 'Zoom out', () => zoomTo(centre() - length, centre() + length)],
    ['[', 'Earlier', () => zoomTo(from - length / 2, to - length / 2)],
    [']', 'Later', () => zoomTo(from + length / 2, to + length / 2)],
    ['0', 'Reset', () => view.go({from: null, to: null}, 'timeline')]];
}

function interactiveTracks(tracks, period) {
  const [from, to] = period;
  const cursor = html('div', {class: 'cursor', hidden: true});
  const readout = html('div', {class: 'readout', role: 'status', hidden: true});
  const area = html('div', {class: 'tracks', tabindex: 0, role: 'group', 'aria-label': 'Timeline', 'data-key': 'timeline'},
    tracks.map(track => track.nodes), cursor, readout);
  const axis = () => Chart.getChart(area.querySelector('canvas')).scales.x;
  const timeUnder = event => clamp(axis().getValueForPixel(event.clientX - area.getBoundingClientRect().left), from, to);
  let dragStart = null;

  function showCursor(time, top) {
    cursorTime = time;
    const [x, start] = [time, dragStart ?? time].map(one => axis().getPixelForValue(one));
    cursor.hidden = readout.hidden = false;
    Object.assign(cursor.style, {left: `${Math.min(x, start)}px`, width: `${Math.abs(x - start)}px`});
    readout.replaceChildren(strong(`At ${duration(time, 5)}`), html('dl', {}, tracks.flatMap(track => track.readout(time))
      .map(([name, text]) => [html('dt', {}, shortened(name, 80)), html('dd', {}, text)])));
    const left = x > area.clientWidth / 2 ? x - 14 - readout.offsetWidth : x + 14;
    Object.assign(readout.style, {left: `${clamp(left, 0, area.clientWidth - readout.offsetWidth)}px`, top: `${top + 16}px`});
  }
  function hideCursor() {
    cursor.hidden = readout.hidden = true;
    cursorTime = dragStart = null;
  }
  function chooseStepAt(time, clientY) {
    const step = tracks[0].stepAt(time, clientY);
    if (step) choosePart(step.name);
  }
  const follow = event => showCursor(timeUnder(event), event.clientY - area.getBoundingClientRect().top);

  return filled(area, {
    onpointermove: follow, onpointercancel: hideCursor, onblur: () => area.isConnected && (cursor.hidden = readout.hidden = true),
    onpointerleave: event => event.pointerType === 'mouse' && hideCursor(),
    onpointerdown(event) {
      dragStart = event.button === 0 ? timeUnder(event) : null;
      area.setPointerCapture(event.pointerId);
      follow(event);
    },
    onpointerup(event) {
      const [start, end] = [dragStart, timeUnder(event)];
      dragStart = null;
      if (start == null) return;
      if (Math.abs(axis().getPixelForValue(end) - axis().getPixelForValue(start)) > 5) zoomTo(Math.min(start, end), Math.max(start, end));
      else chooseStepAt(end, event.clientY);
    },
    onkeydown(event) {
      const move = by => showCursor(clamp((cursorTime ?? from) + by * (to - from) / (event.shiftKey ? 10 : 100), from, to), 40);
      const action = {ArrowRight: () => move(1), ArrowLeft: () => move(-1), Enter: () => chooseStepAt(cursorTime)}[event.key]
        ?? zoomActions(period).find(([key]) => key === event.key)?.[2];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }}, []);
}

function samplesAsRows(period) {
  const tracks = [[data.series.bandwidths, 'GB/s'], [data.series.loads, 'share']]
    .flatMap(([all, unit]) => Object.entries(all).map(([name, values]) => ({title: `${name} (${unit})`, values})));
  return [['From (ns)', 'To (ns)', ...tracks.map(track => track.title)],
    ...overlapping(samples, period).map(({from, to, index}) => [from, to, ...tracks.map(track => track.values[index])])];
}

function timelineSection() {
  const part = chosenPart();
  const period = periodInView();
  if (!(period[1] > period[0]) || startedSteps.length + samples.length === 0) return null;
  const bins = binsIn(period);
  const tracks = nodesOf([stepsTrack(period, part), buses.map(bus => busTrack(bus, period, bins, part)), workTrack(period, bins), esramTrack(period)]);
  const cutShort = startedSteps.filter(step => sum(step.spans_ns.map(([from, to]) => to - from)) < timeOf(step) * 0.999);
  return card(`From ${duration(period[0])} to ${duration(period[1])}`,
    [zoomActions(period).map(([key, label, action]) => button(label, label, action, {title: `Key: ${key}`})),
      samples.length > 0 && csvButton('timeline', () => samplesAsRows(period)), pictureButton('timeline')],
    note(samples.length > 0 && `The tracks show all work in this period, whichever step it belongs to, in ${counted(overlapping(samples, period).length, 'sample')}. `,
      html('span', {class: 'on-screen'}, 'Drag to zoom, and click a step to choose it. Keys: the arrows, +, -, [, ], 0 and Enter.')),
    interactiveTracks(tracks, period),
    cutShort.length > 0 && note(`Only the first ${number(cutShort[0].spans_ns.length)} runs of ${listed(cutShort.slice(0, 5).map(step => step.name))} are drawn.`));
}
