# At least 62.5 us. The PS4 has two shader engines, so two primitives a clock, as docs/presets.md also says.
version: 1
name: ps4-shader-engines
platform: {preset: ps4}
resources:
  depth: {width: 256, height: 256, format: d16}
streams:
  graphics:
    - clear: {target: depth, depth: 0}
    - draw: {name: tiny, isolate: true, depth: depth, geometry: {triangles: 100000, size: 1}}
expect:
  steps.tiny.time_ns: {min: 62.5 us} # 100,000 at two a clock of 800 MHz
