version: 1
name: fill
description: A shader of one colour fills 32-bit pixels in DRAM, and blends over FP16 pixels in ESRAM.
vars: {height: 544}

resources:
  narrow: {width: 960, height: "${height}", format: rgba8}
  wide: {width: 960, height: "${height}", format: rgba16f, memory: esram}

kernels:
  cover: {source: screen.hlsl, entry: cover}
  paint: {source: screen.hlsl, entry: paint}

streams:
  graphics:
    - draw: {name: fill, target: narrow, vertex_kernel: cover, pixel_kernel: paint, args: {color: [1, 1, 1, 1]}}
    - flush_gpu_caches
    - draw: {target: wide, vertex_kernel: cover, pixel_kernel: paint, args: {color: [1, 1, 1, 1]}}
    - flush_gpu_caches
    - draw: {name: blend, target: wide, vertex_kernel: cover, pixel_kernel: paint, blend: alpha, args: {color: [0, 0, 1, 0.5]}}
