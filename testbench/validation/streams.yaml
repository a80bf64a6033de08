version: 1
name: shader-streams
description: Shaders that do nothing but read from one memory, or copy within DRAM.
resources:
  dram: {size: 4 MiB}
  esram: {size: 4 MiB, memory: esram}
  copied: {size: 4 MiB}
  small: {size: 8 KiB}
kernels:
  read_dram: {code: [loop: {var: i, count: 4, code: [load: {from: dram, offset: (i * 65536 + thread) * 16, size: 16}]}]}
  read_esram: {code: [loop: {var: i, count: 4, code: [load: {from: esram, offset: (i * 65536 + thread) * 16, size: 16}]}]}
  copy: {code: [load: {from: dram, offset: thread * 16, size: 16, as: v}, store: {to: copied, offset: thread * 16, size: 16, value: v}]}
  coalesced_hits: {code: [loop: {var: i, count: 256, code: [load: {from: small, offset: (local + i) * 4}]}]}
  scattered_hits: {code: [loop: {var: i, count: 256, code: [load: {from: small, offset: (local * 0x3504F333 % 16 + i) * 4}]}]}
streams:
  graphics:
    - repeat:
        var: kernel
        values: [read_dram, read_esram]
        steps: [dispatch: {name: "${kernel}", kernel: "${kernel}", groups: 1024}, flush_gpu_caches]
    - dispatch: {name: copy, kernel: copy, groups: 4096}
    - flush_gpu_caches: {name: copy}
    - repeat:
        var: kernel
        values: [coalesced_hits, scattered_hits]
        steps: [dispatch: {name: "${kernel}", kernel: "${kernel}", groups: 120, threads: 256, isolate: true}]
