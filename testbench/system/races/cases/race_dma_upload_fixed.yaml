version: 1
name: race-dma-upload-fixed
vars: {gap: 50 us}
resources:
  staging: {width: 64, height: 64, tiling: linear, init: {color: [1, 1, 1, 1]}}
  texture: {width: 64, height: 64}
  result: {size: 16 KiB, expect: 65536}
kernels:
  use:
    code:
      - load: {from: texture, at: [thread % 64, thread / 64], as: texel}
      - store: {to: result, offset: thread * 4, value: texel.x}
streams:
  dma1:
    - delay: 10 us
    - copy: {name: upload, from: staging, to: texture}
    - signal: uploaded
  compute0:
    - delay: ${gap}
    - wait: uploaded
    - flush_gpu_caches: {resource: texture}
    - dispatch: {name: use, kernel: use, groups: 64}
