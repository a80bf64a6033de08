version: 1
description: Many draws of a few pixels each, into 1080p targets.
resources:
  color: {width: 1920, height: 1080}
  depth: {width: 1920, height: 1080, format: d32f}
streams:
  graphics:
    - repeat:
        count: 2000
        steps:
          - draw: {target: color, depth: depth, depth_test: greater_equal, geometry: {triangles: 20, size: 8}}
