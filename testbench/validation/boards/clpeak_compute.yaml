version: 1
name: clpeak-compute
description: >
  Each thread makes 2,048 dependent multiply-adds of `type`, which has `bytes` bytes. The time does not depend on the
  data, so the chain starts from -1, which gives the known result 0.
vars: {type: float, bytes: 4, groups: 120}

resources:
  results: {size: "${groups} * 256 * ${bytes}", init: 1, expect: 0}

kernels:
  compute: {source: clpeak_compute.cl, defines: {T: "${type}"}}

streams:
  compute0:
    - dispatch: {name: compute, kernel: compute, groups: "${groups}", threads: 256, args: {results: results, first: -1}}
