version: 1
name: map-stalls
description: >
  The CPU updates constants for every frame. With one buffer, Map stalls it until the GPU has finished the frame
  before. With two, it works on the next frame meanwhile.

resources:
  single: {size: 4 KiB, memory: cached_coherent}
  double: {size: 4 KiB, memory: cached_coherent, buffers: 2}

kernels:
  single: {code: [load: {from: single, offset: local * 4}, wait: loads, alu: 4000]}
  double: {code: [load: {from: double, offset: local * 4}, wait: loads, alu: 4000]}

streams:
  cpu0:
    - repeat:
        var: constants
        values: [single, double]
        steps:
          - repeat:
              name: ${constants}
              count: 8
              warmup: 2
              steps:
                - map: {resource: "${constants}", type: write, allow_default: true}
                - write: {resource: "${constants}", value: 7}
                - delay: 18 us # the rest of the CPU's frame
                - unmap: {resource: "${constants}"}
                - submit:
                    steps:
                      - flush_gpu_caches: {resource: "${constants}"}
                      - dispatch: {kernel: "${constants}", groups: 48}
                - swap: {resource: "${constants}"}

expect: # 4,000 instructions take 18.8 us
  steps.single.iteration_ns.mean: {min: 36.8 us}
  steps.double.iteration_ns.mean: {min: 18 us, max: 22 us}
