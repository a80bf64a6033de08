version: 1
name: particles
description: >
  The architects do not say which real code gave ESRAM's rate. This is a game's pass that loads ESRAM most: textured
  squares of 85 pixels, as in the deferred frame, blended at random places over a 1080p FP16 target.
vars: {count: 256}

resources:
  lit: {width: 1920, height: 1080, format: rgba16f, memory: esram, compression: false}
  places: {size: "${count} * 4", init: random}
  puff:
    {width: 64, height: 64, format: rgba8,
     init: {color: [1, 0.95, 0.9, "max(0, 900 - (x - 32) * (x - 32) - (y - 32) * (y - 32)) * 4"]}}

kernels:
  place: {source: particles.hlsl, entry: place}
  shade: {source: particles.hlsl, entry: shade}

streams:
  graphics:
    - draw:
        name: particles
        target: lit
        vertex_kernel: place
        pixel_kernel: shade
        blend: alpha
        geometry: {topology: triangle_strip, count: 4, instances: "${count}"}
        attributes: {PLACE: {from: places, format: rg16, step_rate: 1}}
        args: {extent: [85 / 1920, 85 / 1080], puff: puff, filtering: {filter: linear, address: clamp}}
    - flush_gpu_caches: {name: particles, resource: lit}
