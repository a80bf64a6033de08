// The page of one run.

addEventListener('DOMContentLoaded', () => showPage({
  title: `${data.scenario} on ${data.preset}`,
  subtitle: [`Seed ${data.seed}, simulated by Durango ${data.tool_version}. `,
    data.sweep_page && ['This is a point of ', html('a', {href: data.sweep_page}, 'a sweep'),
      '. Run it alone with --html to add its bandwidth over time, its resources and its pictures.']],
  controls: stepControls,
  sections: [
    {id: 'summary', link: 'Summary', draw: summarySection},
    {id: 'steps', link: 'Steps', heading: 'Where does the time go?', draw: stepsSection},
    {id: 'timeline', link: 'Timeline', heading: 'What happens when?', draw: timelineSection},
    {id: 'blocks', link: 'Blocks', heading: 'Which blocks are busy?', draw: blocksSection},
    {id: 'roofline', link: 'Roofline', heading: 'Is it computing or moving data?', draw: rooflineSection},
    {id: 'memory', link: 'Memory', heading: 'Where do the bytes go?', draw: memorySection},
    {id: 'pictures', link: 'Pictures', heading: 'What does it draw?', draw: picturesSection},
    {id: 'shaders', link: 'Shaders', heading: 'What holds the shaders up?', draw: shadersSection},
    {id: 'counters', link: 'Counters', heading: 'What was measured?', draw: countersSection},
    {id: 'machine', link: 'Machine', heading: 'What machine was this?', draw: machineSection}],
}));
