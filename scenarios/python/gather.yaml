version: 1
name: gather
description: Each of 16,384 threads looks up one float in a table. study.py gives it indices from NumPy.

vars: {memory: write_combined}

resources:
  indices: {size: 16384 * 4, init: index}
  table: {size: 4 MiB, memory: "${memory}"}
  found: {size: 16384 * 4}

kernels:
  gather: {source: gather.hlsl}

streams:
  compute0:
    - dispatch: {name: gather, kernel: gather, groups: 256, args: {indices: indices, table: table, found: found}}

expect:
  shader.write_bytes: 64 KiB
