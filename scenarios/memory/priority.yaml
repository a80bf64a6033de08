version: 1
name: priority
description: The audio processor reads a line at a time while the GPU floods DRAM. Priority keeps it prompt.

platform:
  set: {qos.audio.priority: 1}   # try --set qos.audio.priority=0

resources:
  textures: {size: 64 MiB}
  samples: {size: 1 MiB, memory: cached_coherent}

streams:
  gen0:
    - traffic: {resource: textures, pattern: random, background: true}
  audio:
    - traffic: {resource: samples, pattern: random, bytes: 64 KiB, outstanding: 1}

expect:
  # A full queue of 32 reads takes 285 ns when DRAM opens four rows in 38 clocks.
  agents.audio.read_latency_ns.p50: {max: 285}
