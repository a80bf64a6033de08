// The top of a run's page: the answers to the reader's first four questions.

function foundText(found, kind) {
  const expected = found.filter(one => one.expected).length;
  if (found.length === 0) return `No ${kind}s`;
  if (expected === 0) return counted(found.length, kind);
  return `${counted(found.length, kind)}, ${expected < found.length ? `${expected} of them ` : ''}expected by the scenario`;
}

function statusAnswer() {
  const met = data.expectations.filter(one => one.passed).length;
  const hasDoubts = omissions().length + data.hazards.length + data.races.length > 0;
  const tone = data.status === 'passed' && hasDoubts ? 'warn' : statusTone(data.status);
  const headline = {passed: omissions().length > 0 ? 'Passed, but not fully checked' : 'Passed', error: 'Stopped by an error'};
  const lines = nodesOf([
    data.checked.hazards && foundText(data.hazards, 'hazard'),
    data.checked.races && foundText(data.races, 'race'),
    omissions().map(([statement]) => statement),
    data.expectations.length > 0 && `${met} of ${counted(data.expectations.length, 'expectation')} met`,
    !data.checked.protocols && note('The bus protocols and DRAM timings are checked only with --check.')]);
  return answer('status', 'Did it pass?', tone, headline[data.status] ?? capitalised(data.status),
    lines.map(line => typeof line === 'string' ? paragraph(line) : line));
}

function timeAnswer(part) {
  const iteration = metricsOf(part)['iteration_ns.mean'];
  const hasEnded = data.status === 'passed' || data.status === 'failed';
  const interval = isEstimated && data.timing.interval_ns;
  return answer('time', 'How long did it take?', 'info', `${interval ? 'About ' : ''}${duration(timeOf(part))}`,
    paragraph(isWholeRun(part) ? `The whole run, ${hasEnded ? 'from its start to its last completion' : 'until it was stopped'}.`
      : ['That is the step ', strong(part.name), '.']),
    iteration != null && iteration !== timeOf(part) && paragraph(`One iteration takes ${duration(iteration)} on average.`),
    interval && paragraph(`Only ${percent(data.timing.timed_share)} was timed. With 95% confidence, the whole run takes between ${duration(interval[0])} and ${duration(interval[1])}.`),
    !isWholeRun(part) && !interval && note(`The whole run takes ${duration(timeOf(data))}.`));
}

// A verdict's message ends with the setting to try, which has an answer of its own here.
const adviceInMessage = / Try (--set \S+)\.(?= |$)| No one parameter would help much\./;

function limitAnswer({verdict}) {
  if (!verdict) return answer('limit', 'What limited it?', 'info', 'Nothing', paragraph('No time passed.'));
  return answer('limit', 'What limited it?', 'info', blockOf(verdict.block)?.name ?? capitalised(verdict.block === 'none' ? 'waiting' : verdict.block),
    paragraph(code(limitName(verdict))), paragraph(verdict.message.replace(adviceInMessage, '')));
}

function adviceAnswer({verdict}) {
  const question = 'What should I change?';
  if (!verdict?.parameter) {
    return answer('advice', question, 'info', 'No parameter', paragraph('No one parameter of the machine would help much.'), verdictNote(verdict));
  }
  const {unit, meaning} = aboutParameter(verdict.parameter);
  const setting = adviceInMessage.exec(verdict.message)?.[1];
  const now = data.config[verdict.parameter];
  return answer('advice', question, 'info', dottedName(verdict.parameter),
    paragraph(`${meaning}. It is ${quantity(now, now === 0 ? '' : unit)} now.`, setting && ' Try:'),
    setting && html('pre', {}, setting), verdictNote(verdict));
}

function summarySection() {
  const part = chosenPart();
  return [html('div', {class: 'answers'}, statusAnswer(), timeAnswer(part), limitAnswer(part), adviceAnswer(part)), findingsCard()];
}
