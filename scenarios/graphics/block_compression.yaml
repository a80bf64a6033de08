version: 1
name: block-compression
description: >
  Four textures are sampled a texel to a pixel. BC1 stays compressed in both caches, so it moves an eighth of
  what RGBA8 does, and the filter sets the pace in place of memory.

resources:
  target: {width: 512, height: 512, memory: esram}
  rgba8: {width: 1024, height: 1024, format: rgba8}
  bc1: {width: 1024, height: 1024, format: bc1}

kernels:
  rgba8:
    code:
      - loop: {var: i, count: 4, code: [sample: {from: rgba8, uv: [pixel.u / 2 + i % 2 * 0.5, pixel.v / 2 + i / 2 * 0.5]}]}
  bc1:
    code:
      - loop: {var: i, count: 4, code: [sample: {from: bc1, uv: [pixel.u / 2 + i % 2 * 0.5, pixel.v / 2 + i / 2 * 0.5]}]}

streams:
  graphics:
    - draw: {name: rgba8, target: target, pixel_kernel: rgba8, isolate: true}
    - draw: {name: bc1, target: target, pixel_kernel: bc1, isolate: true}

expect:
  steps.rgba8.garlic.read_bytes: {min: 4 MiB, max: 5 MiB}
  steps.bc1.garlic.read_bytes: {min: 512 KiB, max: 640 KiB}
  steps.bc1.time_ns: {min: 25.6 us} # 1,048,576 fetches at four a clock in each of twelve CUs
