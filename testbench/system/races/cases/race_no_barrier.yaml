version: 1
name: race-no-barrier
vars: {lead: 2000} # the consumer's arithmetic before its load
resources:
  middle: {size: 4 KiB, init: 1}
  result: {size: 4 KiB, expect: 2}
kernels:
  produce: {code: [alu: 200, store: {to: middle, offset: thread * 4, value: 2}]}
  consume:
    code:
      - alu: ${lead}
      - load: {from: middle, offset: thread * 4, as: word}
      - store: {to: result, offset: thread * 4, value: word}
streams:
  compute0:
    - dispatch: {name: produce, kernel: produce, groups: 16}
    - dispatch: {name: consume, kernel: consume, groups: 16}
