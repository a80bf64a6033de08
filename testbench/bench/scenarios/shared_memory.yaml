version: 1
description: The CPU and the GPU write for each other, so that hazard detection has a record for every line that moves.
vars: {mebibytes: 4}
resources:
  input: {size: "${mebibytes} * 1 MiB", memory: cached_noncoherent}
  output: {size: "${mebibytes} * 1 MiB", memory: cached_coherent}
kernels:
  copy:
    code:
      - load: {from: input, offset: thread * 16, size: 16, as: v}
      - store: {to: output, offset: thread * 16, size: 16, value: v}
streams:
  cpu0:
    - repeat:
        count: 2
        steps:
          - write: {resource: input, value: 1}
          - flush_cpu_cache: {resource: input}
          - submit: {steps: [dispatch: {kernel: copy, groups: "${mebibytes} * 1024"}, flush_gpu_caches, signal: done]}
          - wait: done
          - read: {resource: output, expect: 1}
