// The details of a comparison: the inputs, the steps, the causes and the counters that differ.

// A group of bars for each name, with a bar for each of the runs.
function timeBars(key, label, among, names, timeOf, choose) {
  const datasets = among.map(run => ({
    backgroundColor: seriesColour(run.index), barPercentage: 0.9, categoryPercentage: 0.75,
    data: names.map(name => ({y: name, x: timeOf(run, name), choose: choose && (() => choose(name)),
      tip: [shortened(name, 50), ...among.map(one => `${one.letter}: ${duration(timeOf(one, name))}`)]})).filter(({x}) => x != null)}));
  const y = {grid: {display: false}, ticks: {autoSkip: false, callback: index => shortened(names[index], innerWidth < 700 ? 18 : 32)}};
  return [
    legend(among.map(run => [seriesColour(run.index), `${run.letter}: ${shortened(run.file, 40)}`])),
    pointPlot(key, label, 56 + names.length * (12 + 11 * among.length), {
      type: 'bar', data: {labels: names, datasets},
      options: {indexAxis: 'y', interaction: {mode: 'nearest', axis: 'y', intersect: false}, scales: {x: unitAxis('Time', 'ns'), y}}})];
}

function inputsSection() {
  const rows = differingInputs(runs);
  const meanings = {tool_version: 'The release of Durango that ran it', seed: 'Seed of the stimulus', preset: 'The machine', timing: 'How much of the work was timed'};
  return rows.length > 0 && table({id: 'inputs', title: 'Inputs that differ', rows, columns: [
    {title: 'Input', value: name => name, style: 'term name'},
    ...runs.map(run => ({title: run.letter, value: name => run.inputs[name], style: 'number', show: (_, name) => inputText(run, name)})),
    {title: 'Meaning', value: name => own(meanings, name) ?? aboutParameter(name).meaning, style: 'prose'}]});
}

function comparedStepsSection() {
  if (stepNames.length === 0) return null;
  const mostBars = 12;
  const spread = name => largest(runs.map(run => timeIn(run, name) ?? 0)) - smallest(runs.map(run => timeIn(run, name) ?? 0));
  const names = [...stepNames].sort((one, other) => spread(other) - spread(one));
  const limits = name => distinct(runs.map(run => limitName(partIn(run, name)?.verdict))).length > 1
    ? runs.map(run => `${run.letter}: ${limitName(partIn(run, name)?.verdict) ?? 'none'}`).join(', ') : limitName(partIn(firstRun, name)?.verdict);
  const title = names.length > mostBars ? `The ${mostBars} steps that change most` : 'The time of each step, with the largest change first';
  return [
    card(title, pictureButton('steps'), timeBars('step times', title, runs, names.slice(0, mostBars), timeIn, chooseStep)),
    table({
      id: 'steps', title: 'Steps', rows: ['', ...names], onChoose: chooseStep, isChosen: name => name === chosenStep(),
      about: 'Choose a step, and the whole page shows it. Steps may overlap, so their changes need not add up.',
      columns: [{title: 'Step', value: stepText, style: 'name'}, ...runColumns(timeIn, () => 'ns', true), {title: 'Limit', value: limits, style: 'prose'}]})];
}

function causesCard(run, step) {
  const causes = new Map(reasonsOf(run, step).filter(one => one.cause).map(one => [one.cause, one]));
  const title = `From A to ${run.letter}, in ${stepText(step)}`;
  const rows = () => [['Cause', 'A (ns)', `${run.letter} (ns)`], ...[...causes.values()].map(one => [one.cause, one.before, one.after])];
  return causes.size > 0 && card(title, [csvButton(`causes-${run.letter}`, rows), pictureButton(`causes-${run.letter}`)],
    timeBars(`causes in ${run.letter}`, title, [firstRun, run], [...causes.keys()], (one, cause) => causes.get(cause)[one === run ? 'after' : 'before']));
}

function reasonsSection() {
  const step = chosenStep();
  const reasons = otherRuns.flatMap(run => reasonsOf(run, step));
  if (reasons.length === 0) return card(`In ${stepText(step)}`, null, paragraph('The time, or all that could explain it, changes by less than 2%.'));
  const metrics = distinct(reasons.map(one => one.metric).filter(Boolean));
  return [
    note('The time for which a block works or waits for a cause, for the causes that change most. Blocks work side by side, so these do not add up.'),
    html('div', {class: 'plots'}, otherRuns.map(run => causesCard(run, step))),
    metrics.length > 0 && metricTable('work', `The traffic, hit rates and latencies that change most, in ${stepText(step)}`, metrics)];
}

function metricTable(id, title, rows, about) {
  const step = chosenStep();
  return table({id, title, rows, about, columns: [
    {title: 'Counter', value: name => name, style: 'term name'},
    ...runColumns((run, name) => metricIn(run, step, name), name => aboutMetric(name).unit, false),
    {title: 'Unit', value: name => aboutMetric(name).unit, onlyInCsv: true},
    {title: 'Meaning', value: name => aboutMetric(name).meaning, style: 'prose'}]});
}

function comparedCountersSection() {
  const step = chosenStep();
  const names = distinct(runs.flatMap(run => partIn(run, step) ? Object.keys(metricsOf(partIn(run, step))) : []));
  const rows = names.filter(name => differs(runs.map(run => metricIn(run, step, name)).filter(value => value != null)));
  return rows.length > 0 && metricTable('counters', `Counters that differ, in ${stepText(step)}`, rows,
    `The other ${number(names.length - rows.length)} are the same in every run that has them.`);
}
