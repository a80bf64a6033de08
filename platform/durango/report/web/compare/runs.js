// The runs that are compared, and the choice of a step. The first run is the one that the others are measured against.

const runs = data.runs.map((run, index) => ({...run, index, letter: String.fromCharCode('A'.charCodeAt(0) + index),
  stepsByName: new Map(run.steps.map(step => [step.name, step]))}));
const [firstRun, ...otherRuns] = runs;
const stepNames = distinct(runs.flatMap(run => run.steps.map(step => step.name)));

// A step's name, or '' for the whole run.
function chosenStep() {
  const name = view.get('step') ?? stepOfMetric(firstRun.goal);
  return stepNames.includes(name) ? name : '';
}
const chooseStep = name => view.go({step: name});
const stepText = name => name || 'the whole run';

const partIn = (run, step) => step === '' ? run : run.stepsByName.get(step);
const metricIn = (run, step, metric) => partIn(run, step) ? own(metricsOf(partIn(run, step)), metric) ?? null : null;
const timeIn = (run, step) => metricIn(run, step, 'time_ns');

// The causes and the metrics that change most from the first run, largest first.
const reasonsOf = (run, step) => data.explanations[run.index - 1].filter(one => one.step === step);

// As a share of the first value.
const changeOf = (before, after) => before == null || after == null ? null : before === after ? 0 : before === 0 ? null : (after - before) / Math.abs(before);

// Only for a time is it known which way is better.
const changeCell = (share, isTime) => share == null ? noValue
  : html('span', {class: isTime && Math.abs(share) >= 0.0005 && (share < 0 ? 'better' : 'worse')}, changeText(share));

// A column for each run's value, and one for each later run's change.
function runColumns(valueIn, unitOf, isTime) {
  return runs.flatMap(run => [
    {title: run.letter, unit: isTime ? 'ns' : '', value: row => valueIn(run, row), show: (value, row) => quantity(value, unitOf(row))},
    ...run === firstRun ? [] : [{title: `A to ${run.letter}`, unit: 'share', value: row => changeOf(valueIn(firstRun, row), valueIn(run, row)),
      show: share => changeCell(share, isTime)}]]);
}

const differs = values => distinct(values).length > 1;
const isOptional = input => /^(vars|qos)\./.test(input);

// Release 0.1.0 did not save every parameter, and what a run did not save is no difference.
const differingInputs = among => distinct(among.flatMap(run => Object.keys(run.inputs)))
  .filter(name => name !== 'status' && differs(among.map(run => run.inputs[name]).filter(value => value != null || isOptional(name))));

function inputText(run, name) {
  if (run.inputs[name] == null) return isOptional(name) ? 'not set' : 'not saved';
  return quantity(run.inputs[name], aboutParameter(name).unit);
}
