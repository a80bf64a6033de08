version: 1
name: ring-depth
description: >
  The CPU fills the driver's vertex buffers while the GPU reads them. With one buffer they take turns, and with
  two they overlap. A third lets the CPU work ahead, which absorbs the frames in which it is slow.

resources:
  vertices1: {size: 16 KiB, driver: implicit_vertex, buffers: 1}
  vertices2: {size: 16 KiB, driver: implicit_vertex, buffers: 2}
  vertices3: {size: 16 KiB, driver: implicit_vertex, buffers: 3}
  commands: {size: 4 KiB, driver: command, memory: [video, system, video, system]}

kernels:
  shade1: {code: [load: {from: vertices1, offset: thread * 4}, wait: loads, alu: 4000]}
  shade2: {code: [load: {from: vertices2, offset: thread * 4}, wait: loads, alu: 4000]}
  shade3: {code: [load: {from: vertices3, offset: thread * 4}, wait: loads, alu: 4000]}

streams:
  cpu0:
    - repeat:
        var: depth
        values: [1, 2, 3]
        steps:
          - repeat:
              name: depth${depth}
              count: 6
              warmup: 2
              steps:
                - repeat:
                    var: thought
                    values: [2 us, 2 us, 32 us]
                    steps:
                      - delay: ${thought}
                      - write: {resource: "vertices${depth}", value: 5}
                      - submit:
                          commands: commands
                          vertices: vertices${depth}
                          steps:
                            - flush_gpu_caches: {resource: "vertices${depth}"}
                            - dispatch: {kernel: "shade${depth}", groups: 48}

expect: # three frames are 56.3 us of arithmetic, and 36 us of thought
  steps.depth1.iteration_ns.mean: {min: 92.3 us}
  steps.depth2.iteration_ns.mean: {min: 69.5 us, max: 92.3 us} # the GPU idles for 32 - 18.8 us
  steps.depth3.iteration_ns.mean: {min: 56.3 us, max: 69.5 us}
