version: 1
name: small-triangles
description: >
  A quad of 32-bit pixels is one cipher block. Small triangles leave quads partly written, so in encrypted memory
  their writes go over ONION to be merged. A large one, or plain memory, stays on GARLIC.

resources:
  plain: {width: 1024, height: 512}
  encrypted: {width: 1024, height: 512, flags: [not_graphics]}

kernels:
  scatter: # each triangle is three pixels wide, and somewhere else
    code:
      - let: {spot: hash(vertex / 3)}
      - export: {position: [(spot % 1020 + vertex % 3 / 2 * 3) * one, (spot / 1020 % 508 + vertex % 3 % 2 * 3) * one]}

streams:
  graphics:
    - draw: {name: large, target: encrypted}
    - flush_gpu_caches
    - draw: {name: small_plain, target: plain, vertex_kernel: scatter, geometry: {triangles: 20000}}
    - flush_gpu_caches
    - draw: {name: small_encrypted, target: encrypted, vertex_kernel: scatter, geometry: {triangles: 20000}}
    - flush_gpu_caches

expect:
  steps.large.onion.write_bytes: 0
  steps.large.raster.quad_efficiency: 1
  steps.small_plain.onion.write_bytes: 0
  steps.small_encrypted.raster.quad_efficiency: {max: 50%}
  steps.small_encrypted.mct.read_modify_writes: {min: 20000}
