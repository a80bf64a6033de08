// The top of a comparison: each run's time, and sentences on why it differs from the first run's.

function runAnswer(run, step) {
  const change = changeOf(timeIn(firstRun, step), timeIn(run, step));
  const verdict = partIn(run, step)?.verdict;
  return filled(answer(`run-${run.letter}`, `${run.letter}: ${run.file}`, 'info',
    timeIn(run, step) == null ? 'No time' : [duration(timeIn(run, step)), run !== firstRun && change != null && html('small', {}, ' ', changeCell(change, true))],
    paragraph(statusBadge(run.inputs.status), ` ${run.inputs.scenario} on ${run.inputs.preset}`),
    !partIn(run, step) && paragraph('It has no step of this name.'),
    verdict && paragraph('Limited by ', code(limitName(verdict))), verdictNote(verdict)),
  {style: {'border-top-color': `var(--series${run.index})`}}, []);
}

function failureText(run) {
  const missed = run.expectations.filter(one => !one.passed).map(one => one.metric);
  if (run.inputs.status !== 'failed') return 'It was stopped before its end, so its time is not that of all the work.';
  return missed.length === 0 ? 'It failed because of a hazard or a race, so its data may be wrong.'
    : `It failed. It missed ${counted(missed.length, 'expectation')}, on ${missed.slice(0, 2).join(' and ')}${missed.length > 2 ? ' among others' : ''}.`;
}

function caveats() {
  const about = (applies, text) => runs.filter(applies).map(run => ({tone: 'warn', label: `About ${run.letter}`, text: text(run)}));
  return [
    ...about(run => run.inputs.status !== 'passed', failureText),
    ...about(run => run.inputs.scenario !== firstRun.inputs.scenario, () => 'It is another scenario than A.'),
    ...about(run => run.timing.timed_share < 1, () => 'Only a part of it was timed, so a small difference may be an error of sampling.'),
    ...about(run => run.inputs.timing === 'off', () => 'It ran with timing off, so it has no times.'),
    ...about(run => !run.has_verdicts, run => `Durango ${run.inputs.tool_version} saved it, without verdicts. Its largest bottleneck stands in for its limit.`)];
}

function inputSentence(run) {
  const mostNamed = 4;
  const names = differingInputs([firstRun, run]);
  if (names.length === 0) return 'The parameters, variables and seed are the same. Results do not hold the scenario\'s text, which may differ.';
  return ['It differs in ', names.slice(0, mostNamed).map((name, index) =>
    [index > 0 && ', ', code(name), ` (${inputText(firstRun, name)} to ${inputText(run, name)})`]),
  names.length > mostNamed ? ` and ${counted(names.length - mostNamed, 'more input')}.` : '.'];
}

function stepSentence(run) {
  const gain = name => timeIn(run, name) == null || timeIn(firstRun, name) == null ? 0 : timeIn(run, name) - timeIn(firstRun, name);
  const name = topOf(stepNames, one => Math.abs(gain(one)));
  return stepNames.length > 1 && gain(name) !== 0 &&
    ['The step that changes most is ', strong(name), `, from ${duration(timeIn(firstRun, name))} to ${duration(timeIn(run, name))}.`];
}

function limitSentence(run, step) {
  const [before, after] = [firstRun, run].map(one => limitName(partIn(one, step).verdict));
  return before && after && run.has_verdicts === firstRun.has_verdicts && (before === after ? ['The limit stays ', code(after), '.'] : ['The limit moves from ', code(before), ' to ', code(after), '.']);
}

function samplingSentence(run) {
  const [one, other] = [firstRun, run].map(each => each.timing.interval_ns ?? [timeIn(each, ''), timeIn(each, '')]);
  return [firstRun, run].some(each => each.timing.timed_share < 1) && one[0] <= other[1] && other[0] <= one[1] &&
    strong('The difference is within the error of sampling, so it may not be real.');
}

function explanationCard(run, step) {
  const change = changeOf(timeIn(firstRun, step), timeIn(run, step));
  if (change == null) return null;
  const cause = reasonsOf(run, step).find(one => one.cause && (one.after - one.before) * change > 0);
  const difference = Math.abs(timeIn(run, step) - timeIn(firstRun, step));
  const sentences = [step === '' && samplingSentence(run), inputSentence(run), step === '' && stepSentence(run), limitSentence(run, step),
    cause && ['The largest change in the same direction is in the cause ', code(cause.cause), `, whose time goes from ${duration(cause.before)} to ${duration(cause.after)}.`]];
  return filled(card(change === 0 ? `In ${run.letter}, ${stepText(step)} takes as long as in A`
    : `In ${run.letter}, ${stepText(step)} takes ${duration(difference)} ${change < 0 ? 'less' : 'more'} than in A`,
  null, sentences.filter(Boolean).map(sentence => paragraph(sentence))), {id: `explanation-${run.letter}`}, []);
}

function comparisonSummarySection() {
  const step = chosenStep();
  return [
    html('div', {class: 'answers'}, runs.map(run => runAnswer(run, step))),
    caveats().length > 0 && card('Before you compare', null, findingList(caveats())),
    otherRuns.map(run => explanationCard(run, step))];
}
