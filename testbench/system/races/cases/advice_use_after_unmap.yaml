version: 1
name: advice-use-after-unmap
resources:
  scratch: {size: 4 KiB, memory: esram, transient: true}
  result: {size: 4 KiB}
kernels:
  produce: {code: [store: {to: scratch, offset: thread * 4, value: 2}]}
  consume:
    code:
      - load: {from: scratch, offset: thread * 4, as: word}
      - store: {to: result, offset: thread * 4, value: word}
streams:
  graphics:
    - map_esram: {resource: scratch}
    - dispatch: {name: produce, kernel: produce, groups: 16}
    - flush_gpu_caches: {resource: scratch}
    - unmap_esram: {resource: scratch}
    - dispatch: {name: consume, kernel: consume, groups: 16} # belongs before the unmap
