version: 1
name: tessellation
description: >
  The same 64 patches at two factors. Both draws cover each pixel once, but triangles of two pixels
  fill only a part of their quads, so the fine draw shades many more.

resources:
  color: {width: 256, height: 256, memory: esram}

kernels:
  corners: {source: tessellation.hlsl, entry: vertex_main}
  hull: {source: tessellation.hlsl, entry: hull_main}
  waves: {source: tessellation.hlsl, entry: domain_main}
  grey: {source: tessellation.hlsl, entry: pixel_main}

streams:
  graphics:
    - draw:
        name: coarse
        target: color
        vertex_kernel: corners
        hull_kernel: hull
        domain_kernel: waves
        pixel_kernel: grey
        geometry: {count: 256, control_points: 4}
        args: {factor: 2, patches_across: 8}
        isolate: true
    - draw:
        name: fine
        target: color
        vertex_kernel: corners
        hull_kernel: hull
        domain_kernel: waves
        pixel_kernel: grey
        geometry: {count: 256, control_points: 4}
        args: {factor: 16, patches_across: 8}
        isolate: true

expect:
  steps.coarse.raster.tessellated_primitives: 512 # 64 patches of 2 x 2 x 2
  steps.fine.raster.tessellated_primitives: 32768
  steps.coarse.raster.pixels: 65536
  steps.fine.raster.pixels: 65536
  steps.coarse.raster.quad_efficiency: {min: 85%}
  steps.fine.raster.quad_efficiency: 50%
