version: 1
name: race-esram-alias-in-order
resources:
  heap: {size: 64 KiB, memory: esram}
  shadow: {size: 4 KiB, in: heap, offset: 0}
  bloom: {size: 4 KiB, in: heap, offset: 0} # the same ESRAM bytes
  result: {size: 4 KiB, expect: 1}
kernels:
  write_shadow: {code: [store: {to: shadow, offset: thread * 4, value: 1}]}
  write_bloom: {code: [store: {to: bloom, offset: thread * 4, value: 2}]}
  read_shadow:
    code:
      - load: {from: shadow, offset: thread * 4, as: word}
      - store: {to: result, offset: thread * 4, value: word}
streams:
  graphics:
    - dispatch: {name: write_shadow, kernel: write_shadow, groups: 16}
    - barrier
    - dispatch: {name: write_bloom, kernel: write_bloom, groups: 16}
    - barrier
    - dispatch: {name: read_shadow, kernel: read_shadow, groups: 16}
