version: 1
name: load-latency
description: Offer DRAM more and more reads. Latency stays flat, then climbs as the load nears the peak.

vars:
  memory: write_combined
  pattern: sequential      # random saturates near 28 GB/s, where DRAM cannot open rows any faster

resources:
  buffer: {size: 16 MiB, memory: "${memory}"}

streams:
  gen0:
    - repeat:
        var: load
        values: [4, 16, 32, 48, 60, 70]
        steps:
          - traffic: {name: "at_${load}", resource: buffer, pattern: "${pattern}", bytes: 4 MiB, rate: "${load} GB/s"}

expect:
  steps.at_4.agents.gen0.gb_per_s: {min: 3.9, max: 4}
