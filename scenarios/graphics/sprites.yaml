version: 1
name: sprites
description: >
  16,384 sprites from a geometry shader, and from an instanced vertex shader. The geometry shader's vertices pass
  through the GSVS ring, and are too many for the L2, so they reach DRAM.

resources:
  color: {width: 256, height: 256, memory: esram}

kernels:
  sprite: {source: sprites.hlsl, entry: sprite_main}
  expand: {source: sprites.hlsl, entry: geometry_main}
  instanced: {source: sprites.hlsl, entry: instanced_main}
  paint: {source: sprites.hlsl, entry: pixel_main}

streams:
  graphics:
    - draw:
        name: instanced
        target: color
        vertex_kernel: instanced
        pixel_kernel: paint
        geometry: {topology: triangle_strip, count: 4, instances: 16384}
        isolate: true
    - draw:
        name: expanded
        target: color
        vertex_kernel: sprite
        geometry_kernel: expand
        pixel_kernel: paint
        geometry: {topology: point_list, count: 16384}
        isolate: true

expect:
  steps.instanced.raster.pixels: 65536
  steps.expanded.raster.pixels: 65536
  steps.instanced.shader.write_bytes: 0
  steps.expanded.shader.write_bytes: 1664 KiB # for each sprite, 8 bytes into the ESGS ring and 4 x 24 into the GSVS ring
  steps.expanded.garlic.write_bytes: {min: 1152 KiB} # all that the L2 of 512 KiB cannot hold
