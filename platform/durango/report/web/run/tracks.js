// The tracks of the timeline. Each has its `nodes`, and a function that gives the `readout` at a time and a height.

const buses = [['dram', 'DRAM'], ['esram', 'ESRAM'], ['garlic', 'GARLIC'], ['onion', 'ONION'], ['hub', 'Hub']];

const trackMargin = {left: () => innerWidth < 700 && !isPrinting ? 68 : 84, right: 24};

// Paints boxes {from, to, low, high, colour, opacity, label} in a chart's own coordinates.
const boxPainter = boxes => ({
  id: 'boxes',
  afterDatasetsDraw({ctx: pen, chartArea: area, scales: {x, y}}) {
    pen.save();
    pen.font = `11px ${Chart.defaults.font.family}`;
    pen.textBaseline = 'middle';
    for (const box of boxes) {
      const [left, right] = [box.from, box.to].map(time => Math.round(clamp(x.getPixelForValue(time), area.left, area.right)));
      const [top, bottom] = [box.low, box.high].map(value => y.getPixelForValue(value)).sort((one, other) => one - other);
      if (right === left && box.label == null) continue;
      Object.assign(pen, {fillStyle: box.colour, globalAlpha: box.opacity ?? 1});
      pen.fillRect(left, top, Math.max(right - left - (box.label == null ? 0 : 1), 1), Math.max(bottom - top, 1));
      const letters = Math.floor((right - left - 8) / 6.6);
      if (box.label && letters >= Math.min(box.label.length, 4) && bottom - top > 11) {
        Object.assign(pen, {fillStyle: box.opacity < 1 ? Chart.defaults.color : themeColour('on-series'), globalAlpha: 1});
        pen.fillText(shortened(box.label, letters), left + 4, (top + bottom) / 2 + 0.5, right - left - 6);
      }
    }
    pen.restore();
  },
});

function trackPlot(label, height, [from, to], {y, datasets = [], boxes = [], showsTimes = false}) {
  const ticks = {display: showsTimes, maxTicksLimit: innerWidth < 700 ? 5 : 10, includeBounds: false, maxRotation: 0, callback: time => duration(time, 9)};
  return plot(label, showsTimes ? Math.max(height + 28, 56) : height, {
    type: 'line', data: {datasets}, plugins: [boxPainter(boxes)],
    options: {
      events: [], parsing: false, elements: {point: {radius: 0}}, layout: {autoPadding: false},
      scales: {
        x: {type: 'linear', min: from, max: to, position: 'top', ticks, grid: {drawTicks: showsTimes},
          afterFit: axis => Object.assign(axis, {paddingLeft: 0, paddingRight: trackMargin.right})},
        y: {type: 'linear', ...y, afterFit: axis => Object.assign(axis, {width: trackMargin.left()})}}}});
}

// An axis with a named row from each whole number to the next.
const rowAxis = names => ({
  min: 0, max: names.length || 1, reverse: true, grid: {display: false},
  afterBuildTicks: axis => Object.assign(axis, {ticks: names.map((_, row) => ({value: row + 0.5}))}),
  ticks: {autoSkip: false, padding: 0, callback: value => shortened(names[Math.floor(value)], trackMargin.left() < 70 ? 8 : 11)}});

const trackTitle = (title, entries) => html('div', {class: 'track-top'}, html('h4', {}, title), legend(entries));

const samples = data.series.times_ns.map((to, index, all) => ({from: all[index - 1] ?? 0, to, index}));
const overlapping = (spans, [from, to]) => spans.filter(span => span.to > from && span.from < to);

// Neighbouring samples are averaged until each is a few pixels wide, since a chart of narrower ones is only noise.
function binsIn(period) {
  const leastLength = (period[1] - period[0]) / Math.min(400, innerWidth / 3);
  const groups = [];
  for (const sample of overlapping(samples, period)) {
    const last = groups.at(-1);
    if (last && sample.to - last[0].from <= leastLength) last.push(sample);
    else groups.push([sample]);
  }
  return groups.map(group => {
    const [from, to] = [group[0].from, group.at(-1).to];
    return {from, to, mean: values => sum(group.map(sample => values[sample.index] * (sample.to - sample.from))) / (to - from)};
  });
}
const binAt = (bins, time) => bins.find(bin => bin.from <= time && time <= bin.to);

// Each agent has as many rows as it has steps running at once.
function stepRows() {
  const rows = [];
  const spans = startedSteps.flatMap(step => step.spans_ns.map(([from, to], index) => ({step, from, to, index, agent: step.agents.join(', ')})));
  for (const agent of distinct(spans.map(span => span.agent))) {
    const first = rows.length;
    for (const span of spans.filter(one => one.agent === agent).sort((one, other) => one.from - other.from || other.to - one.to)) {
      const free = rows.slice(first).find(row => row.spans.at(-1).to <= span.from);
      if (free) free.spans.push(span);
      else rows.push({name: rows.length === first ? agent : '', spans: [span]});
    }
  }
  return rows;
}

function spanText({step, from, to, index}) {
  const count = step.spans_ns.length;
  return count === 1 ? duration(timeOf(step)) : `${duration(timeOf(step))} in all; part ${index + 1} of ${count} takes ${duration(to - from)}`;
}

