version: 1
name: inherited-esram
resources:
  shadow: {size: 4 KiB, memory: esram, transient: true}
  bloom: {size: 4 KiB, memory: esram, transient: true}
  result: {size: 4 KiB}
kernels:
  write_shadow: {code: [store: {to: shadow, offset: thread * 4, value: 1}]}
  read_bloom:
    code:
      - load: {from: bloom, offset: thread * 4, as: word}
      - store: {to: result, offset: thread * 4, value: word}
streams:
  graphics:
    - map_esram: {resource: shadow}
    - dispatch: {kernel: write_shadow, groups: 16}
    - flush_gpu_caches: {resource: shadow}
    - unmap_esram: {resource: shadow}
    - map_esram: {resource: bloom}
    - dispatch: {kernel: read_bloom, groups: 16}
