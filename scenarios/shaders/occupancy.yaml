version: 1
name: occupancy
description: >
  The same work with more and more registers. Each wave alternates a load from DRAM with 40 instructions that
  need it, 160 clocks of a SIMD for about 450 of waiting. Ten waves on a SIMD hide that; a lone one cannot.

resources:
  input: {size: 4 MiB}

kernels:
  vgprs24:
    vgprs: 24
    code: &work
      - loop:
          var: i
          count: 8
          code:
            - load: {from: input, offset: (i * groups * threads + thread) * 4}
            - wait: loads
            - alu: 40
  vgprs64: {vgprs: 64, code: *work}
  vgprs128: {vgprs: 128, code: *work}
  vgprs256: {vgprs: 256, code: *work}

streams:
  compute0:
    - repeat:
        var: kernel
        values: [vgprs24, vgprs64, vgprs128, vgprs256]
        steps:
          - dispatch: {name: "${kernel}", kernel: "${kernel}", groups: 1920}
          - flush_gpu_caches

expect:
  steps.vgprs24.shader.occupancy: 10
  steps.vgprs64.shader.occupancy: 4
  steps.vgprs128.shader.occupancy: 2
  steps.vgprs256.shader.occupancy: 1
  steps.vgprs256.shader.limited_by.vgprs: 1920
  steps.vgprs24.pix.VALUBusy: {min: 55} # memory's 43 GB/s allow about 65 %
  steps.vgprs256.pix.VALUBusy: {min: 20, max: 29} # 160 of about 610 clocks
