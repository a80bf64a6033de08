# Both hidden draws shade nothing. A discard only defers the depth write: it cannot make a hidden pixel
# visible, so Hi-Z still rejects (the GPU architecture paper, Profondeur et stencil).
version: 1
name: discard-kills-hiz
resources:
  color: {width: 512, height: 512, memory: esram}
  depth: {width: 512, height: 512, format: d32f, memory: esram}
kernels:
  plain: {code: [alu: 200, export: {color: [1, 0, 0]}]}
  cutout: {code: [alu: 200, discard: pixel.x < 0, export: {color: [1, 0, 0]}]} # never true
streams:
  graphics:
    - clear: {target: depth}
    - draw: {depth: depth, geometry: {fullscreen: {z: 0.1}}} # the wall in front
    - draw: {name: plain, isolate: true, target: color, depth: depth, pixel_kernel: plain, geometry: {fullscreen: {z: 0.9}}}
    - draw: {name: cutout, isolate: true, target: color, depth: depth, pixel_kernel: cutout, geometry: {fullscreen: {z: 0.9}}}
expect:
  steps.plain.raster.shaded_quads: 0
  steps.cutout.raster.shaded_quads: 0
