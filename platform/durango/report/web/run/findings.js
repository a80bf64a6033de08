// What went wrong in a run, what is doubtful, and what was not checked.

const isMissed = expectation => !expectation.passed && !expectation.excused;

function wantedText({metric, min, max}) {
  const [least, most] = [metricText(metric, min), metricText(metric, max)];
  if (min != null && max != null) return min === max ? least : `${least} to ${most}`;
  return min != null ? `at least ${least}` : `at most ${most}`;
}

function missText(expectation) {
  const {place, metric, actual} = expectation;
  return `${place}: ${metric} is ${actual == null ? 'not defined' : metricText(metric, actual)}; expected ${wantedText(expectation)}.`;
}

// Each is a short statement, and what follows from it.
function omissions() {
  const {hazards, races} = data.checked;
  return [
    !hazards && ['Hazards were not looked for', `${data.timing.mode === 'sampled' ? 'Sampled timing cannot see them. ' : ''}The run may have read stale data, or lost a write.`],
    !races && ['Races were not looked for', 'Its data may depend on its timing.'],
    data.skipped_expectations > 0 && [`${counted(data.skipped_expectations, 'expectation was', 'expectations were')} not checked`,
      'They are skipped under --perturb, where times are estimates, and if a run does not reach its end.']].filter(Boolean);
}

// The worst come first.
function findings() {
  const each = (items, describe) => items.map(describe).map(([tone, label, text]) => ({tone, label, text}));
  const tones = ['bad', 'warn', 'info'];
  return [
    ...each(data.violations, one => ['bad', 'Error', `${one.rule}: ${one.where}: ${one.detail}`]),
    ...each(data.hazards, one => one.expected ? ['warn', 'Expected hazard', one.message] : ['bad', 'Hazard', one.message]),
    ...each(data.races, one => [one.fails ? 'bad' : 'warn', one.expected ? 'Expected race' : 'Race', one.message]),
    ...each(data.missing_hazards, text => ['bad', 'Did not occur', text]),
    ...each(data.expectations.filter(one => !one.passed), one => isMissed(one) ? ['bad', 'Not met', missText(one)]
      : ['info', 'Not met', `${missText(one)} That is about the scenario's own machine, so it is no failure here.`]),
    ...each(omissions(), ([statement, result]) => ['warn', 'Not checked', `${statement}. ${result}`]),
    ...each(isEstimated ? [data.timing] : [], timing => ['warn', 'Sampled',
      `Only ${percent(timing.timed_share)} of the run was timed. Times and counters are estimates, and the timeline is flat where nothing was timed.`]),
    ...each(data.warnings, text => ['warn', 'Warning', text]),
    ...each(data.steps_left_out > 0 ? [data.steps_left_out] : [], count =>
      ['warn', 'Left out', `This page has the first ${counted(data.steps.length, 'step')}. --json also has the other ${number(count)}.`]),
    ...each(data.unneeded_flushes, one => ['info', 'Flush not needed', `${one.message}.`]),
  ].sort((one, other) => tones.indexOf(one.tone) - tones.indexOf(other.tone));
}

function findingsCard() {
  const mostInList = 6;
  const all = findings();
  if (all.length <= mostInList) return all.length > 0 && card('Findings in the whole run', null, findingList(all));
  return table({id: 'findings', title: 'Findings in the whole run', rows: all, limit: mostInList, columns: [
    {title: 'Kind', value: one => one.label, show: (label, one) => badge(one.tone, label)},
    {title: 'Finding', value: one => one.text, style: 'prose'}]});
}

const expectationsTable = () => data.expectations.length > 0 && table({
  id: 'expectations', title: 'Expectations', rows: data.expectations, limit: 6, about: 'What the scenario says that its run must give.',
  columns: [
    {title: 'Metric', value: one => one.metric, style: 'term name'},
    {title: 'Expected', value: wantedText, style: 'number'},
    {title: 'Actual', value: one => one.actual, style: 'number', show: (actual, one) => metricText(one.metric, actual)},
    {title: 'Outcome', value: one => one.passed ? 'met' : 'not met',
      show: (text, one) => badge(one.passed ? 'good' : isMissed(one) ? 'bad' : 'info', text)},
    {title: 'Written at', value: one => one.place, style: 'name'}]});
