version: 1
name: perftest
description: >
  Loads that hit the L1. `entry` is typed, raw, structured, constant or textured, and `pattern` uniform, linear or
  random. `format` applies to the typed buffer and the texture, and `bytes` is the size of a buffer's view. Nothing is
  stored.
vars: {entry: typed, pattern: linear, channels: 1, format: r32f, bytes: 4096, offset: 0, groups: 94}

resources:
  elements: {size: 1025 * 16}
  image: {width: 32, height: 32, format: "${format}", tiling: 1d} # it is smaller than a macro tile
  report: {size: 1 KiB, init: 7, expect: 7}

kernels:
  loads:
    source: perftest.hlsl
    entry: "${entry}"
    defines: {PATTERN: "${pattern}", CHANNELS: "${channels}", OFFSET: "${offset}"}

streams:
  graphics:
    - dispatch:
        name: loads
        kernel: loads
        groups: "${groups}"
        args:
          typed_buffer: {resource: elements, bytes: "${bytes}", format: "${format}"}
          raw_buffer: {resource: elements, bytes: "${bytes}"}
          structured_buffer: {resource: elements, bytes: "${bytes}"}
          table: elements
          image: image
          report: report
          zero: 0
          reported: 256
