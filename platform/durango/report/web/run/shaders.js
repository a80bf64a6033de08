// Each compiled shader's source beside its instructions, with the cycles and the stalls of each line.

const stallWords = {
  vector_memory: 'vector memory', scalar_memory: 'scalar memory', lds: 'the LDS', texture_unit: 'the texture unit',
  barrier: 'a barrier', code: 'its code', issue: 'its turn', export_buffer: 'room to export'};

// A wave executes, or stalls for one of the causes. A row of a profile has its `cycles`, and their `parts` in this order.
const cycleKinds = ['executes', ...data.stall_names.map(name => `waits for ${stallWords[name] ?? name}`)];
const cycleColour = kind => `var(--series${[2, 0, 9, 4, 1, 6, 5, 7, 3][kind] ?? 8})`;

const kernels = Object.entries(data.kernels).map(([name, kernel]) => ({...kernel, name, cycles: sum(kernel.lines.map(line => line.cycles))}))
  .sort((one, other) => other.cycles - one.cycles);

// A second kernel of the same name has a number after it. Under `exec`, a kernel is a step of its own name.
const usesKernel = (step, kernel) => [step.name, ...step.kernels ?? []].includes(kernel.name.replace(/ \(\d+\)$/, ''));

function profileColumns(rows, total) {
  const most = largest(rows.map(row => row.cycles ?? 0)) || 1;
  const stalls = row => bar(row.parts.map((cycles, kind) =>
    ({share: cycles / most, colour: cycleColour(kind), title: `${cycleKinds[kind]}: ${number(cycles)} cycles`})).filter(part => part.share > 0));
  return [
    {title: 'Cycles', unit: '', value: row => row.cycles, show: (cycles, row) => cycles > 0 &&
      html('span', {class: 'with-bar', title: `${number(cycles)} cycles`}, `${(cycles / total * 100).toFixed(1)}%`, stalls(row))},
    {title: 'Executions', unit: '', value: row => row.executions, onlyInCsv: true},
    ...cycleKinds.map((title, kind) => ({title, unit: 'cycles', value: row => row.parts?.[kind], onlyInCsv: true}))];
}

// The lines that ran, and two on each side of them.
function sourceRows(kernel) {
  const ran = kernel.lines.map(line => {
    const stalls = data.stall_names.map(name => line.stalls[name]);
    const file = line.file ?? '';
    const traced = line.opcode && `${line.address.toString(16)}  ${line.opcode}`;
    return {key: traced ?? `${file}:${line.line}`, file, line: line.line, cycles: line.cycles, executions: line.instructions,
      parts: [line.cycles - sum(stalls), ...stalls], text: traced ?? (line.line === 0 ? '(code of no line)' : null)};
  });
  const rows = new Map(ran.flatMap(({file, line}) => [-2, -1, 1, 2].map(offset => ({key: `${file}:${line + offset}`, file, line: line + offset})))
    .filter(({file, line}) => own(data.sources, file)?.[line - 1]?.trim()).concat(ran).map(row => [row.key, row]));
  return [...rows.values()].map(row => ({...row, text: row.text ?? own(data.sources, row.file)?.[row.line - 1] ?? '(the source is not at hand)'}))
    .sort((one, other) => textOrder.compare(one.file, other.file) || one.line - other.line);
}

const fileName = path => path.split('/').at(-1) || 'Code of no file';

function instructionTable(kernel, chosen) {
  const showsAll = view.get('instructions') === 'all';
  const rows = kernel.instructions.map(([offset, text, file, line, executions = 0, executing = 0, stalls = []]) =>
    ({offset, text, file, line, executions, cycles: executing + sum(stalls), parts: [executing, ...stalls]}));
  const isOfLine = row => `${row.file}:${row.line}` === chosen.key;
  return table({
    id: 'instructions', title: showsAll ? 'All instructions' : 'Its instructions',
    about: 'Arithmetic instructions that follow each other are timed as one, and counted at the first.',
    rows: showsAll ? rows : rows.filter(isOfLine), limit: 500, isTall: true, isChosen: row => showsAll && isOfLine(row),
    tools: button('instructions', showsAll ? 'One line' : 'All lines', () => view.go({instructions: showsAll ? null : 'all'}, 'shaders')),
    columns: [
      {title: 'Offset', value: row => row.offset, style: 'term faint', show: offset => offset.toString(16).padStart(4, '0')},
      {title: 'Instruction', value: row => row.text, style: 'source'},
      {title: 'Line', value: row => `${row.file}:${row.line}`, onlyInCsv: true},
      ...profileColumns(rows, kernel.cycles)]});
}

