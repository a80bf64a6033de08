# Depth stays compressed, and stencil rejects whole tiles. The GPU architecture paper (Sortie; Profondeur et
# stencil) stores them apart, gives stencil its own Hi-Z, and blames only stencil written by a shader.
version: 1
name: stencil-kills-compression
resources:
  color: {width: 512, height: 512}
  depth: {width: 512, height: 512, format: d24s8}
streams:
  graphics:
    - clear: {target: depth, stencil: 0}
    - draw: {name: plain, isolate: true, depth: depth, geometry: {fullscreen: {z: 0.9}}}
    - draw:
        {name: tagged, isolate: true, depth: depth, geometry: {fullscreen: {z: 0.5}},
         stencil: {test: always, reference: 1, pass: replace}}
    - draw: # every pixel fails the stencil test
        {name: masked, isolate: true, target: color, depth: depth, depth_test: always, depth_write: false,
         stencil: {test: equal, reference: 2}}
expect:
  steps.plain.db.expanded_tiles: 0
  steps.tagged.db.expanded_tiles: 0
  steps.masked.db.failed_quads: 0 # whole tiles are rejected first
