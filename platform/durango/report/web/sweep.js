// The page of a sweep. A point has a value on each axis, and one for each metric.

const measured = data.points.filter(point => point.metrics != null);
const valuesOn = axis => distinct(data.points.map(point => point.values[axis]));
const format = metric => /_ns(\.|$)/.test(metric) ? duration : metric.endsWith('_bytes') ? size : number;
const goal = Math.max(0, data.metrics.indexOf(data.goal));
const describe = (point, without) => data.axes
  .map((name, axis) => axis === without ? null : `${name} = ${point.values[axis]}`).filter(Boolean).join(', ');

// One metric along one axis, with a line for each combination of the others.
function chart(metric, axis, width) {
  const values = valuesOn(axis);
  const points = measured.filter(point => point.metrics[metric] != null);
  const lines = distinct(points.map(point => describe(point, axis))).slice(0, 40);
  const label = format(data.metrics[metric]);
  const every = Math.ceil(values.length / (width / 70));
  const across = {from: -0.3, to: values.length - 0.7, label: index => values[index],
    ticks: values.map((_, index) => index).filter(index => index % every === 0)};
  const up = {from: 0, to: largest(points.map(point => point.metrics[metric])) * 1.05, label};
  return html('div', {}, html('h3', {}, `${data.metrics[metric]} by ${data.axes[axis]}`),
    plot(width, 90 + width / 5, across, up, (x, y) => lines.map((name, index) => {
      const own = points.filter(point => describe(point, axis) === name);
      const place = point => [x(values.indexOf(point.values[axis])), y(point.metrics[metric])];
      return [line(own.map(place), colour(index)), own.map(point =>
        svg('circle', {cx: place(point)[0], cy: place(point)[1], r: 3.5, fill: colour(index)},
          svg('title', {}, `${describe(point)}: ${label(point.metrics[metric])}`)))];
    })), lines.length > 1 && width > 500 ? legend(lines) : null);
}

function varies(metric) {
  return distinct(measured.map(point => point.metrics[metric])).length > 1;
}

const failures = data.points.filter(point => point.status !== 'passed');
const ranked = measured.filter(point => point.metrics[goal] != null).sort((a, b) => a.metrics[goal] - b.metrics[goal]);
document.title = `Sweep of ${data.scenario}`;
document.body.append(html('h1', {}, document.title), html('div', {class: `verdict ${failures.length ? '' : 'passed'}`},
  html('p', {}, `${data.points.length - failures.length} of ${data.points.length} points passed.`),
  ranked.length === 0 ? null : [['least', ranked[0]], ['most', ranked.at(-1)]].map(([word, point]) => html('p', {},
    `The ${word} ${data.metrics[goal]} is ${format(data.metrics[goal])(point.metrics[goal])}, with ${describe(point)}. The limit is ${point.limit}.`))));

if (measured.length > 0) {
  const axes = data.axes.map((_, axis) => axis);
  const headline = data.metrics.map((_, metric) => metric)
    .filter(metric => /^(steps\.[^.]*\.time_ns|(dram|garlic|onion|esram|hub)\.gb_per_s)$/.test(data.metrics[metric]) && varies(metric));
  section('Any metric', chooser('Metric', data.metrics, metric => axes.map(axis => chart(metric, axis, 1000)), goal));
  section('Steps and buses', chooser('Along', data.axes, axis =>
    html('div', {class: 'grid'}, headline.slice(0, 24).map(metric => chart(metric, axis, 340)))));
}
section('Points', html('div', {class: 'scroll'}, table(`${'<'.repeat(data.axes.length + 1)}><`, [...data.axes, 'Status', data.goal, 'Limit'],
  data.points.map(point => [...point.values, point.status, format(data.goal)(point.metrics?.[goal]), point.limit]))));
