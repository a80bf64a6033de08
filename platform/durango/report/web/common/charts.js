// Charts, drawn by Chart.js in the page's colours.

const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const seriesCount = 10;
const seriesColour = index => themeColour(`series${index % seriesCount}`);
const translucent = (colour, opacity) => Chart.helpers.color(colour).alpha(opacity).rgbString();

const chartsToStart = [];

// A chart takes its size from its place on the page, so it starts only once it is there.
function startCharts() {
  Object.assign(Chart.defaults, {
    animation: false, maintainAspectRatio: false, color: themeColour('muted'), borderColor: themeColour('grid'),
    devicePixelRatio: isPrinting ? 2 : devicePixelRatio});
  Object.assign(Chart.defaults.font, {family: getComputedStyle(document.body).fontFamily, size: 11});
  Chart.defaults.plugins.legend.display = false;
  Object.assign(Chart.defaults.plugins.tooltip, {displayColors: false, padding: 8});
  chartsToStart.splice(0).forEach(([canvas, config]) => new Chart(canvas, config));
}

function plot(label, height, config) {
  const canvas = html('canvas', {role: 'img', 'aria-label': label});
  chartsToStart.push([canvas, config]);
  return html('div', {class: 'plot', style: {height: `${height}px`}}, canvas);
}

// Entries are pairs of a colour and its meaning.
const legend = entries => html('div', {class: 'legend'}, entries.map(([colour, text]) =>
  html('div', {}, colour && html('i', {style: {background: colour}}), html('span', {}, text))));

const axisTitle = text => ({display: true, text});
const unitAxis = (title, unit, more = {}) => ({
  title: axisTitle(title), ticks: {maxTicksLimit: 9, maxRotation: 0, callback: value => quantity(value, unit)},
  beforeBuildTicks(axis) {
    if (unit === 'B' && axis.max > axis.min) axis.options.ticks.stepSize = 2 ** Math.ceil(Math.log2((axis.max - axis.min) / 6));
  },
  ...more});

// A chart whose points have a `tip`, a list of lines, and may have a function to `choose` them. The pointer
// shows the tips, and so do the arrow keys.
function pointPlot(key, label, height, config) {
  const pointAt = ({datasetIndex, index}) => config.data.datasets[datasetIndex].data[index];
  const places = config.data.datasets.flatMap((set, datasetIndex) => set.data.map((_, index) => ({datasetIndex, index})))
    .filter(place => pointAt(place).tip);
  const choose = place => place && setTimeout(() => pointAt(place).choose?.()); // not while Chart.js handles the click
  config.options = {
    interaction: {mode: 'nearest', intersect: false},
    onClick: (_, [nearest]) => choose(nearest),
    plugins: {tooltip: {filter: (item, index, all) => index === all.findIndex(one => one.raw.tip), callbacks: {title: () => '', label: item => item.raw.tip}}},
    ...config.options,
  };
  const readout = html('p', {class: 'for-screen-readers', role: 'status'});
  let current = -1;
  function onkeydown(event) {
    const move = {ArrowRight: 1, ArrowLeft: -1}[event.key];
    if (event.key === 'Enter') choose(places[current]);
    if (move == null || places.length === 0) return;
    event.preventDefault();
    current = clamp(current + move, 0, places.length - 1);
    const chart = Chart.getChart(event.currentTarget.querySelector('canvas'));
    chart.setActiveElements([places[current]]);
    chart.tooltip.setActiveElements([places[current]], {x: 0, y: 0});
    chart.update();
    readout.textContent = pointAt(places[current]).tip.join(', ');
  }
  return filled(plot(label, height, config),
    {tabindex: 0, role: 'group', 'data-key': key, 'aria-label': `${label}. The arrow keys read its values.`, onkeydown}, [readout]);
}
