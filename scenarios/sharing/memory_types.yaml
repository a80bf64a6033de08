version: 1
name: memory-types
description: >
  Each memory type in both directions, with every flush that it needs. Both sides read first, so that their
  caches hold old bytes, and the writes end in the middle of a line.

resources:
  coherent: {size: 4000, memory: cached_coherent, init: 1, expect: 3}
  noncoherent: {size: 4000, memory: cached_noncoherent, init: 1, expect: 3}
  combined: {size: 4000, memory: write_combined, init: 1, expect: 3}

kernels:
  look:
    code:
      - load: {from: coherent, offset: thread * 4}
      - load: {from: noncoherent, offset: thread * 4}
      - load: {from: combined, offset: thread * 4}
  increment:
    code:
      - load: {from: coherent, offset: thread * 4, as: a}
      - load: {from: noncoherent, offset: thread * 4, as: b}
      - load: {from: combined, offset: thread * 4, as: c}
      - store: {to: coherent, offset: thread * 4, value: a + 1}
      - store: {to: noncoherent, offset: thread * 4, value: b + 1}
      - store: {to: combined, offset: thread * 4, value: c + 1}

streams:
  cpu0:
    - wait: warm
    - write: {resource: coherent, value: 2}
    - write: {resource: noncoherent, value: 2}
    - flush_cpu_cache: {resource: noncoherent}
    - write: {resource: combined, value: 2}
    - write_barrier
    - read: {resource: noncoherent, expect: 2}
    - signal: written
    - wait: incremented
    - flush_cpu_cache: {resource: noncoherent}
    - read: {name: coherent, resource: coherent, expect: 3}
    - read: {name: noncoherent, resource: noncoherent, expect: 3}
    - read: {name: combined, resource: combined, expect: 3}
  graphics:
    - dispatch: {kernel: look, groups: 10, threads: 100}
    - signal: warm
    - wait: written
    - flush_gpu_caches
    - dispatch: {kernel: increment, groups: 10, threads: 100}
    - flush_gpu_caches
    - signal: incremented
