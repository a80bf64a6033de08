// The details of a comparison: the inputs, the steps, the causes and the counters that differ.

const runLegend = () => legend(runs.map(run => [seriesColour(run.index), `${run.letter}: ${shortened(run.file, 40)}`]));

// A group of bars for each name, with a bar for each run.
function timeBars(key, label, names, timeOf, choose) {
  const datasets = runs.map(run => ({
    backgroundColor: seriesColour(run.index), barPercentage: 0.9, categoryPercentage: 0.75,
    data: names.map(name => ({y: name, x: timeOf(run, name), choose: choose && (() => choose(name)),
      tip: [shortened(name, 50), `${run.letter}: ${duration(timeOf(run, name))}`]})).filter(({x}) => x != null)}));
  return [runLegend(), pointPlot(key, label, 56 + names.length * (12 + 11 * runs.length), {
    type: 'bar', data: {labels: names, datasets},
    options: {indexAxis: 'y', interaction: {mode: 'nearest', axis: 'y', intersect: false}, scales: {
      x: unitAxis('Time', 'ns'), y: {grid: {display: false}, ticks: {autoSkip: false, callback: index => shortened(names[index], innerWidth < 700 ? 16 : 32)}}}}})];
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
    card(title, pictureButton('steps'), timeBars('step times', title, names.slice(0, mostBars), timeIn, chooseStep)),
    table({
      id: 'steps', title: 'Steps', rows: ['', ...names], onChoose: chooseStep, isChosen: name => name === chosenStep(),
      about: 'Choose a step, and the whole page shows it. Steps may overlap, so their changes need not add up.',
      columns: [{title: 'Step', value: stepText, style: 'name'}, ...runColumns(timeIn, () => 'ns', true), {title: 'Limit', value: limits, style: 'prose'}]})];
}

function reasonsSection() {
  const step = chosenStep();
  const reasons = data.explanations.map(all => all.filter(one => one.step === step));
  const named = kind => distinct(reasons.flat().map(one => one[kind]).filter(Boolean));
  const causeTime = (run, cause) => run === firstRun ? reasons.flat().find(one => one.cause === cause).before
    : reasons[run.index - 1].find(one => one.cause === cause)?.after ?? null;
  if (reasons.flat().length === 0) return card(`In ${stepText(step)}`, null, paragraph('No cause, traffic, hit rate or latency changes by 2% together with the time.'));
  const causeRows = () => [['Cause', ...runs.map(run => `${run.letter} (ns)`)], ...named('cause').map(cause => [cause, ...runs.map(run => causeTime(run, cause))])];
  return [
    named('cause').length > 0 && card(`The causes whose time changes most, in ${stepText(step)}`, [csvButton('causes', causeRows), pictureButton('causes')],
      note('The time for which a block works or waits for each cause. Blocks work side by side, so these do not add up. ' +
        'A run has no bar for a cause that is not among its own largest changes.'),
      timeBars('cause times', 'The time of each cause', named('cause'), causeTime)),
    named('metric').length > 0 && metricTable('work', `The traffic, hit rates and latencies that change most, in ${stepText(step)}`, named('metric'))];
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
