version: 1
name: memory-types-wrong
description: >
  Each memory type in both directions, with one flush left out each time. The report names it.

resources:
  coherent_in: {size: 4000, memory: cached_coherent, init: 1}
  noncoherent_in: {size: 4000, memory: cached_noncoherent, init: 1}
  combined_in: {size: 4000, memory: write_combined, init: 1}
  coherent_out: {size: 4000, memory: cached_coherent}
  noncoherent_out: {size: 4000, memory: cached_noncoherent}
  combined_out: {size: 4000, memory: write_combined}

kernels:
  look: {code: [load: {from: coherent_in, offset: thread * 4}]}
  work:
    code:
      - load: {from: coherent_in, offset: thread * 4}
      - load: {from: noncoherent_in, offset: thread * 4}
      - load: {from: combined_in, offset: thread * 4}
      - store: {to: coherent_out, offset: thread * 4, value: 3}
      - store: {to: noncoherent_out, offset: thread * 4, value: 3}
      - store: {to: combined_out, offset: thread * 4, value: 3}

streams:
  cpu0:
    - wait: warm
    - write: {resource: coherent_in, value: 2}      # the GPU keeps its old copy
    - write: {resource: noncoherent_in, value: 2}   # stays in the CPU's cache
    - write: {resource: combined_in, value: 2}      # the last half line stays in its buffer
    - write: {resource: noncoherent_out, value: 9}  # dirty lines, which will undo the GPU's writes
    - signal: written
    - wait: done
    - flush_cpu_cache: {resource: noncoherent_out}
    - read: {resource: coherent_out, expect: 0}
    - read: {resource: noncoherent_out, expect: 9}
    - read: {resource: combined_out, expect: 0}
  graphics:
    - dispatch: {kernel: look, groups: 10, threads: 100}
    - signal: warm
    - wait: written
    - dispatch: {kernel: work, groups: 10, threads: 100}
    - flush_gpu_caches: {resource: noncoherent_out}
    - signal: done

expect:
  hazards:
    - {kind: stale_read, resource: coherent_in, fix: flush_gpu_caches}
    - {kind: stale_read, resource: noncoherent_in, fix: flush_cpu_cache}
    - {kind: stale_read, resource: combined_in, fix: write_barrier}
    - {kind: stale_read, resource: coherent_out, fix: flush_gpu_caches}
    - {kind: lost_update, resource: noncoherent_out, fix: flush_cpu_cache}
    - {kind: stale_read, resource: combined_out, fix: flush_gpu_caches}
  races: [resource: coherent_in, resource: noncoherent_in, resource: combined_in,
          resource: coherent_out, resource: noncoherent_out, resource: combined_out]