const slowestOf = rows => topOf(rows, row => row.cycles ?? 0);

function listing(kernel) {
  const rows = sourceRows(kernel);
  const chosen = rows.find(row => row.key === view.get('line')) ?? slowestOf(rows);
  const rowsIn = file => rows.filter(row => row.file === file);
  const files = distinct(rows.map(row => row.file))
    .map(file => [file, `${fileName(file)} · ${percent(sum(rowsIn(file).map(row => row.cycles ?? 0)) / kernel.cycles)}`]);
  const choose = row => view.go({line: row.key}, 'shaders');
  const used = cycleKinds.map((_, kind) => kind).filter(kind => rows.some(row => row.parts?.[kind] > 0));
  const shares = used.filter(kind => chosen.parts?.[kind] > 0).sort((one, other) => chosen.parts[other] - chosen.parts[one])
    .map(kind => `${cycleKinds[kind]} for ${percent(chosen.parts[kind] / chosen.cycles)}`);
  return [
    card(`What the waves of ${kernel.name} do with their cycles`, null, legend(used.map(kind => [cycleColour(kind), capitalised(cycleKinds[kind])])),
      html('p', {id: 'line-reading'}, chosen.cycles > 0 ? `${chosen.line > 0 ? `Line ${chosen.line}` : 'The chosen code'} has ${number(chosen.cycles)} cycles, ${percent(chosen.cycles / kernel.cycles)} ` +
        `of the shader's. There, a wave ${listed(shares.slice(0, 3))} of the time.` : 'No instruction of the chosen line ran.')),
    html('div', {class: kernel.instructions ? 'side-by-side' : null},
      table({
        id: 'source', title: fileName(chosen.file), rows: rowsIn(chosen.file), limit: 500, isTall: true,
        tools: files.length > 1 && menu('file', 'File', files, chosen.file, file => choose(slowestOf(rowsIn(file)))),
        about: 'The lines that ran, with their shares of the shader\'s cycles. Choose one to see its instructions.',
        onChoose: choose, isChosen: row => row === chosen,
        columns: [
          {title: 'Line', value: row => row.line || null, style: 'term faint'},
          {title: 'Source', value: row => row.text, style: 'source'},
          ...profileColumns(rows, kernel.cycles)]}),
      kernel.instructions && instructionTable(kernel, chosen))];
}

const shaderNotes = part => part.shader_notes && html('div', {id: 'shader-notes'},
  card(`Memory accesses and occupancy in ${nameOf(part)}`, null, paragraph(part.shader_notes.trim()),
    note('An access coalesces when neighbouring lanes use neighbouring addresses, so that it issues faster. ' +
      'Occupancy is the number of waves that a SIMD can hold; more of them hide more latency.')));

function shadersSection() {
  const part = chosenPart();
  const knowsUse = startedSteps.some(step => kernels.some(kernel => usesKernel(step, kernel)));
  const rows = kernels.filter(kernel => kernel.cycles > 0 && (isWholeRun(part) || !knowsUse || usesKernel(part, kernel)));
  if (rows.length === 0) return shaderNotes(part);
  const chosen = rows.find(kernel => kernel.name === view.get('kernel')) ?? rows[0];
  return [
    shaderNotes(part),
    table({
      id: 'kernels', title: isWholeRun(part) || !knowsUse ? 'Shaders' : `Shaders that ${part.name} uses`, rows, limit: 8,
      about: 'The whole run: a shader\'s figures are summed over every step that uses it. Its cycles are the lifetimes of all its waves, ' +
        'and many waves run at once.',
      onChoose: kernel => view.go({kernel: kernel.name, line: null}, 'shaders'), isChosen: kernel => kernel === chosen,
      columns: [
        {title: 'Shader', value: kernel => kernel.name, style: 'name'},
        {title: 'Cycles', unit: '', value: kernel => kernel.cycles, show: cycles => withBar(number(cycles), cycles / rows[0].cycles)},
        {title: 'Vector registers', unit: '', value: kernel => kernel.vgprs},
        {title: 'Scalar registers', unit: '', value: kernel => kernel.sgprs},
        {title: 'LDS for a group', unit: 'B', value: kernel => kernel.lds},
        {title: 'Scratch for a thread', unit: 'B', value: kernel => kernel.scratch}]}),
    listing(chosen)];
}
