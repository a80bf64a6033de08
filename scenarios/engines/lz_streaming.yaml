version: 1
name: lz-streaming
description: >
  Engine 3 packs a level's data and unpacks it into ESRAM, at a small fraction of the rate of a plain copy. What
  it saves is the disk's time: only the packed bytes have to be read from there.

resources:
  level: {size: 1 MiB, init: hash(index / 8) % 16}
  packed: {size: 1 MiB}
  unpacked: {size: 1 MiB, memory: esram, expect: hash(index / 8) % 16}
  copied: {size: 1 MiB, memory: esram, expect: hash(index / 8) % 16}

streams:
  dma3:
    - lz_encode: {name: encode, from: level, to: packed}
    - lz_decode: {name: decode, from: packed, to: unpacked}
    - copy: {name: copy, from: level, to: copied}

expect:
  steps.encode.dma.write_bytes: {max: 128 KiB}
  steps.decode.time_ns: {min: 5.32 ms, max: 5.4 ms} # at 197 MB/s
  steps.copy.esram.gb_per_s: {min: 24, max: 27.3}
