version: 1
name: latency-ladder
description: >
  One thread follows a chain of pointers, a line apart, so each load waits for the one before. The chains
  fit the L1, fit the L2, and are cold in ESRAM and in DRAM. Each bound is the sum of the latencies on the
  way, in clocks of 1.172 ns: TD 100; TCR 2 x 20 and TCC 34; then the MCD and ESRAM, or GARLIC 2 x 110 and DRAM.

resources:
  l1: {size: 8 KiB, init: (offset + 64) % 8 KiB}
  l2: {size: 64 KiB, init: (offset + 64) % 64 KiB}
  esram: {size: 64 KiB, init: (offset + 64) % 64 KiB, memory: esram}
  dram: {size: 64 KiB, init: (offset + 64) % 64 KiB}

kernels:
  l1: {code: [let: {at: 0}, loop: {count: 16384, unroll: false, code: [load: {from: l1, offset: at, as: at}]}]}
  l2: {code: [let: {at: 0}, loop: {count: 1024, code: [load: {from: l2, offset: at, as: at}]}]}
  esram: {code: [let: {at: 0}, loop: {count: 1024, code: [load: {from: esram, offset: at, as: at}]}]}
  dram: {code: [let: {at: 0}, loop: {count: 1024, code: [load: {from: dram, offset: at, as: at}]}]}

streams:
  compute0:
    - dispatch: {kernel: l2, groups: 1, threads: 1} # warms the L2
    - repeat:
        var: level
        values: [l1, l2, esram, dram]
        steps:
          - dispatch: {name: "${level}", kernel: "${level}", groups: 1, threads: 1, isolate: true}

expect:
  steps.l1.tcp.misses: 128
  steps.l1.shader.read_latency_ns.p50: {min: 117, max: 141} # 100 to 120 clocks
  steps.l2.tcp.hits: 0
  steps.l2.tcc.misses: 0
  steps.l2.shader.read_latency_ns.p50: {min: 204, max: 234} # 174 to 200 clocks
  steps.esram.esram.read_bytes: 64 KiB
  steps.esram.shader.read_latency_ns.p50: {min: 234, max: 462}
  steps.dram.shader.read_latency_ns.p50: {min: 462, max: 586} # 394 to 500 clocks
