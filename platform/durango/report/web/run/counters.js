// The tables of all counters and all parameters.

// Rows have a `name`, a `value`, a `unit` and a `meaning`. The CSV has the exact value, in the unit beside it.
const valueColumns = (title, ...more) => [
  {title, value: row => row.name, style: 'term name'},
  {title: 'Value', value: row => row.value, style: 'number',
    show: (value, row) => html('span', {title: value == null ? 'Not defined' : `${value} ${row.unit}`}, quantity(value, row.unit))},
  {title: 'Unit', value: row => row.unit, onlyInCsv: true},
  ...more,
  {title: 'Meaning', value: row => row.meaning, style: 'prose'}];

function countersSection() {
  const part = chosenPart();
  const metrics = metricsOf(part);
  const isEmptyForAgent = (name, value) => !value && name.startsWith('agents.') && name.replace(/^agents\.[^.]*\./, '') in metrics;
  return [
    table({
      id: 'counters', title: 'Counters', columns: valueColumns('Counter'),
      rows: Object.entries(metrics).filter(([name, value]) => !isEmptyForAgent(name, value)).map(([name, value]) => ({name, value, ...aboutMetric(name)})),
      about: [`${scopeText(part)} Counts and cycles are summed over a block's instances.`,
        isWholeRun(part) && ' A block\'s counter for one agent is listed only if it is not zero.']}),
    expectationsTable()];
}

const provenanceWords = {vendor: 'the vendor', reported: 'press reports', proxy: 'a similar chip', fitted: 'a fit', assumed: 'an assumption'};

function machineSection() {
  const values = [...Object.entries(data.vars).map(([name, value]) => [`vars.${name}`, String(value)]), ...Object.entries(data.config)];
  return table({
    id: 'parameters', title: 'Parameters', about: 'Change any of these with --set NAME=VALUE.',
    rows: values.map(([name, value]) => ({name, value, ...aboutParameter(name)})),
    columns: valueColumns('Parameter', {title: 'Default from', value: row => provenanceWords[row.provenance], style: 'unbroken'})});
}
