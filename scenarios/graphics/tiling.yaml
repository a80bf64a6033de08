version: 1
name: tiling
description: >
  The same opaque draw into each tiling. Only under 2D tiling do a render back end's pixels lie in its own
  channel; otherwise three in four go through the hub.

vars: {width: 960, height: 544, format: rgba8}

resources:
  2d: {width: "${width}", height: "${height}", format: "${format}", tiling: 2d, expect: {color: [0.2, 0.4, 0.8]}}
  1d: {width: "${width}", height: "${height}", format: "${format}", tiling: 1d, expect: {color: [0.2, 0.4, 0.8]}}
  linear: {width: "${width}", height: "${height}", format: "${format}", tiling: linear, expect: {color: [0.2, 0.4, 0.8]}}
  display: {width: "${width}", height: "${height}", format: "${format}", tiling: display, expect: {color: [0.2, 0.4, 0.8]}}

streams:
  graphics:
    - repeat:
        var: tiling
        values: [2d, 1d, linear, display]
        steps:
          - draw: {name: "${tiling}", target: "${tiling}", color: [0.2, 0.4, 0.8]}
          - flush_gpu_caches

expect:
  steps.2d.hub.write_bytes: 0
  steps.1d.rb.hub_share: {min: 70%, max: 80%}
  steps.linear.rb.hub_share: {min: 70%, max: 80%}
  steps.display.rb.hub_share: {min: 70%, max: 80%}
