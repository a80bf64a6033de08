version: 1
description: Again and again, a kernel writes a buffer and a DMA engine copies it, with signals between them.
vars: {rounds: 2000}
resources: {data: {size: 1 KiB}, copy: {size: 1 KiB}}
kernels:
  fill: {code: [store: {to: data, offset: thread * 8, value: 1}]}
streams:
  compute0:
    - repeat: {count: "${rounds}", steps: [dispatch: {kernel: fill, groups: 2}, flush_gpu_caches, signal: full, wait: empty]}
  dma1:
    - repeat: {count: "${rounds}", steps: [wait: full, copy: {from: data, to: copy}, signal: empty]}
