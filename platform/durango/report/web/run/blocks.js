// The blocks of the SoC, and where the diagram has them. Requests flow from left to right.

// Each has its group of metrics, its label, its name in words, its column and row, and the rows that it spans.
const blocks = [
  ['gds', 'GDS', 'Global data share', 0, 0], ['lds', 'LDS', 'Local data share', 1, 0], ['td', 'TD', 'Texture data', 2, 0],
  ['scalar_cache', 'Scalar', 'Scalar cache', 4, 0], ['instruction_cache', 'Code', 'Instruction cache', 5, 0],
  ['cp', 'CP', 'Command processor', 0, 1], ['simd', 'SIMDs', 'Shader cores', 1, 1], ['ta', 'TA', 'Texture addressing', 2, 1],
  ['tcp', 'TCP', 'GPU L1 cache', 3, 1], ['tcr', 'TCR', 'L1 to L2 link', 4, 1], ['tca', 'TCA', 'L2 crossbar', 5, 1],
  ['tcc', 'TCC', 'GPU L2 cache', 6, 1],
  ['raster', 'Raster', 'Rasteriser', 1, 2], ['db', 'DB', 'Depth back end', 3, 2], ['cb', 'CB', 'Colour back end', 4, 2],
  ['dma', 'DMA', 'DMA engines', 1, 3], ['dma_path', 'DMA bus', 'Shared DMA path', 3, 3], ['display', 'Display', 'Display scan-out', 3, 4],
  ['hub', 'Hub', 'Memory hub', 6, 3, 2],
  ['agents', 'Sources', 'Traffic sources', 0, 5], ['cpu', 'CPU', 'CPU cores', 1, 5], ['cpu_l2', 'CPU L2', 'CPU L2 cache', 3, 5],
  ['cpu_link', 'CPU link', 'Path to memory', 6, 5],
  ['mcd', 'MCD', 'GPU memory controller', 7, 0, 5], ['esram', 'ESRAM', 'Embedded SRAM', 9, 0],
  ['garlic', 'GARLIC', 'Direct GPU bus', 8, 1], ['onion', 'ONION', 'Coherent GPU bus', 8, 4],
  ['dram', 'DRAM', 'Main memory', 9, 1, 2], ['mct', 'MCT', 'Coherent controller', 9, 4, 2],
].map(([group, label, name, column, row, rows = 1]) => ({group, label, name, column, row, rows}));

const wires = ('cp-simd simd-lds simd-ta ta-tcp td-tcp td-ta tcp-tcr tcr-tca tca-tcc tcc-mcd scalar_cache-tca ' +
  'instruction_cache-tca simd-raster raster-db db-cb cb-mcd cb-hub dma-dma_path dma_path-hub display-hub hub-mcd mcd-esram ' +
  'mcd-garlic mcd-onion garlic-dram onion-mct mct-dram cpu-cpu_l2 cpu_l2-cpu_link cpu_link-mct').split(' ').map(wire => wire.split('-'));

// Takes a group of metrics, or the block that a verdict names. A verdict names a traffic source by its agent.
function blockOf(group) {
  const isAgent = group.startsWith('agents.') || `agents.${group}.requests` in metricsOf(data);
  return blocks.find(block => block.group === (isAgent ? 'agents' : group === 'shader' ? 'simd' : group));
}

// Where several groups share a block, it has the highest of their loads.
const loadOf = (part, block) => Math.max(0, ...Object.entries(part.loads)
  .filter(([group]) => blockOf(group) === block).map(([, {load}]) => load));
