version: 1
description: A kernel reads each line of a buffer once. Unless `fill` is set, the data takes no host memory.
vars: {mebibytes: 32, fill: 0}
resources:
  input: {size: "${mebibytes} * 1 MiB", init: "${fill}"}
kernels:
  stream:
    code:
      - loop: {var: i, count: 4, code: [load: {from: input, offset: (i * groups * 64 + thread) * 16, size: 16}]}
streams:
  compute0: [dispatch: {kernel: stream, groups: "${mebibytes} * 256"}]
