version: 1
name: mixbench-read-only
description: >
  Reads 32 elements a thread, of a `type` that has `bytes` bytes, and makes `steps` multiply-adds on each. Nothing is
  stored. It runs the first `groups` of the original's 4,096, on an array of the original's size.
vars: {type: float, bytes: 4, steps: 0, groups: 280}

resources:
  elements: {size: "32 * 1048576 * ${bytes}"}

kernels:
  read: {source: mixbench.cl, defines: {T: "${type}", STEPS: "${steps}"}}

streams:
  compute0:
    - dispatch: {name: read, kernel: read, groups: "${groups}", threads: 256, args: {elements: elements, seed: 0, grid: 1048576}}
