// The top of a sweep's page, and the details of the chosen point.

const settingList = point => paragraph(settingsOf(point).map(text => [code(text), ' ']));

function passedAnswer() {
  const others = distinct(points.map(point => point.status)).filter(status => status !== 'passed');
  const unchecked = ['hazards', 'races'].filter(kind => data.checked?.[kind] === false);
  const passed = points.filter(hasPassed).length;
  return answer('status', 'Did the points pass?', others.length > 0 ? 'bad' : unchecked.length > 0 ? 'warn' : 'good',
    `${number(passed)} of ${number(points.length)} passed`,
    others.map(status => {
      const all = points.filter(point => point.status === status);
      return paragraph(statusBadge(status), ` ${counted(all.length, 'point')}. `,
        button(`first ${status}`, all.length > 1 ? 'Show the first' : 'Show why', () => choosePoint(all[0]), {class: 'link'}));
    }),
    unchecked.length > 0 && paragraph(`${capitalised(listed(unchecked))} were not looked for.`),
    data.timing_mode === 'sampled' && paragraph('Only a part of each point was timed, so small differences may be errors of sampling.'),
    Object.keys(data.excused).length > 0 && note(`Some points miss ${counted(Object.keys(data.excused).length, 'expectation')} on timing. ` +
      'Those are about the scenario\'s own machine, so they fail nothing. Each point\'s report lists them.'));
}

function bestAnswer(metric) {
  const question = 'Which point that passed is best?';
  const best = bestPoint(metric);
  if (!best) return answer('best', question, 'info', 'No data', paragraph('No point that passed has a value for ', code(metric.name), '.'));
  const equals = candidates(metric).filter(point => metric.of(point) === metric.of(best)).length - 1;
  const better = points.filter(point => metric.of(point) != null && metric.merit(point) > metric.merit(best)).length;
  return answer('best', question, 'info', metric.text(best), paragraph(`The ${metric.way} `, code(metric.name), ', with'), settingList(best),
    equals > 0 && note(`${counted(equals, 'other point has', 'other points have')} the same value.`),
    better > 0 && note(`${counted(better, 'point has', 'points have')} a better value, but did not pass.`));
}

// The mean of the metric at each of the key's values, over the points that passed.
function meansAlong(metric, axis) {
  const all = candidates(metric);
  return distinct(all.map(point => point.values[axis])).map(value => {
    const values = all.filter(point => point.values[axis] === value).map(metric.of);
    return sum(values) / values.length;
  });
}

function effectAnswer(metric) {
  const effects = data.axes.map((name, axis) => ({name, means: meansAlong(metric, axis)})).filter(({means}) => means.length > 1)
    .map(({name, means}) => ({name, least: smallest(means), most: largest(means)}))
    .sort((one, other) => (other.most - other.least) - (one.most - one.least));
  return effects.length > 0 && answer('effect', 'What matters most?', 'info',
    effects[0].most > effects[0].least ? dottedName(effects[0].name) : 'Nothing changes it',
    effects.map(({name, least, most}) => paragraph(code(name),
      most > least ? ` moves it between ${quantity(least, metric.unit)} and ${quantity(most, metric.unit)}.` : ' does not change it.')),
    data.axes.length > 1 && note('These are means over the other keys, of the points that passed.'));
}

function sweepSummarySection() {
  const metric = mainMetric();
  return html('div', {class: 'answers'}, passedAnswer(), bestAnswer(metric), effectAnswer(metric));
}

function pointSection() {
  const point = chosenPoint();
  const metric = mainMetric();
  const why = point.messages.trim() || `${reasonOf(point)}.`;
  return card([statusBadge(point.status), point === bestPoint(metric) ? ' The best point' : ` Point ${point.index}`],
    point.page && html('a', {href: point.page}, 'Open its report'),
    settingList(point),
    hasPassed(point) ? point.messages && html('pre', {}, point.messages.trim()) : [paragraph(strong('Why it failed')), html('pre', {id: 'why'}, why)],
    point.metrics && paragraph('Its ', code(metric.name), metric.of(point) == null ? ' is not defined.' : ` is ${metric.text(point)}.`),
    point.verdict && paragraph('Its speed is limited by ', code(limitName(point.verdict)),
      hasPassed(point) ? '. ' : ', which is not why it failed. ', point.verdict.message),
    verdictNote(point.verdict),
    note('This command runs it alone:'), html('pre', {}, point.command));
}
