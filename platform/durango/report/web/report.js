// The page of one run.

const steps = Object.entries(data.steps).filter(([, step]) => step.start_ns != null);
const parts = [['the whole run', data], ...steps];
const goalPart = Math.max(0, parts.findIndex(([name]) => data.goal.startsWith(`steps.${name}.`)));

// Each block's group of metrics, label, column and row.
const blocks = [
  ['cp', 'Commands', 0, 0], ['simd', 'SIMDs', 1, 0], ['lds', 'LDS', 2, 0], ['raster', 'Rasteriser', 3.5, 0],
  ['dma', 'DMA engines', 5, 0], ['display', 'Display', 6, 1], ['cpu', 'CPU cores', 7.2, 0], ['ta', 'TA', 0, 1],
  ['tcp', 'TCP', 1, 1], ['td', 'TD', 2, 1], ['cb', 'CB', 3, 1], ['db', 'DB', 4, 1], ['dma_path', 'DMA path', 5, 1],
  ['cpu_l2', 'CPU L2', 7.2, 1], ['tcr', 'TCR', 0, 2], ['tca', 'TCA', 1, 2], ['tcc', 'TCC', 2, 2], ['hub', 'Hub', 5, 2],
  ['cpu_link', 'CPU link', 7.2, 2], ['mcd', 'MCD', 3.5, 3], ['esram', 'ESRAM', 2, 3], ['onion', 'ONION', 5, 3],
  ['mct', 'MCT', 7.2, 3], ['garlic', 'GARLIC', 3.5, 4], ['dram', 'DRAM', 7.2, 4]];
const wires = ('cp-simd simd-lds simd-ta ta-tcp tcp-td td-simd tcp-tcr tcr-tca tca-tcc tcc-mcd lds-raster raster-cb ' +
  'raster-db cb-mcd db-mcd db-hub dma-dma_path dma_path-hub display-hub hub-mcd mcd-esram mcd-onion mcd-garlic ' +
  'onion-mct garlic-dram mct-dram cpu-cpu_l2 cpu_l2-cpu_link cpu_link-mct').split(' ').map(wire => wire.split('-'));

function limitOf({verdict: found, diagnosis}) {
  return found ? `${found.block} ${found.cause}. ${diagnosis ?? found.message}` : 'not measured.';
}

function verdict() {
  const [name, part] = parts[goalPart];
  return html('div', {class: `verdict ${data.status}`},
    html('p', {}, html('b', {}, `${data.status[0].toUpperCase()}${data.status.slice(1)}: `),
      `${name} takes ${duration(part.metrics.time_ns)}.`),
    html('p', {}, `The limit is ${limitOf(part)}`),
    data.complaints ? html('pre', {}, data.complaints) : null);
}

function diagram(loads) {
  const centres = Object.fromEntries(blocks.map(([group, , column, row]) => [group, [60 + column * 122, 24 + row * 58]]));
  return svg('svg', {viewBox: '0 0 1000 282'},
    wires.map(ends => line(ends.map(group => centres[group]), '#c3cad3')),
    blocks.map(([group, label]) => {
      const [x, y] = centres[group];
      const load = loads[group]?.load ?? 0;
      const ink = `fill: ${load > 0.7 ? '#fff' : '#1d2530'}; font-size: 12px`;
      const fill = load < 0.005 ? '#f1f3f5' : `hsl(${48 - 42 * load} 85% ${90 - 48 * load}%)`;
      return svg('g', {'data-block': group, 'data-load': load.toFixed(2)},
        svg('rect', {x: x - 52, y: y - 19, width: 104, height: 38, rx: 5, fill, stroke: '#c3cad3'}),
        svg('text', {x, y: y - 2, 'text-anchor': 'middle', style: `${ink}; font-weight: 600`}, label),
        svg('text', {x, y: y + 13, 'text-anchor': 'middle', style: ink}, load < 0.005 ? '' : percent(load)));
    }));
}

function causes(loads) {
  const all = Object.entries(loads).flatMap(([group, block]) => block.causes.map(cause => ({group, ...cause})));
  return table('<<<', ['Cause', 'Share of the time', ''], all.sort((a, b) => b.share - a.share).slice(0, 14).map(cause =>
    [`${cause.group} ${cause.name}`, [bar(cause.share * 140, colour(cause.is_work ? 0 : 3)), percent(cause.share)], cause.description]));
}

const spanOf = part => part.spans_ns?.length ? [part.spans_ns[0][0], part.spans_ns.at(-1)[1]] : [0, part.metrics.time_ns];

