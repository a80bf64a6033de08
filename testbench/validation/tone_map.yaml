version: 1
name: tone-map
description: The last pass of Microsoft's AdvancedESRAM sample reads a 1080p target in ESRAM, and writes the back buffer.
resources:
  scene: {width: 1920, height: 1080, format: r11g11b10f, memory: esram}
  back_buffer: {width: 1920, height: 1080, format: rgba8, tiling: display}
kernels:
  tone_map: {code: [sample: {from: scene}, wait: loads, alu: 20, export: {color: [1, 1, 1]}]}
streams:
  graphics:
    - draw: {target: back_buffer, pixel_kernel: tone_map}
    - flush_gpu_caches: {resource: back_buffer}
