version: 1
name: showcase
description: The same reads from each kind of memory, then an ESRAM stream that coherent writes hold back.

resources:
  textures: {size: 8 MiB}
  shared: {size: 4 MiB, memory: cached_coherent}
  target: {size: 8 MiB, memory: esram}

streams:
  gen0:
    - traffic: {name: garlic, resource: textures}
    - traffic: {name: garlic_random, resource: textures, pattern: random, bytes: 2 MiB}
    - traffic: {name: onion, resource: shared}
    - traffic: {name: esram, resource: target}
    - signal: go
    - traffic: {name: esram_held_back, resource: target, bytes: 2 MiB}
  gen1:
    - wait: go
    - traffic: {resource: shared, op: write, background: true}

expect:
  steps.garlic.garlic.gb_per_s: {min: 60, max: 66}
  steps.onion.onion.gb_per_s: {min: 20, max: 24}
  steps.esram.esram.gb_per_s: {min: 98, max: 109.2}