function stepsTrack(period, part) {
  const rows = stepRows();
  const colours = new Map(startedSteps.map(step => [step, stepColour(step)]));
  const isInside = ({from, to}) => isWholeRun(part) || part.spans_ns.some(([begin, end]) => begin <= from && to <= end);
  const boxes = rows.flatMap((row, index) => overlapping(row.spans, period).map(span =>
    ({...span, low: index + 0.08, high: index + 0.92, colour: colours.get(span.step), label: span.step.name, opacity: isInside(span) ? 1 : 0.25})));
  const running = time => boxes.filter(box => box.from <= time && time <= box.to);
  const node = trackPlot('Steps over time', 4 + 22 * rows.length, period, {y: rowAxis(rows.map(row => row.name)), boxes, showsTimes: true});
  return {
    nodes: node,
    readout: time => running(time).map(box => [box.step.name, spanText(box)]),
    // Without a place on the screen, it is the innermost.
    stepAt(time, clientY) {
      const row = Chart.getChart(node.firstChild).scales.y.getValueForPixel(clientY - node.getBoundingClientRect().top);
      return running(time).findLast(box => clientY == null || (box.low <= row && row <= box.high))?.step;
    }};
}

function busTrack([group, name], period, bins, part) {
  const [reads, writes] = ['reads', 'writes'].map(way => data.series.bandwidths[`${group} ${way}`] ?? samples.map(() => 0));
  const bytes = sum(overlapping(samples, period).map(({from, to, index}) =>
    (reads[index] + writes[index]) * (Math.min(to, period[1]) - Math.max(from, period[0]))));
  if (bytes === 0) return null;
  const datasets = [reads, writes].map((values, way) => ({
    data: bins.flatMap(({from, to, mean}) => [from, to].map(x => ({x, y: mean(values)}))),
    borderColor: seriesColour(way), backgroundColor: translucent(seriesColour(way), 0.18), borderWidth: 1.25, fill: 'origin'}));
  const rate = value => value > 0 && value < 0.01 ? '<0.01 GB/s' : `${number(value, 3)} GB/s`;
  const ownRate = isWholeRun(part) ? '' : `; ${shortened(part.name, 24)} alone: ${rate(metricsOf(part)[`${group}.gb_per_s`] ?? 0)}`;
  return {
    nodes: html('div', {'data-track': group},
      trackTitle(`${name}, GB/s`, [[seriesColour(0), 'reads'], [seriesColour(1), 'writes'],
        [null, `Mean of all traffic in view: ${rate(bytes / (period[1] - period[0]))}${ownRate}`]]),
      trackPlot(`${name} bandwidth over time`, 72, period, {datasets, y: {beginAtZero: true, ticks: {maxTicksLimit: 3}}})),
    readout(time) {
      const bin = binAt(bins, time);
      return bin ? [[name, `reads ${rate(bin.mean(reads))}, writes ${rate(bin.mean(writes))}`]] : [];
    }};
}

function workTrack(period, bins) {
  const rows = blocks.map(block => {
    const tracks = Object.entries(data.series.loads).filter(([name]) => blockOf(name.split(' ')[0]) === block).map(([, values]) => values);
    return {label: block.label, share: bin => Math.max(0, ...tracks.map(bin.mean))};
  }).filter(row => bins.some(bin => row.share(bin) >= 0.1));
  if (rows.length === 0) return null;
  const colour = themeColour('hot');
  const boxes = rows.flatMap((row, low) => bins.map(bin => ({...bin, low: low + 0.06, high: low + 0.94, colour, opacity: row.share(bin)})));
  return {
    nodes: html('div', {},
      trackTitle('Time that each block works', [...[0.1, 0.5, 1].map(share => [translucent(colour, share), percent(share)]),
        [null, 'The mean of its instances. Blocks that stay below 10% are left out']]),
      trackPlot('The work of each block over time', 4 + 14 * rows.length, period, {y: rowAxis(rows.map(row => row.label)), boxes, showsTimes: true})),
    readout(time) {
      const bin = binAt(bins, time);
      const busiest = bin && [...rows].sort((one, other) => other.share(bin) - one.share(bin)).slice(0, 3);
      return bin ? [['Busiest', busiest.map(row => `${row.label} ${percent(row.share(bin))}`).join(', ')]] : [];
    }};
}

function esramTrack(period) {
  const tenants = data.resources.filter(one => one.leases.some(lease => lease.esram.length > 0));
  const boxes = overlapping(tenants.flatMap(({name, leases}, index) => leases.flatMap(lease => lease.esram.map(([low, high]) =>
    ({from: lease.from_ns, to: lease.until_ns ?? timeOf(data), low, high, colour: seriesColour(index), label: name})))), period);
  if (boxes.length === 0) return null;
  const capacity = data.config['esram.size'];
  const top = Math.min(capacity, 2 ** Math.ceil(Math.log2(largest(boxes.map(box => box.high)))));
  const held = (time, name) => sum(boxes.filter(box => box.label === name && box.from <= time && time <= box.to).map(box => box.high - box.low));
  const names = distinct(boxes.map(box => box.label));
  return {
    nodes: html('div', {'data-track': 'esram-pages'},
      trackTitle(`ESRAM pages by address, ${top < capacity ? `in the first ${size(top)} of ` : 'in all '}${size(capacity)}`,
        names.slice(0, 20).map(name => [boxes.find(box => box.label === name).colour, shortened(name, 30)])),
      trackPlot('The resources in ESRAM over time', 170, period, {boxes, y: {min: 0, max: top, ticks: {stepSize: top / 4, callback: size}}})),
    readout: time => [['In ESRAM', names.filter(name => held(time, name) > 0).slice(0, 8).map(name => `${name} ${size(held(time, name))}`).join(', ') || 'nothing']]};
}
