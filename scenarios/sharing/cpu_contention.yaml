version: 1
name: cpu-contention
description: >
  The cores draw 12 GB/s. That comes out of the MCT's 30 GB/s of coherent traffic, which ONION shares, and
  out of DRAM, which GARLIC shares. The ranges are those that are typical on the console.

resources:
  coherent: {size: 4 MiB, memory: cached_coherent}
  plain: {size: 8 MiB}
  heap: {size: 64 MiB, memory: cached_coherent}

streams:
  gen0:
    - traffic: {name: onion_reads, resource: coherent}
    - traffic: {name: onion_writes, resource: coherent, op: write}
    - traffic: {name: garlic_reads, resource: plain}
  cpu0: [traffic: {resource: heap, offset: 0 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu1: [traffic: {resource: heap, offset: 8 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu2: [traffic: {resource: heap, offset: 16 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu3: [traffic: {resource: heap, offset: 24 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu4: [traffic: {resource: heap, offset: 32 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu5: [traffic: {resource: heap, offset: 40 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu6: [traffic: {resource: heap, offset: 48 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]
  cpu7: [traffic: {resource: heap, offset: 56 MiB, range: 8 MiB, rate: 1.5 GB/s, background: true}]

expect:
  cpu_link.gb_per_s: {min: 11.5, max: 12}
  steps.onion_reads.onion.gb_per_s: {min: 15, max: 20}
  steps.onion_writes.onion.gb_per_s: {min: 10, max: 15}
  steps.garlic_reads.garlic.gb_per_s: {max: 56.3} # DRAM's peak, less the CPU's share
