// The steps of a run, and the choice of one. A "part" is the whole run or a step.

const startedSteps = data.steps.filter(step => step.start_ns != null);
const isEstimated = data.timing.timed_share < 1;

const isWholeRun = part => part === data;
const nameOf = part => isWholeRun(part) ? 'the whole run' : part.name;
const timeOf = part => metricsOf(part).time_ns;
const stepColour = step => seriesColour(data.steps.indexOf(step));

// At first it is the one that the scenario's goal is about.
function chosenPart() {
  const name = view.get('step') ?? stepOfMetric(data.goal);
  return startedSteps.find(step => step.name === name) ?? data;
}

function choosePart(name) {
  view.go({step: name, from: null, to: null, kernel: null, line: null});
}

// From its first start to its last end.
const periodOf = part => isWholeRun(part) ? [0, timeOf(part)] : [part.spans_ns[0][0], part.spans_ns.at(-1)[1]];

// What a figure covers, for the start of its description.
const scopeText = part => isWholeRun(part) ? `The whole run, ${duration(timeOf(part))}.`
  : `Only the work of ${part.name}, ${duration(timeOf(part))}.`;

function stepControls() {
  const parts = [data, ...startedSteps];
  const index = parts.indexOf(chosenPart());
  const neighbour = (label, sign, other) => button(label, sign, () => other && choosePart(other.name ?? ''),
    {'aria-label': label, title: label, 'aria-disabled': other == null && 'true'});
  return parts.length > 1 && [
    menu('step', 'Showing', parts.map(part => [part.name ?? '', `${shortened(nameOf(part), 60)} · ${duration(timeOf(part))}`]),
      parts[index].name ?? '', choosePart),
    neighbour('Previous step', '‹', parts[index - 1]), neighbour('Next step', '›', parts[index + 1])];
}

function stepsSection() {
  if (data.steps.length === 0) return null;
  const longest = largest(data.steps.map(timeOf));
  const bytes = (step, memory) => metricsOf(step)[`${memory}.read_bytes`] + metricsOf(step)[`${memory}.write_bytes`] || null;
  return table({
    id: 'steps', title: 'Steps', rows: [...data.steps].sort((one, other) => (one.start_ns ?? Infinity) - (other.start_ns ?? Infinity)),
    about: 'Choose a step, and the whole page shows it. Steps may overlap or contain each other, so their times need not add up.',
    onChoose: step => step.start_ns != null && choosePart(step.name),
    isChosen: step => step === chosenPart(),
    columns: [
      {title: 'Step', value: step => step.name, style: 'name'},
      {title: 'Time', unit: 'ns', value: timeOf,
        show: (time, step) => withBar(duration(time), time / (longest || 1), `var(--series${data.steps.indexOf(step) % seriesCount})`)},
      {title: 'Limit', value: step => limitName(step.verdict), style: 'term'},
      {title: 'Parameter to change', value: step => step.verdict?.parameter, style: 'term'},
      {title: 'Fitted or assumed', value: step => Object.keys(step.verdict?.rests_on ?? {}).join(', ') || null},
      {title: 'Runs on', value: step => step.agents.join(', ')},
      {title: 'Start', unit: 'ns', value: step => step.start_ns, show: start => start == null ? 'never' : duration(start)},
      {title: 'DRAM traffic', unit: 'B', value: step => bytes(step, 'dram')},
      {title: 'ESRAM traffic', unit: 'B', value: step => bytes(step, 'esram')}]});
}
