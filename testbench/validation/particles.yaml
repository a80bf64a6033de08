version: 1
name: particles
description: As many blended FP16 pixels over a whole target as within one tile of 128x128, which eight colour caches hold.
platform: {preset: ps4}
resources:
  whole: {width: 1024, height: 512, format: rgba16f}
  tile: {width: 128, height: 128, format: rgba16f}
streams:
  graphics:
    - repeat: {name: whole, count: 2, steps: [draw: {target: whole, color: [1, 1, 1, 0.5], blend: alpha}]}
    - flush_gpu_caches
    - repeat: {name: tiled, count: 64, steps: [draw: {target: tile, color: [1, 1, 1, 0.5], blend: alpha}]}
