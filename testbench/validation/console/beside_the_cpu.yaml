version: 1
name: beside-the-cpu
description: >
  The memory paper's typical rates are those left by contention from other consumers. Here the cores draw 12 GB/s, while
  shaders read and write coherent memory over ONION, and copy other memory over GARLIC.
vars: {kib: 4096, core_mb_per_s: 1500}

resources:
  coherent: {size: "${kib} KiB", memory: cached_coherent, expect: {float: 1}}
  plain: {size: "${kib} KiB", init: {float: 1}}
  copied: {size: "${kib} KiB", expect: {float: 1}}
  heap: {size: 64 MiB, memory: cached_coherent}

kernels:
  read: {source: streams.hlsl, entry: read}
  write: {source: streams.hlsl, entry: write}
  copy: {source: streams.hlsl, entry: copy}

streams:
  graphics:
    - dispatch: {name: onion_reads, kernel: read, groups: "${kib} / 4", args: {source: coherent, destination: copied, threads: "${kib} * 16"}}
    - flush_gpu_caches
    - dispatch: {name: onion_writes, kernel: write, groups: "${kib}", args: {destination: coherent}}
    - flush_gpu_caches: {name: onion_writes}
    - dispatch: {name: copy, kernel: copy, groups: "${kib}", args: {source: plain, destination: copied}}
    - flush_gpu_caches: {name: copy}
  cpu0: [traffic: {resource: heap, offset: 0 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu1: [traffic: {resource: heap, offset: 8 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu2: [traffic: {resource: heap, offset: 16 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu3: [traffic: {resource: heap, offset: 24 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu4: [traffic: {resource: heap, offset: 32 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu5: [traffic: {resource: heap, offset: 40 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu6: [traffic: {resource: heap, offset: 48 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
  cpu7: [traffic: {resource: heap, offset: 56 MiB, range: 8 MiB, rate: "${core_mb_per_s} MB/s", background: true}]