function overTime(part) {
  const [from, to] = spanOf(part);
  const time = () => ({from, to, label: duration});
  const inside = value => Math.min(Math.max(value, from), to);
  const shown = steps.slice(0, 24);
  const rows = {from: 0, to: shown.length, ticks: shown.map((_, index) => index + 0.5), label: () => ''};
  const marks = plot(1000, 28 + 15 * shown.length, time(), rows, (x, y) => shown.map(([name, step], index) => {
    const row = shown.length - index;
    return [step.spans_ns.filter(([begin, end]) => end >= from && begin <= to).map(([begin, end]) =>
      box(x(inside(begin)), y(row - 0.15), x(inside(end)), y(row - 0.85), colour(index), `${name}: ${duration(end - begin)}`)),
    svg('text', {x: 62, y: y(row - 0.5) + 4, 'text-anchor': 'end'}, name.slice(0, 10))];
  }));
  const samples = data.times_ns.map((end, index) => ({begin: data.times_ns[index - 1] ?? 0, end, index}))
    .filter(({begin, end}) => end > from && begin < to);
  const buses = distinct(Object.keys(data.bandwidths).map(track => track.split(' ')[0])).map(bus => {
    const tracks = ['reads', 'writes'].map(way => data.bandwidths[`${bus} ${way}`] ?? []);
    const top = largest(tracks.flatMap(track => samples.map(({index}) => track[index] ?? 0)));
    return [html('h3', {}, `${bus.toUpperCase()}, GB/s`), plot(1000, 104, time(), {from: 0, to: top * 1.05, label: number}, (x, y) => [
      shown.filter(([, step]) => step.start_ns > from && step.start_ns < to).map(([, step]) =>
        line([[x(step.start_ns), 8], [x(step.start_ns), y(0)]], '#d8dde3')),
      tracks.map((track, way) => track.length === 0 ? null : line(samples.flatMap(({begin, end, index}) =>
        [[x(inside(begin)), y(track[index])], [x(inside(end)), y(track[index])]]), colour(way)))])];
  });
  return [shown.length ? marks : null, legend(['reads', 'writes']), buses];
}

function histogram({name, limit_ns, bins}) {
  const width = limit_ns / bins.length;
  const shares = bins.map(count => count / sum(bins));
  return html('div', {}, html('h3', {}, name),
    plot(340, 130, {from: 0, to: limit_ns, label: duration}, {from: 0, to: largest(shares), label: percent}, (x, y) =>
      shares.map((share, bin) => box(x(bin * width), y(share), x((bin + 0.9) * width), y(0), colour(0), `${number(bins[bin])} requests`))));
}

function resources() {
  const total = (resource, column) => sum(resource.pages.map(page => page[column]));
  const traffic = resource => sum([0, 1, 2, 3].map(column => total(resource, column)));
  return table('<><>>>>>', ['Resource', 'Size', 'Attributes', 'DRAM read', 'written', 'ESRAM read', 'written', 'In use'],
    [...data.resources].sort((a, b) => traffic(b) - traffic(a)).map(one => [one.name, size(one.size), one.attributes,
      ...[0, 1, 2, 3].map(column => total(one, column) ? size(total(one, column)) : '-'),
      one.first_ns == null ? '-' : `${duration(one.first_ns)} to ${duration(one.last_ns)}`]));
}

function esramMap() {
  const tenants = data.resources.filter(one => one.leases.some(lease => lease.esram.length > 0));
  if (tenants.length === 0) return html('p', {class: 'note'}, 'Nothing is in ESRAM.');
  const [from, to] = spanOf(parts[goalPart][1]);
  const inside = value => Math.min(Math.max(value ?? to, from), to);
  const capacity = data.config['esram.size'];
  const addresses = {from: 0, to: capacity, ticks: [0, 1, 2, 3, 4].map(quarter => quarter * capacity / 4), label: size};
  return [legend(tenants.map(one => one.name)), plot(1000, 220, {from, to, label: duration}, addresses, (x, y) =>
    tenants.map((one, index) => one.leases.map(lease => lease.esram.map(([first, end]) =>
      box(x(inside(lease.from_ns)), y(end), x(inside(lease.until_ns)), y(first), colour(index), `${one.name}: ${size(end - first)}`)))))];
}

function searchable(heading, values) {
  const field = html('input', {type: 'search'});
  const view = html('div', {class: 'scroll'});
  field.oninput = () => view.replaceChildren(table('<>', [heading, 'Value'], Object.entries(values)
    .filter(([name]) => name.toLowerCase().includes(field.value.toLowerCase()))
    .map(([name, value]) => [name, typeof value === 'number' || value == null ? number(value) : String(value)])));
  field.oninput();
  return [html('label', {}, 'Filter', field), view];
}

const forParts = draw => chooser('During', parts.map(([name]) => name), index => draw(parts[index][1]), goalPart);

document.title = `${data.scenario} on ${data.preset}`;
document.body.append(html('h1', {}, document.title), verdict());
section('Load on each block', forParts(part => diagram(part.loads)));
section('Bandwidth over time', forParts(overTime));
if (steps.length > 0) {
  section('Steps', table('<>><', ['Step', 'Start', 'Time', 'Limit'],
    steps.map(([name, step]) => [name, duration(step.start_ns), duration(step.metrics.time_ns), limitOf(step)])));
}
section('Latency', html('div', {class: 'grid'}, data.latencies.map(histogram)));
section('Work and stalls', forParts(part => causes(part.loads)));
if (data.resources.length > 0) {
  section('Resources', resources());
  section('ESRAM map', esramMap());
}
section('Hazards', data.hazards.length === 0 ? html('p', {class: 'note'}, 'None was found.')
  : table('<<<', ['Kind', 'Resource', ''], data.hazards.map(one => [one.kind, one.resource, one.message])),
data.unneeded_flushes.map(one => html('p', {class: 'note'}, `Not needed: ${one.place}: ${one.step} on ${one.agent}, ${duration(one.time_ns)}.`)));
section('Races', data.races.length === 0 ? html('p', {class: 'note'}, 'None was found.')
  : table('<<<', ['Kind', 'Resource', ''], data.races.map(one => [one.kind, one.resource, one.message])));
section('Counters', forParts(part => searchable('Metric', part.metrics)));
section('Effective config', searchable('Parameter', {seed: data.seed,
  ...Object.fromEntries(Object.entries(data.vars).map(([name, value]) => [`vars.${name}`, value])), ...data.config}));
