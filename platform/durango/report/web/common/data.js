// The page's data, and the units and meanings of its metrics and parameters.

const data = JSON.parse(document.getElementById('data').textContent);

const sum = values => values.reduce((total, value) => total + value, 0);
const largest = values => values.reduce((most, value) => Math.max(most, value), -Infinity);
const smallest = values => values.reduce((least, value) => Math.min(least, value), Infinity);
const distinct = values => [...new Set(values)];
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// The item with the highest score; the first, if several have it.
const topOf = (items, score) => items.reduce((top, item) => score(item) > score(top) ? item : top, items[0]);

// A user's name may be 'constructor', which every object inherits.
const own = (object, key) => Object.hasOwn(object, key) ? object[key] : undefined;

// The metrics of a run or a step, by name.
function metricsOf(part) {
  part.metrics ??= Object.fromEntries(data.metric_lists[part.metric_list].map((name, index) => [name, part.metric_values[index]]));
  return part.metrics;
}

function aboutMetric(metric) {
  const name = metric.replace(/^steps\.[^.]*\./, '');
  const names = [name, name.replace(/^(agents|resources)\.[^.]*/, '$1.NAME'), name.replace(/^agents\.[^.]*\./, ''), `steps.NAME.${name}`];
  const [unit, meaning] = names.map(one => own(data.glossary.metrics, one)).find(Boolean) ?? ['', ''];
  const isShare = unit === '' && /share|hit_rate$|peak_lost\.|efficiency$/.test(name);
  return {unit: isShare ? 'share' : unit, meaning};
}

function aboutParameter(name) {
  const [unit, meaning, provenance] = own(data.glossary.parameters, name.replace(/^qos\.[^.]*\.priority$/, 'qos.AGENT.priority'))
    ?? ['', name.startsWith('vars.') ? 'A variable of the scenario' : '', ''];
  return {unit, meaning, provenance};
}

// The step that a metric such as steps.NAME.time_ns is about, or '' for the whole run.
const stepOfMetric = metric => /^steps\.([^.]*)\./.exec(metric)?.[1] ?? '';

const limitName = verdict => verdict ? `${verdict.block} ${verdict.cause}` : null;
