// The points of a sweep, and the reader's choice of a metric and a point.

const points = data.points.map((point, index) => ({...point, index}));
const hasPassed = point => point.status === 'passed';
const settingsOf = (point, without) => data.axes.map((name, axis) => `${name}=${point.values[axis]}`).filter((_, axis) => axis !== without);

// A metric, with the reader's choice of which way is better. `key` is its name in the URL.
function chosenMetric(key, fallback) {
  const name = data.metrics.includes(view.get(key)) ? view.get(key) : fallback;
  const column = data.metrics.indexOf(name);
  const usualWay = /_per_s$|hit_rate$|share_of_peak$|occupancy$|efficiency$|hits$|slack/.test(name) ? 'highest' : 'lowest';
  const way = ['lowest', 'highest'].find(one => one === view.get(`${key}.best`)) ?? usualWay;
  const of = point => point.metrics?.[column] ?? null;
  return {key, name, way, of, ...aboutMetric(name), text: point => metricText(name, of(point)), merit: point => way === 'lowest' ? -of(point) : of(point)};
}

const mainMetric = () => chosenMetric('metric', data.goal);

const metricMenus = (metric, label) => [
  menu(metric.key, label, data.metrics.map(name => [name, name]), metric.name, name => view.go({[metric.key]: name, [`${metric.key}.best`]: null})),
  menu(`${metric.key}.best`, 'Best is', [['lowest', 'lowest'], ['highest', 'highest']], metric.way, way => view.go({[`${metric.key}.best`]: way}))];

// Only a point that passed can be the best.
const candidates = (metric, among = points) => among.filter(point => hasPassed(point) && metric.of(point) != null);
const bestPoint = (metric, among) => topOf(candidates(metric, among), metric.merit);

const chosenPoint = () => points[parseInt(view.get('point'))] ?? bestPoint(mainMetric()) ?? points[0];

function choosePoint(point) {
  view.go({point: point.index});
  showSection('point');
}

function reasonOf(point) {
  if (hasPassed(point)) return null;
  const lines = point.messages.split('\n').filter(line => /^(failed|error): /.test(line));
  return lines.length > 0 ? lines[0].replace(/^\w+: /, '') : point.status === 'not run' ? 'The sweep ended before it ran' : 'It left no message';
}

function pointsSection() {
  const metric = mainMetric();
  const most = largest(points.map(point => metric.of(point) ?? 0)) || 1;
  const chosen = chosenPoint();
  const ranked = new Set([...candidates(metric).sort((one, other) => metric.merit(other) - metric.merit(one)), ...points]);
  return table({
    id: 'points', title: 'Points, with the best that passed first', rows: [...ranked], onChoose: choosePoint, isChosen: point => point === chosen,
    tools: html('a', {href: 'results.csv', class: 'note'}, 'results.csv has every metric'),
    columns: [
      ...data.axes.map((name, axis) => ({title: name, value: point => point.values[axis], style: 'name'})),
      {title: 'Status', value: point => point.status, show: statusBadge},
      {title: metric.name, unit: metric.unit, value: metric.of,
        show: (value, point) => value == null ? 'no data' : withBar(metric.text(point), value / most, hasPassed(point) ? undefined : 'var(--bad)')},
      {title: 'Limit of its speed', value: point => point.limit || null, style: 'term'},
      ...points.every(hasPassed) ? [] : [{title: 'Why it failed', value: reasonOf, style: 'prose'}]]});
}
