version: 1
name: babelstream-variant
description: >
  A variant of BabelStream, which does not follow its run rules: one run, on arrays of `mib` MiB. The gaps put them as
  far apart as the original's, which have 400 MiB.
vars: {mib: 8}

resources:
  a: {size: "${mib} * 1048576", init: {double: index}, expect: {double: 15 * index}}
  after_a: {size: "(400 - ${mib}) * 1048576"}
  b: {size: "${mib} * 1048576", expect: {double: 3 * index}}
  after_b: {size: "(400 - ${mib}) * 1048576"}
  c: {size: "${mib} * 1048576", expect: {double: 4 * index}}

kernels:
  copy: {source: babelstream.cl, entry: copy}
  mul: {source: babelstream.cl, entry: mul}
  add: {source: babelstream.cl, entry: add}
  triad: {source: babelstream.cl, entry: triad}

streams:
  compute0:
    # In the original, `copy` finds the L2 full of the previous run's writes.
    - dispatch: {kernel: mul, groups: 1024, threads: 256, args: {b: b, c: c}}
    - barrier
    - dispatch: {name: copy, kernel: copy, groups: "${mib} * 512", threads: 256, args: {a: a, c: c}}
    - barrier
    - dispatch: {name: mul, kernel: mul, groups: "${mib} * 512", threads: 256, args: {b: b, c: c}}
    - barrier
    - dispatch: {name: add, kernel: add, groups: "${mib} * 512", threads: 256, args: {a: a, b: b, c: c}}
    - barrier
    - dispatch: {name: triad, kernel: triad, groups: "${mib} * 512", threads: 256, args: {a: a, b: b, c: c}}
