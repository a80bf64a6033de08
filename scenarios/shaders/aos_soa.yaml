version: 1
name: aos-soa
description: >
  Each thread adds up the 16 floats of its record. Kept as an array of structures, the four lanes of a beat
  want four lines and conflict in the TCP. Kept as a structure of arrays, the loads coalesce and memory sets
  the pace. The bounds are the console's PIX counters; docs/validation.md compares them all.

vars: {records: 32768}

resources:
  by_record: {size: "${records} * 64"}
  by_field: {size: "${records} * 64"}

kernels:
  sum_by_record:
    code:
      - loop:
          var: field
          count: 16
          code:
            - load: {from: by_record, offset: (thread * 16 + field) * 4}
      - wait: loads
      - alu: 18
  sum_by_field:
    code:
      - loop:
          var: field
          count: 16
          code:
            - load: {from: by_field, offset: "(field * ${records} + thread) * 4"}
      - wait: loads
      - alu: 18

streams:
  graphics:
    - dispatch: {name: aos, kernel: sum_by_record, groups: "${records} / 64", isolate: true}
    - dispatch: {name: soa, kernel: sum_by_field, groups: "${records} / 64", isolate: true}

expect:
  steps.aos.pix.GRBM_PERF_SEL_GUI_ACTIVE: {min: 54324, max: 66396} # 60,360, within 10 %
  steps.aos.pix.TA_PERF_SEL_BUFFER_TOTAL_CYCLES: 11008 # 43 waves x 16 loads x 16 clocks
  steps.aos.pix.TA_PERF_SEL_BUFFER_COALESCED: 0
  steps.aos.pix.TCP_PERF_SEL_READCONFLICT_STALL_CYCLES: 33024
  steps.aos.pix.TCP_PERF_SEL_TCP_TA_ADDR_STALL_CYCLES: {min: 47673, max: 64499} # 56,086, within 15 %
  steps.aos.pix.TCP_PERF_SEL_TCR_TCP_STALL_CYCLES: {max: 1086} # 2 % of the time
  steps.soa.pix.GRBM_PERF_SEL_GUI_ACTIVE: {min: 38858, max: 47494} # 43,176, within 10 %
  steps.soa.pix.TA_PERF_SEL_BUFFER_COALESCED_READ_CYCLES: 2752
  steps.soa.pix.TCP_PERF_SEL_READCONFLICT_STALL_CYCLES: 0
  steps.soa.pix.TCP_PERF_SEL_TCR_TCP_STALL_CYCLES: {min: 17500, max: 40832} # 29,166, within 40 %
  steps.soa.garlic.gb_per_s: {min: 38.7, max: 47.3} # 43, within 10 %
