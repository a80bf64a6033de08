version: 1
name: babelstream-variant
description: >
  A variant of BabelStream, which does not follow its run rules: one run, on the first `mib` MiB of each array. The
  gaps put the arrays as far apart as the original's, which have 400 MiB.
vars: {mib: 8}

resources:
  a: {size: 16 MiB, init: {double: index}, expect: {double: "index < ${mib} * 131072 ? 15 * index : index"}}
  rest_of_a: {size: 384 MiB}
  b: {size: 16 MiB, expect: {double: "index < ${mib} * 131072 ? 3 * index : 0"}}
  rest_of_b: {size: 384 MiB}
  c: {size: 16 MiB, expect: {double: "index < ${mib} * 131072 ? 4 * index : 0"}}

kernels:
  copy: {source: babelstream.cl, entry: copy}
  mul: {source: babelstream.cl, entry: mul}
  add: {source: babelstream.cl, entry: add}
  triad: {source: babelstream.cl, entry: triad}

streams:
  compute0:
    - dispatch: {name: copy, kernel: copy, groups: "${mib} * 512", threads: 256, args: {a: a, c: c}}
    - barrier
    - dispatch: {name: mul, kernel: mul, groups: "${mib} * 512", threads: 256, args: {b: b, c: c}}
    - barrier
    - dispatch: {name: add, kernel: add, groups: "${mib} * 512", threads: 256, args: {a: a, b: b, c: c}}
    - barrier
    - dispatch: {name: triad, kernel: triad, groups: "${mib} * 512", threads: 256, args: {a: a, b: b, c: c}}
