version: 1
name: race-cpu-reads-early-fixed
vars: {gap: 50 us}
resources:
  result: {size: 4 KiB, memory: cached_coherent, init: 1}
kernels:
  produce: {code: [alu: 500, store: {to: result, offset: thread * 4, value: 2}]}
streams:
  compute0:
    - dispatch: {name: produce, kernel: produce, groups: 16}
    - flush_gpu_caches: {resource: result}
    - signal: done
  cpu0:
    - delay: ${gap}
    - wait: done
    - read: {name: readback, resource: result, expect: 2}
