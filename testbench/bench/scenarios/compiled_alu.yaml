version: 1
description: A compiled kernel that is bound by its floating-point and integer instructions.
vars: {groups: 8192}
resources:
  result: {size: "${groups} * 64 * 4"}
kernels:
  iterate: {source: compiled_alu.cl}
streams:
  compute0: [dispatch: {kernel: iterate, groups: "${groups}", threads: 64, args: {result: result}}]
