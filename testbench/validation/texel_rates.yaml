version: 1
name: texel-rates
description: The peak rate of each kind of fetch. Each CU gets as many waves as its TA can queue; slower kinds fetch less often.
vars: {cus: 12, count: 256}

resources:
  rgba8: {width: 16, height: 16, format: rgba8, mips: all}
  rgba8_srgb: {width: 16, height: 16, format: rgba8_srgb}
  bc1: {width: 16, height: 16, format: bc1}
  bc7: {width: 16, height: 16, format: bc7}
  rgba16f: {width: 16, height: 16, format: rgba16f}
  bc6h: {width: 16, height: 16, format: bc6h}
  rgba32f: {width: 16, height: 16, format: rgba32f}
  d32f: {width: 16, height: 16, format: d32f}
  volume: {width: 16, height: 16, layers: 2}
  elements: {size: 1 KiB}
  never: {size: 4}

kernels:
  sampled: {source: texel_rates.hlsl, entry: sampled}
  loaded: {source: texel_rates.hlsl, entry: loaded}
  gathered: {source: texel_rates.hlsl, entry: gathered}
  compared: {source: texel_rates.hlsl, entry: compared}
  from_volume: {source: texel_rates.hlsl, entry: from_volume}
  from_buffer: {source: texel_rates.hlsl, entry: from_buffer}

streams:
  compute0:
    - dispatch: {name: rgba8, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8, filtering: {filter: linear}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: rgba8_srgb, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8_srgb, filtering: {filter: linear}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: bc1, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: bc1, filtering: {filter: linear}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: bc7, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: bc7, filtering: {filter: linear}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: rgba16f, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba16f, filtering: {filter: linear}, stretch: [1, 1], count: "${count} / 2", never: never}}
    - dispatch: {name: bc6h, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: bc6h, filtering: {filter: linear}, stretch: [1, 1], count: "${count} / 2", never: never}}
    - dispatch: {name: rgba32f, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba32f, filtering: {filter: linear}, stretch: [1, 1], count: "${count} / 4", never: never}}
    - dispatch: {name: point, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba32f, filtering: {filter: point}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: load, kernel: loaded, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba32f, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: gather, kernel: gathered, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8, filtering: {filter: linear}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: comparison, kernel: compared, groups: "24 * ${cus}", isolate: true,
        args: {depths: d32f, comparing: {filter: linear, compare: less}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: buffer, kernel: from_buffer, groups: "24 * ${cus}", isolate: true,
        args: {elements: {resource: elements, format: rgba8}, stretch: [1, 1], count: "${count}", never: never}}
    - dispatch: {name: trilinear, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8, filtering: {filter: linear}, stretch: [1.25, 1.25], count: "${count} / 2", never: never}}
    - dispatch: {name: volume, kernel: from_volume, groups: "24 * ${cus}", isolate: true,
        args: {volume: volume, filtering: {filter: linear}, stretch: [1, 1], count: "${count} / 2", never: never}}
    - dispatch: {name: anisotropic_4, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8, filtering: {filter: anisotropic}, stretch: [4, 1], count: "${count} / 4", never: never}}
    - dispatch: {name: anisotropic_16, kernel: sampled, groups: "24 * ${cus}", isolate: true,
        args: {plane: rgba8, filtering: {filter: anisotropic}, stretch: [20, 1.25], count: "${count} / 32", never: never}}
