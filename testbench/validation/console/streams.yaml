version: 1
name: shader-streams
description: Shaders that do nothing but read from one memory, or copy within DRAM.
vars: {kib: 4096}

resources:
  dram: {size: "${kib} KiB", init: {float: 1}}
  esram: {size: "${kib} KiB", memory: esram}
  copied: {size: "${kib} KiB", expect: {float: 1}}

kernels:
  read: {source: streams.hlsl, entry: read}
  copy: {source: streams.hlsl, entry: copy}

streams:
  graphics:
    - dispatch: {name: read_dram, kernel: read, groups: "${kib} / 4", args: {source: dram, destination: copied, threads: "${kib} * 16"}}
    - flush_gpu_caches
    - dispatch: {name: read_esram, kernel: read, groups: "${kib} / 4", args: {source: esram, destination: copied, threads: "${kib} * 16"}}
    - flush_gpu_caches
    - dispatch: {name: copy, kernel: copy, groups: "${kib}", args: {source: dram, destination: copied}}
    - flush_gpu_caches: {name: copy}
