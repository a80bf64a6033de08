version: 1
name: clpeak-bandwidth
description: >
  Reads `mib` MiB once, in vectors of `width` floats, 16 to a thread. With `grid: 0` a group reads one contiguous block.
  With `grid: 1` a thread's loads are a sixteenth of the input apart.
vars: {width: 1, grid: 0, mib: 16}

resources:
  input: {size: "${mib} * 1048576", init: {float: index}}
  sums:
    size: "${mib} * 1048576 / 16 / ${width}"
    expect: # the count of a thread's floats, times the mean of their indices
      float: >
        16 * ${width} * ((${width} - 1) / 2 + ${width} *
        (${grid} ? index + 7.5 * ${mib} * 16384 / ${width} : (index >> 8) * 4096 + index % 256 + 7.5 * 256))
      tolerance: 0.0001%

kernels:
  bandwidth: {source: clpeak_bandwidth.cl, defines: {WIDTH: "${width}", GRID: "${grid}"}}

streams:
  compute0:
    - dispatch: {name: read, kernel: bandwidth, groups: "${mib} * 64 / ${width}", threads: 256, args: {input: input, sums: sums}}
