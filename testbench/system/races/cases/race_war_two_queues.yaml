version: 1
name: race-war-two-queues
vars: {gap: 20 us}
resources:
  shared: {size: 4 KiB, init: 1}
  result: {size: 4 KiB, expect: 1}
kernels:
  read_old:
    code:
      - load: {from: shared, offset: thread * 4, as: word}
      - store: {to: result, offset: thread * 4, value: word}
  write_new: {code: [store: {to: shared, offset: thread * 4, value: 2}]}
streams:
  graphics:
    - delay: 5 us
    - dispatch: {name: reader, kernel: read_old, groups: 16}
  compute0:
    - delay: ${gap}
    - dispatch: {name: writer, kernel: write_new, groups: 16}
