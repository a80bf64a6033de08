version: 1
description: Each thread adds to one word of 64 MiB, far from its neighbours' words.
vars: {groups: 1024}
resources:
  data: {size: 64 MiB}
kernels:
  scatter:
    code:
      - load: {from: data, offset: thread * 2654435761 % 1048576 * 64, as: v}
      - store: {to: data, offset: thread * 2654435761 % 1048576 * 64, value: v + 1}
streams:
  compute0: [dispatch: {kernel: scatter, groups: "${groups}"}]
