version: 1
name: fill-rate
description: >
  Fill rate by format and memory. The render back ends write 13.65 Gpixel/s, which at 32 bits either memory can
  take. Wider pixels, and blending, run into the memory.

vars: {width: 960, height: 544}

resources:
  rgba8_dram: {width: "${width}", height: "${height}", format: rgba8}
  rgba8_esram: {width: "${width}", height: "${height}", format: rgba8, memory: esram}
  rgba16f_dram: {width: "${width}", height: "${height}", format: rgba16f}
  rgba16f_esram: {width: "${width}", height: "${height}", format: rgba16f, memory: esram}
  rgba32f_esram: {width: "${width}", height: "${height}", format: rgba32f, memory: esram}

streams:
  graphics:
    - repeat:
        var: target
        values: [rgba8_dram, rgba8_esram, rgba16f_dram, rgba16f_esram, rgba32f_esram]
        steps:
          - draw: {name: "${target}", target: "${target}"}
          - flush_gpu_caches
          - draw: {name: "${target}_blended", target: "${target}", color: [0, 0, 1, 0.5], blend: alpha}
          - flush_gpu_caches

expect:
  steps.rgba8_esram.raster.gpixel_per_s: {min: 12.28, max: 13.65}
  steps.rgba16f_dram.raster.gpixel_per_s: {max: 8.54} # DRAM's peak over 8 bytes
  steps.rgba16f_esram_blended.esram.gb_per_s: {min: 133, max: 150} # the best that was measured on the console
