// The block diagram with each block's load, and the table of the work and the waits behind those loads.

// Straight where two blocks share a row or a column, and otherwise with one corner. Units are cells of the grid.
function wirePoints(from, to) {
  const row = Math.max(from.row, to.row);
  const sharesRow = row < Math.min(from.row + from.rows, to.row + to.rows);
  const points = sharesRow ? [[from.column, row], [to.column, row]] : [[from.column, from.row], [to.column, from.row], [to.column, to.row]];
  return points.map(([x, y]) => [x + 0.5, y + 0.5]);
}

// On a narrow screen the diagram is transposed, so there is a set of wires for each way.
function wireLayer(isTransposed) {
  const [columns, rows] = [largest(blocks.map(block => block.column + 1)), largest(blocks.map(block => block.row + block.rows))];
  const turn = pair => isTransposed ? pair.reverse() : pair;
  return svg('svg', {class: isTransposed ? 'transposed' : 'upright', viewBox: `0 0 ${turn([columns, rows]).join(' ')}`,
    preserveAspectRatio: 'none', 'aria-hidden': 'true'},
  wires.map(ends => svg('polyline', {points: wirePoints(...ends.map(blockOf)).map(turn).join(' ')})));
}

function blockTile(part, block, isLimit) {
  const load = loadOf(part, block);
  const rate = metricsOf(part)[`${block.group}.gb_per_s`];
  const hits = metricsOf(part)[`${block.group}.hit_rate`];
  const detail = rate > 0.05 ? `${number(rate, 3)} GB/s` : hits != null && `${percent(hits)} hits`;
  const isChosen = view.get('block') === block.group;
  return button(`block ${block.group}`, [
    isLimit && html('span', {class: 'tag'}, 'Limit'),
    html('b', {}, block.label), html('span', {class: 'words'}, block.name),
    html('span', {class: 'figures'}, html('span', {class: 'load'}, load > 0 ? percent(load) : !detail && 'not used'), detail && html('small', {}, detail))],
  () => view.go({block: isChosen ? null : block.group}, 'blocks'), {
    class: `block${isLimit ? ' limit' : ''}${load > 0 || detail || isLimit ? '' : ' idle'}`, 'data-block': block.group,
    'aria-pressed': String(isChosen), title: block.name,
    style: {'--column': block.column + 1, '--row': block.row + 1, '--rows': block.rows, '--load': load}});
}

// Says how the verdict relates to the loads, since the limit need not be the block with the highest.
function limitExplanation(part) {
  const limit = part.verdict && blockOf(part.verdict.block);
  if (!limit) return part.verdict && paragraph('The limit is ', code(limitName(part.verdict)), ', which is none of these blocks.');
  const hottest = topOf(blocks, block => loadOf(part, block));
  const load = loadOf(part, limit);
  const share = part.bottlenecks.find(one => limitName(one) === limitName(part.verdict))?.share;
  const isWait = share > load + 0.02;
  return html('p', {id: 'limit-and-load'}, 'The limit is in ', strong(limit.label), ': ', code(limitName(part.verdict)),
    share != null && `, for ${percent(share)} of the time`, '. ',
    isWait && `That is time spent waiting, which does not count as load, so ${limit.label} shows only ${percent(load)}. `,
    loadOf(part, hottest) > load + 0.02
      ? `${hottest.label} has the highest load, ${percent(loadOf(part, hottest))}, but relieving it is expected to save less time.`
      : 'No block has a clearly higher load.');
}

function causesTable(part) {
  const chosen = blocks.find(block => block.group === view.get('block'));
  const rows = Object.entries(part.loads).filter(([group]) => !chosen || blockOf(group) === chosen).flatMap(([group, {work, waits}]) =>
    [[work, 'work', 'busy'], [waits, 'wait', 'stall']].flatMap(([shares, kind, prefix]) => Object.entries(shares ?? {}).map(([cause, share]) =>
      ({name: `${group.replace('agents.', '')} ${cause}`, kind, share, meaning: aboutMetric(`${group}.${prefix}_cycles.${cause}`).meaning}))));
  return table({
    id: 'causes', title: chosen ? `Work and waits in ${chosen.label}` : 'Work and waits', limit: 8,
    rows: rows.sort((one, other) => other.share - one.share),
    tools: chosen && button('all blocks', 'All blocks', () => view.go({block: null}, 'blocks')),
    about: `${scopeText(part)} Each share is that of the block's busiest instance. Blocks work side by side, so the shares do not add up.`,
    isChosen: row => row.name === limitName(part.verdict),
    columns: [
      {title: 'Cause', value: row => row.name, style: 'term'},
      {title: 'Kind', value: row => row.kind},
      {title: 'Share of the time', unit: 'share', value: row => row.share,
        show: (share, row) => withBar(percent(share), share, row.kind === 'work' ? 'var(--series0)' : 'var(--series1)')},
      {title: 'Meaning', value: row => row.meaning, style: 'prose'}]});
}

function blocksSection() {
  const part = chosenPart();
  const limit = part.verdict && blockOf(part.verdict.block);
  const loads = () => [['Block', 'Load (share)'], ...blocks.map(block => [block.label, loadOf(part, block)])];
  return [
    card('Load on each block', csvButton('loads', loads),
      note(`${scopeText(part)} Load is the share of that time in which a block's busiest resource works or the block stalls itself. ` +
        'Choose a block to list its causes.'),
      html('div', {class: 'diagram'}, wireLayer(false), wireLayer(true), blocks.map(block => blockTile(part, block, block === limit))),
      limitExplanation(part)),
    causesTable(part)];
}
