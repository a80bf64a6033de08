// The page of a sweep.

addEventListener('DOMContentLoaded', () => showPage({
  title: data.scenario ? `Sweep of ${data.scenario}` : 'Sweep',
  subtitle: `${counted(points.length, 'point')}, over ${listed(data.axes)}.`,
  controls: () => data.metrics.length > 0 && metricMenus(mainMetric(), 'Metric'),
  sections: [
    {id: 'summary', link: 'Summary', draw: sweepSummarySection},
    {id: 'plots', link: 'Plots', heading: 'How does each key change the metric?', draw: plotsSection},
    {id: 'trade-off', link: 'Trade-off', heading: 'What does it cost?', draw: tradeOffSection},
    {id: 'point', link: 'Chosen point', heading: 'What happened at the chosen point?', draw: pointSection},
    {id: 'points', link: 'All points', heading: 'What did each point give?', draw: pointsSection}],
}));
