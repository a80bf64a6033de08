version: 1
name: tone-map
description: >
  What Microsoft's AdvancedESRAM sample labels "Tonemap" is its frame's time less the timers of three other passes. By the
  sample's source, that leaves the frame's two clears, one flush of the render back ends, a compute shader that draws a
  chart over 80 % by 15 % of the picture, and the tone mapping from ESRAM into the back buffer, with their barriers.
vars: {height: 1080}

resources:
  # The sample clears the very picture that it later maps. The passes between are not timed here, so these are two.
  depth: {width: 1920, height: "${height}", format: d32f, memory: esram}
  cleared: {width: 1920, height: "${height}", format: r11g11b10f, memory: esram}
  scene: {width: 1920, height: "${height}", format: r11g11b10f, memory: esram}
  back_buffer: {width: 1920, height: "${height}", format: rgba8, tiling: display}

kernels:
  chart: {source: tone_map.hlsl, entry: chart}
  cover: {source: tone_map.hlsl, entry: cover}
  tone_map: {source: tone_map.hlsl, entry: tone_map}

streams:
  graphics:
    - clear: {name: clears, target: cleared}
    - clear: {name: clears, target: depth}
    - flush_gpu_caches: {name: clears}
    - dispatch:
        name: chart
        kernel: chart
        groups: [192, "(${height} * 15 / 100 + 7) / 8"]
        args:
          canvas: scene
          origin: [192, "${height} * 68 / 100"]
          extent: [1536, "${height} * 15 / 100"]
          frame_ms: 7.746
          pages: 512
          # Colour, depth, two for the outline and two for the bloom, with the times of the sample's screenshot.
          lifetimes: [[0, 7.746], [0, 5.45], [3.5, 5.45], [3.5, 5.45], [5.45, 7.45], [5.45, 7.45]]
          range_counts: [1, 1, 1, 1, 1, 1]
          ranges: [[128, 256], [0, 128], [256, 384], [384, 512], [0, 128], [256, 384],
                   [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0],
                   [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]
          tints: [[0, 1, 0, 1], [1, 0, 1, 1], [1, 0.5, 0, 1], [0, 1, 1, 1], [1, 0, 0, 1], [0, 0, 1, 1]]
    - barrier: {name: chart}
    - draw:
        name: tone_map
        target: back_buffer
        vertex_kernel: cover
        pixel_kernel: tone_map
        args: {scene: scene, nearest: {filter: point, address: clamp}, exposure: 1}
    - barrier: {name: tone_map}
