version: 1
name: async-compute
description: >
  A small, urgent compute job arrives while the graphics queue has 100 us of work waiting. On a queue of its
  own, with a higher priority, it takes the next wave slots that come free.

platform:
  set: {qos.compute0.priority: 1}

resources:
  result: {size: 12 KiB, expect: index}

kernels:
  shade: {code: [alu: 100]}
  urgent: {code: [alu: 100, store: {to: result, offset: thread * 4, value: thread}]}

streams:
  graphics:
    - dispatch: {name: frame, kernel: shade, groups: 10240}
  compute0:
    - delay: 20 us
    - dispatch: {name: urgent, kernel: urgent, groups: 48}

expect:
  steps.frame.time_ns: {min: 100 us, max: 104 us} # 10,240 waves x 400 clocks on 48 SIMDs
  steps.urgent.time_ns: {max: 3 us}
