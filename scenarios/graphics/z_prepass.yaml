version: 1
name: z-prepass
description: >
  Four layers in random order under a costly pixel kernel. Early Z alone shades about half of them. After a pass
  that draws only depth, each pixel is shaded once.

resources:
  color: {width: 512, height: 256, memory: esram}
  depth: {width: 512, height: 256, format: d32f, memory: esram}

kernels:
  costly: {code: [alu: 400, export: {color: [pixel.z, pixel.z, pixel.z]}]}

streams:
  graphics:
    - clear: {name: alone, target: depth}
    - draw: {name: alone, target: color, depth: depth, pixel_kernel: costly, geometry: &scene {size: 16, overdraw: 4}}
    - barrier
    - clear: {name: with_prepass, target: depth}
    - draw: {name: with_prepass, depth: depth, geometry: *scene}
    - draw:
        {name: with_prepass, target: color, depth: depth, depth_test: equal, depth_write: false, pixel_kernel: costly,
         geometry: *scene}

expect: # 32,768 quads, and more along the edges. The nearest of four layers changes 1 + 1/2 + 1/3 + 1/4 times
  steps.alone.raster.shaded_quads: {min: 60000}
  steps.with_prepass.raster.shaded_quads: {min: 32768, max: 45000}
