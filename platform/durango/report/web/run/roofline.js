// The roofline: how fast each step computes, against how much it computes for each byte that memory moves.

const lanesPerWave = 64;

// Rates are in operations or bytes a nanosecond.
function rooflinePoints(part) {
  const metrics = metricsOf(part);
  const operations = metrics['shader.instructions.vector_alu'] * lanesPerWave;
  return buses.slice(0, 2).map(([group, memory], index) => {
    const bytes = metrics[`${group}.read_bytes`] + metrics[`${group}.write_bytes`];
    const [x, y] = [operations / bytes, operations / timeOf(part)];
    return {part, memory, index, x, y, roof: Math.min(data.peaks.vector_operations, x * data.peaks[group])};
  }).filter(({x, y}) => x > 0 && Number.isFinite(x * y));
}

const operationRate = rate => scaled(rate * 1e9, 1000, ['', 'k', 'M', 'G', 'T'].map(prefix => `${prefix}op/s`), 3);

const bindingPoint = points => topOf(points, point => -point.roof);

// Joins each step's points, and writes its name beside the one that is nearest to its roof, where there is room.
const pointLabels = points => ({
  id: 'labels',
  beforeDatasetsDraw({ctx: pen, chartArea: area, scales}) {
    const taken = [];
    pen.save();
    Object.assign(pen, {font: `11px ${Chart.defaults.font.family}`, fillStyle: themeColour('ink'), strokeStyle: themeColour('wire'), textAlign: 'center'});
    for (const part of distinct(points.map(point => point.part)).slice(0, 30)) {
      const pair = points.filter(point => point.part === part);
      const point = bindingPoint(pair);
      pen.beginPath();
      pair.forEach(({x, y}) => pen.lineTo(scales.x.getPixelForValue(x), scales.y.getPixelForValue(y)));
      pen.stroke();
      const text = shortened(nameOf(point.part), 20);
      const half = pen.measureText(text).width / 2 + 2;
      const x = clamp(scales.x.getPixelForValue(point.x), area.left + half, area.right - half);
      const y = [20, -11].map(offset => scales.y.getPixelForValue(point.y) + offset)
        .find(height => taken.every(other => Math.abs(other.x - x) > half + other.half || Math.abs(other.y - height) > 12));
      if (y == null) continue;
      taken.push({x, y, half});
      pen.fillText(text, x, y);
    }
    pen.restore();
  },
});

function logAxis(title, values, label) {
  const [min, max] = [10 ** Math.floor(Math.log10(smallest(values) / 1.5)), 10 ** Math.ceil(Math.log10(largest(values) * 1.3))];
  const powers = Array.from({length: Math.round(Math.log10(max / min)) + 1}, (_, power) => ({value: min * 10 ** power}));
  return {type: 'logarithmic', min, max, title: axisTitle(title), ticks: {maxRotation: 0, callback: value => label(value)},
    afterBuildTicks: axis => Object.assign(axis, {ticks: powers})};
}

function rooflineReading(part) {
  const points = rooflinePoints(part);
  const subject = isWholeRun(part) ? 'The whole run' : ['The step ', strong(part.name)];
  if (points.length === 0) return paragraph(subject, ' has no point here: it runs no vector instructions, or moves no data to or from memory.');
  const {x, y, roof, memory} = bindingPoint(points);
  return html('p', {id: 'roofline-reading'}, subject, ` computes at ${operationRate(y)}, which is ${percent(y / roof)} of its roof. `,
    roof < data.peaks.vector_operations
      ? `With ${number(x, 3)} operations for each byte of ${memory} traffic, that roof is ${memory}'s bandwidth.`
      : 'It does enough work for each byte, so that roof is the peak of the shader cores.');
}

function rooflineSection() {
  const chosen = chosenPart();
  const points = distinct([chosen, ...startedSteps]).flatMap(rooflinePoints);
  if (points.length === 0) return null;
  const top = data.peaks.vector_operations;
  const roofs = buses.slice(0, 2).map(([group, memory], index) => ({memory, index, peak: data.peaks[group]})).filter(roof => roof.peak > 0);
  const x = logAxis('Vector operations for each byte of traffic', [...points.map(point => point.x), ...roofs.map(roof => top / roof.peak)], number);
  const y = logAxis('Vector operations a second', [top, ...points.map(point => point.y)], operationRate);
  y.max = top * 2;
  const colours = [seriesColour(0), seriesColour(2)];
  const datasets = roofs.flatMap(({index, peak}) => {
    const mine = points.filter(point => point.index === index);
    return [{
      data: mine.map(point => ({x: point.x, y: point.y, choose: () => choosePart(point.part.name ?? ''),
        tip: [shortened(nameOf(point.part), 50), operationRate(point.y), `${number(point.x, 3)} operations a byte of ${point.memory}`]})),
      pointStyle: ['circle', 'rectRot'][index], pointRadius: mine.map(point => point.part === chosen ? 8 : 4.5), pointHoverRadius: 8,
      backgroundColor: mine.map(point => translucent(colours[index], point.part === chosen ? 1 : 0.55)), borderColor: themeColour('card')}, {
      data: [{x: x.min, y: x.min * peak}, {x: top / peak, y: top}, {x: x.max, y: top}],
      showLine: true, pointRadius: 0, pointHoverRadius: 0, borderColor: colours[index], borderWidth: 2}];
  });
  const rows = () => [['Step', 'Memory', 'Operations a byte', 'Operations a nanosecond'],
    ...points.map(point => [nameOf(point.part), point.memory, point.x, point.y])];
  return card('Roofline', [csvButton('roofline', rows), pictureButton('roofline')],
    note('Each step has a point for each memory that it uses, joined by a line, and measured over its own time. Near a slope, that memory\'s bandwidth limits it; ' +
      'near the flat top, computing does; far below both, something else does. An operation is one of the 64 lanes of a vector instruction, active or not.'),
    legend([...roofs.map(({memory, index, peak}) => [colours[index], `${memory}, at most ${number(peak, 3)} GB/s`]),
      [null, `Shader cores, at most ${operationRate(top)}`]]),
    pointPlot('roofline', 'Roofline', 400, {type: 'scatter', data: {datasets}, plugins: [pointLabels(points)], options: {scales: {x, y}}}),
    rooflineReading(chosen));
}
