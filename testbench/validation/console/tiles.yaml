version: 1
name: tiles
description: As many blended FP16 pixels over a whole target as within one tile of 128x128, which eight colour caches hold.
platform: {preset: ps4}

resources:
  whole: {width: 1024, height: 512, format: rgba16f}
  tile: {width: 128, height: 128, format: rgba16f}

kernels:
  cover: {source: screen.hlsl, entry: cover}
  paint: {source: screen.hlsl, entry: paint}

streams:
  graphics:
    - draw: {name: whole, target: whole, vertex_kernel: cover, pixel_kernel: paint, blend: alpha, geometry: {instances: 2},
        args: {color: [1, 1, 1, 0.5]}}
    - flush_gpu_caches
    - draw: {name: tiled, target: tile, vertex_kernel: cover, pixel_kernel: paint, blend: alpha, geometry: {instances: 64},
        args: {color: [1, 1, 1, 0.5]}}
