// The charts of a sweep: a metric along each key, and the trade-off between two metrics.

const noData = names => html('div', {class: 'no-data'}, `No data: no point has a value for ${listed(names)}.`);

const dotOf = (point, x, y, metrics) => ({x, y, choose: () => choosePoint(point),
  tip: [...settingsOf(point).map(text => shortened(text, 50)), ...metrics.map(metric => `${metric.name}: ${metric.text(point)}`), point.status]});

// A series has a `label` for the legend, a `colour`, and what Chart.js needs.
const dotSeries = (label, colour, dots) => ({label, colour, data: dots, pointRadius: dots.length > 200 ? 2 : 3.5});
const lineSeries = (label, colour, dots) => ({label, colour, data: dots, showLine: true, borderWidth: 2, pointRadius: 3.5, order: -1});
const failedSeries = dots => ({label: 'did not pass (crosses)', colour: themeColour('bad'), data: dots, pointStyle: 'crossRot',
  pointRadius: dots.length > 30 ? 3 : 6, borderWidth: dots.length > 30 ? 0.75 : 2});
const chosenSeries = dots => ({colour: themeColour('ink'), data: dots, pointRadius: 8, borderWidth: 1.5, backgroundColor: 'transparent', order: -2});

function seriesPlot(key, label, height, allSeries, scales) {
  const series = allSeries.filter(one => one.data.length > 0);
  const datasets = series.map(one => ({borderColor: one.colour, backgroundColor: one.colour, pointHoverRadius: 7, ...one}));
  return [legend(series.filter(one => one.label).map(one => [one.colour, shortened(one.label, 70)])),
    pointPlot(key, label, height, {type: 'scatter', data: {datasets}, options: {scales}})];
}

// A line for each combination of the other keys. If there are too many, it is dots and a line through the best.
function seriesAlong(metric, axis, measured, dot) {
  const passed = measured.filter(hasPassed);
  const others = point => settingsOf(point, axis).join(', ');
  const names = distinct(passed.map(others));
  if (names.length <= seriesCount) {
    return names.map((name, index) => lineSeries(name || 'passed', seriesColour(index), passed.filter(point => others(point) === name).map(dot)));
  }
  const best = distinct(passed.map(point => point.values[axis])).map(value => bestPoint(metric, passed.filter(point => point.values[axis] === value)));
  return [lineSeries('the best at each value', seriesColour(0), best.map(dot).sort((one, other) => one.x - other.x)),
    dotSeries('other points that passed', translucent(seriesColour(7), 0.45), passed.filter(point => !best.includes(point)).map(dot))];
}

function plotAlong(metric, axis) {
  const title = `${metric.name} along ${data.axes[axis]}`;
  const measured = points.filter(point => metric.of(point) != null);
  if (measured.length === 0) return card(title, null, noData([metric.name]));
  const values = distinct(points.map(point => point.values[axis]));
  const dot = point => dotOf(point, values.indexOf(point.values[axis]), metric.of(point), [metric]);
  const x = {min: -0.4, max: values.length - 0.6, title: axisTitle(data.axes[axis]),
    afterBuildTicks: scale => Object.assign(scale, {ticks: values.map((_, value) => ({value}))}),
    ticks: {callback: index => shortened(values[index], 24)}};
  return card(title, pictureButton(`plot-${axis + 1}`),
    seriesPlot(`plot ${axis}`, title, 280, [...seriesAlong(metric, axis, measured, dot), failedSeries(measured.filter(point => !hasPassed(point)).map(dot)),
      chosenSeries([chosenPoint()].filter(point => measured.includes(point)).map(dot))], {x, y: unitAxis(shortened(metric.name, 36), metric.unit, {beginAtZero: true})}),
    measured.length < points.length && note(`No data for ${counted(points.length - measured.length, 'point')}.`));
}

function plotsSection() {
  const metric = mainMetric();
  return [note(code(metric.name), ` ${metric.meaning}. A ring marks the chosen point; click another to choose it.`),
    html('div', {class: 'plots'}, data.axes.map((_, axis) => plotAlong(metric, axis)))];
}

// The points that no other beats in one metric without losing in the other, from the best in `across`.
function paretoFront(all, across, up) {
  const front = [];
  for (const point of [...all].sort((one, other) => across.merit(other) - across.merit(one) || up.merit(other) - up.merit(one))) {
    if (front.length === 0 || up.merit(point) > up.merit(front.at(-1))) front.push(point);
  }
  return front;
}

function tradeOffSection() {
  if (data.metrics.length < 2) return null;
  const up = mainMetric();
  const varies = name => distinct(points.map(chosenMetric(null, name).of).filter(value => value != null)).length > 1;
  const across = chosenMetric('against', ['sram_bytes', 'dram.commands.activate', ...data.metrics].find(name => name !== up.name && varies(name)) ?? data.metrics[1]);
  const title = `${up.name} against ${across.name}`;
  const menus = metricMenus(across, 'Against');
  const measured = points.filter(point => up.of(point) != null && across.of(point) != null);
  if (measured.length === 0) return card(title, menus, noData([`both ${up.name}`, across.name]));
  const front = paretoFront(measured.filter(hasPassed), across, up);
  const dots = keep => measured.filter(keep).map(point => dotOf(point, across.of(point), up.of(point), [up, across]));
  const chosen = chosenPoint();
  return [
    card(title, [menus, pictureButton('trade-off')],
      note(code(across.name), ` ${across.meaning}. The line joins the best trade-offs: the points that no other beats in one metric without losing in the other.`),
      seriesPlot('trade-off', title, 320, [
        lineSeries('best trade-offs', seriesColour(0), dots(point => front.includes(point)).sort((one, other) => one.x - other.x)),
        dotSeries('other points that passed', translucent(seriesColour(7), 0.55), dots(point => hasPassed(point) && !front.includes(point))),
        failedSeries(dots(point => !hasPassed(point))), chosenSeries(dots(point => point === chosen))],
      {x: unitAxis(across.name, across.unit, {grace: '4%'}), y: unitAxis(shortened(up.name, 40), up.unit, {grace: '4%'})})),
    front.length > 0 && table({id: 'front', title: 'Best trade-offs', rows: front, limit: 6, onChoose: choosePoint, isChosen: point => point === chosen, columns: [
      ...data.axes.map((name, axis) => ({title: name, value: point => point.values[axis], style: 'name'})),
      ...[up, across].map(metric => ({title: metric.name, unit: metric.unit, value: metric.of}))]})];
}
