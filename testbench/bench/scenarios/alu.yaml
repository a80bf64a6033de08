version: 1
description: A loop of vector and scalar instructions in the kernel language, without memory accesses.
vars: {groups: 4096}
kernels:
  arithmetic:
    code:
      - loop: {var: i, count: 128, unroll: false, code: [alu: 8, scalar: 1, alu: {count: 1, rate: transcendental}]}
streams:
  compute0: [dispatch: {kernel: arithmetic, groups: "${groups}"}]
