version: 1
name: partly-resident
description: >
  Two of a buffer's four pages are not mapped, as in a tiled resource. A read there gives zero and a status,
  on which the shader falls back to a default.

resources:
  tiles: {size: 256 KiB, unmapped: [1-2], init: index + 1}
  seen: {size: 256 KiB, expect: "offset / 64 KiB % 3 == 0 ? index + 1 : 7"}

kernels:
  fetch:
    code:
      - load: {from: tiles, offset: thread * 4, as: texel, mapped: is_resident}
      - store: {to: seen, offset: thread * 4, value: "is_resident ? texel : texel + 7"}

streams:
  compute0:
    - dispatch: {kernel: fetch, groups: 1024}

expect:
  shader.unmapped: 32768
