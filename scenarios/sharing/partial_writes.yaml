version: 1
name: partial-writes
description: >
  A shader writes a little of each line. In encrypted pages, a write that leaves a 16-byte block partly written
  goes over ONION, and the MCT reads the block from DRAM to merge it.

resources:
  plain: {size: 2 MiB}
  encrypted: {size: 2 MiB, flags: [not_graphics]}

kernels:
  plain_words: {code: [store: {to: plain, offset: thread * 64, size: 4, value: thread}]}
  encrypted_words: {code: [store: {to: encrypted, offset: thread * 64, size: 4, value: thread}]}
  encrypted_blocks: {code: [store: {to: encrypted, offset: thread * 64, size: 16, value: thread}]}

streams:
  compute0:
    - repeat:
        var: kind
        values: [plain_words, encrypted_words, encrypted_blocks]
        steps:
          - dispatch: {name: "${kind}", kernel: "${kind}", groups: 512}
          - flush_gpu_caches: {name: "${kind}"}

expect:
  steps.plain_words.onion.write_bytes: 0
  steps.encrypted_words.garlic.write_bytes: 0
  steps.encrypted_words.onion.write_bytes: 1 MiB # a chunk of 32 bytes for each of 32,768 lines
  steps.encrypted_words.mct.read_modify_writes: 32768
  steps.encrypted_blocks.onion.write_bytes: 0
