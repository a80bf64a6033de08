// The page that compares runs.

addEventListener('DOMContentLoaded', () => showPage({
  title: `Comparison of ${runs.length} runs of ${listed(distinct(runs.map(run => String(run.inputs.scenario))))}`,
  subtitle: 'Each run is measured against the first, A.',
  controls: () => stepNames.length > 0 &&
    menu('step', 'Showing', ['', ...stepNames].map(name => [name, shortened(stepText(name), 60)]), chosenStep(), chooseStep),
  sections: [
    {id: 'summary', link: 'Summary', draw: comparisonSummarySection},
    {id: 'inputs', link: 'Inputs', heading: 'What was changed?', draw: inputsSection},
    {id: 'steps', link: 'Steps', heading: 'Which steps changed?', draw: comparedStepsSection},
    {id: 'reasons', link: 'Reasons', heading: 'Why did the time change?', draw: reasonsSection},
    {id: 'counters', link: 'Counters', heading: 'What else changed?', draw: comparedCountersSection}],
}));
