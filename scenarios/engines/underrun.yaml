version: 1
name: underrun
description: >
  The display scans out a plane of 64-bit pixels while the CPU and the GPU load DRAM. At the same priority as
  they have, its line buffer runs dry. Run it again with --set qos.display.priority=1, and no row is late.

platform:
  set: {display.height: 54, display.blank_lines: 2, display.refresh_rate: 1205 Hz} # a twentieth of 1080p60's rows

resources:
  screen: {width: 1920, height: 54, format: rgba16f, tiling: display}
  work: {size: 16 MiB}
  heap: {size: 8 MiB, memory: cached_coherent}

kernels:
  scatter:
    code:
      - load: {from: work, offset: hash(thread) % 262144 * 64}
      - store: {to: work, offset: thread * 2654435761 % 262144 * 64 + 16, size: 16} # each thread has a line of its own

streams:
  display: [flip: {resource: screen}, scan_out]
  compute0: [dispatch: {kernel: scatter, groups: 4096, background: true}]
  cpu0: [traffic: {resource: heap, range: 2 MiB, op: mixed, background: true}]
  cpu1: [traffic: {resource: heap, offset: 2 MiB, range: 2 MiB, op: mixed, pattern: random, background: true}]
  cpu4: [traffic: {resource: heap, offset: 4 MiB, range: 2 MiB, op: mixed, background: true}]
  cpu5: [traffic: {resource: heap, offset: 6 MiB, op: mixed, pattern: random, background: true}]

expect:
  display.frames: 1
