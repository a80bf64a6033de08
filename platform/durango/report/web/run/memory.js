// Where the bytes went: the buses, the resources, and the latencies of requests.

function busTable(part) {
  const of = name => ([group]) => metricsOf(part)[`${group}.${name}`];
  const rows = buses.filter(bus => of('read_bytes')(bus) != null);
  const about = `${scopeText(part)} A partial write counts with the bytes that it skips.`;
  return rows.length > 0 && table({id: 'buses', title: 'Memories and buses', rows, about, columns: [
    {title: 'Name', value: ([, name]) => name},
    {title: 'Read', unit: 'B', value: of('read_bytes')},
    {title: 'Written', unit: 'B', value: of('write_bytes')},
    {title: 'Bandwidth', unit: 'GB/s', value: of('gb_per_s')},
    {title: 'Share of its peak', unit: 'share', value: of('share_of_peak'), show: share => share == null ? noValue : withBar(percent(share), share)},
    {title: 'What it is', value: ([group]) => blockOf(group).name, style: 'prose'}]});
}

// The traffic is by the number of the resource, which counts from 1.
function resourceTraffic(part) {
  const byNumber = new Map(part.traffic);
  return data.resources.map((resource, index) => ({...resource, traffic: byNumber.get(index + 1) ?? [0, 0, 0, 0]}));
}

function resourceTable(part) {
  const inDram = ({traffic}) => traffic[0] + traffic[1];
  const named = resourceTraffic(part);
  const rest = ['dram.read_bytes', 'dram.write_bytes', 'esram.read_bytes', 'esram.write_bytes']
    .map((metric, way) => Math.max(0, metricsOf(part)[metric] - sum(named.map(row => row.traffic[way]))));
  const attributes = listed(nodesOf([isEstimated && 'all that was not timed', 'the driver\'s commands and code', 'bytes that partial writes skip']));
  const unnamed = named.length > 0 && sum(rest) > 0 ? [{name: '(other)', attributes, traffic: rest}] : [];
  const rows = [...named, ...unnamed].filter(row => isWholeRun(part) || sum(row.traffic) > 0)
    .sort((one, other) => inDram(other) - inDram(one) || sum(other.traffic) - sum(one.traffic));
  return rows.length > 0 && table({
    id: 'resources', title: 'Resources', rows, limit: 8,
    about: `${scopeText(part)} This is the traffic that gets past the caches, compression metadata included, with the heaviest user of DRAM first.`,
    columns: [
      {title: 'Resource', value: row => row.name, style: 'name'},
      {title: 'Size', unit: 'B', value: row => row.size},
      ...['DRAM read', 'DRAM written', 'ESRAM read', 'ESRAM written'].map((title, way) =>
        ({title, unit: 'B', value: row => row.traffic[way], show: bytes => bytes > 0 ? size(bytes) : noValue})),
      {title: 'Kind', value: row => row.attributes, style: 'prose'}]});
}

function histogramBins({limit_ns: limit, bins}) {
  const total = sum(bins);
  return bins.map((count, bin) => ({from: bin * limit / bins.length, to: (bin + 1) * limit / bins.length, count, share: count / total}));
}

function histogram(latency, part) {
  const [group, way] = latency.name.split(' ');
  const title = `${group.startsWith('agents.') ? group.slice('agents.'.length) : buses.find(bus => bus[0] === group)?.[1] ?? group} ${way}`;
  const [mean, p99] = ['mean', 'p99'].map(name => metricsOf(part)[`${group}.${way.slice(0, -1)}_latency_ns.${name}`]);
  const bars = histogramBins(latency).map(({from, to, count, share}) =>
    ({x: (from + to) / 2, y: share, tip: [`${duration(from, 3)} to ${duration(to, 3)}`, `${counted(count, 'request')}, ${percent(share)}`]}));
  return html('div', {}, trackTitle(title, mean == null ? [] : [[null, `mean ${duration(mean, 3)}; 99% within ${duration(p99, 3)}`]]),
    pointPlot(`latency of ${latency.name}`, `Latency of ${title}`, 130, {
      type: 'bar', data: {datasets: [{data: bars, backgroundColor: seriesColour(way === 'reads' ? 0 : 1), categoryPercentage: 1}]},
      options: {interaction: {mode: 'nearest', axis: 'x', intersect: false}, scales: {
        x: {type: 'linear', min: 0, max: latency.limit_ns, offset: false, grid: {display: false},
          ticks: {maxTicksLimit: 5, includeBounds: false, maxRotation: 0, callback: time => duration(time)}},
        y: {ticks: {maxTicksLimit: 4, callback: percent}}}}}));
}

// A sweep's point has the latencies only of its whole run.
function latencyCard(chosen) {
  const part = chosen.latencies ? chosen : data;
  const rows = () => [['Requests', 'From (ns)', 'To (ns)', 'Count'],
    ...part.latencies.flatMap(one => histogramBins(one).map(bin => [one.name, bin.from, bin.to, bin.count]))];
  return part.latencies.length > 0 && card('Latency', [csvButton('latency', rows), pictureButton('latency')],
    note(`${scopeText(part)} The share of the requests that took each time, from their issue to their response.`),
    html('div', {class: 'small-plots'}, part.latencies.map(one => histogram(one, part))));
}

function memorySection() {
  const part = chosenPart();
  return [busTable(part), resourceTable(part), latencyCard(part)];
}
