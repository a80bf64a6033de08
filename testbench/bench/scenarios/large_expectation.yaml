version: 1
description: Fills a large resource, and checks it at the end.
resources:
  data: {size: 4 GiB, init: index, expect: index}
streams:
  gen0: [traffic: {resource: data, bytes: 1 MiB, via: l2}]
