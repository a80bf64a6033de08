version: 1
name: race-lds-no-barrier-fixed
vars: {lead: 200} # arithmetic between the store and the load
resources:
  result: {size: 512, expect: (index + 64) % 128 + 1}
kernels:
  exchange:
    lds: 512
    code:
      - if: {condition: local >= 64, then: [alu: 50]}
      - lds: {op: store, offset: local * 4, value: local + 1}
      - barrier
      - alu: ${lead}
      - lds: {op: load, offset: (local + 64) % 128 * 4, as: word} # the other wave's
      - store: {to: result, offset: thread * 4, value: word}
streams:
  compute0:
    - dispatch: {name: exchange, kernel: exchange, groups: 1, threads: 128}
