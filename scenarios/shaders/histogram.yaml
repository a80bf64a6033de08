version: 1
name: histogram
description: >
  Counts 65,536 values into 64 bins twice: with an atomic in the L2 for each value, and in each group's LDS
  with one merge at the end. Every value comes equally often, so each bin must end at 1,024.

resources:
  values: {size: 256 KiB, init: index * 37 % 64}
  bins_l2: {size: 256, expect: 1024}
  bins_lds: {size: 256, expect: 1024}

kernels:
  in_l2:
    code:
      - loop:
          var: i
          count: 16
          code:
            - load: {from: values, offset: (i * 4096 + thread) * 4, as: value}
            - atomic: {to: bins_l2, offset: value * 4}
  in_lds:
    lds: 256
    code:
      - loop:
          var: i
          count: 16
          code:
            - load: {from: values, offset: (i * 4096 + thread) * 4, as: value}
            - lds: {op: add, offset: value * 4}
      - barrier
      - if:
          condition: local < 64
          then:
            - lds: {op: load, offset: local * 4, as: count}
            - atomic: {to: bins_lds, offset: local * 4, value: count}

streams:
  compute0:
    - dispatch: {name: l2, kernel: in_l2, groups: 16, threads: 256}
    - flush_gpu_caches
    - dispatch: {name: lds, kernel: in_lds, groups: 16, threads: 256}

expect:
  steps.l2.tcc.atomics: 65536
  steps.lds.tcc.atomics: 1024
