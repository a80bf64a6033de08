version: 1
name: deferred-1080p
description: >
  A deferred frame: shadows, a G-buffer too large for ESRAM, lighting, particles, post-processing on a compute
  queue, and a UI plane. A DMA engine evicts the shadow map, whose ESRAM the lit image then takes over. The CPU
  and the audio processor work in the background. The sizes should be multiples of 8.

vars:
  width: 1920
  height: 1080
  frames: 1
  fast: esram # write_combined puts everything into DRAM
  albedo_in_esram: 75%

platform:
  set: {display.width: "${width}", display.height: "${height}", qos.display.priority: 1}

resources:
  depth: {width: "${width}", height: "${height}", format: d24s8, memory: "${fast}"}
  albedo: {width: "${width}", height: "${height}", format: rgba8, esram: "${albedo_in_esram}"}
  normals: {width: "${width}", height: "${height}", format: rgb10a2}
  material: {width: "${width}", height: "${height}", format: rgba8}
  shadow_target: {width: "2 * ${height}", height: "2 * ${height}", format: d16, memory: "${fast}", transient: true}
  shadow_map: {width: "2 * ${height}", height: "2 * ${height}", format: d16}
  lit: {width: "${width}", height: "${height}", format: rgba16f, memory: "${fast}", transient: true}
  bright: {width: "${width} / 4", height: "${height} / 4", format: r11g11b10f}
  bloom: {width: "${width} / 4", height: "${height} / 4", format: r11g11b10f}
  screen: {width: "${width}", height: "${height}", format: rgba8, tiling: display, buffers: 2}
  ui: {width: "${width} / 2", height: "${height} / 2", format: rgba8, tiling: display, buffers: 2}

  stone:
    {width: "${width}", height: "${width}", format: bc1, mips: all,
     init: {color: ["0.75 + hash(x / 16 + y / 16 * 999) % 0.25", 0, 0]}}
  bumps: {width: "${width}", height: "${width}", format: bc5, mips: all, init: {color: [0.5, "0.5 + hash(x + y * 999) % 0.2"]}}
  puff:
    {width: 64, height: 64, format: rgba8,
     init: {color: [1, 0.95, 0.9, "max(0, 900 - (x - 32) * (x - 32) - (y - 32) * (y - 32)) * 4"]}}
  mesh: {size: "${width} * ${height} * 4"}
  mesh_indices: {size: "${width} * ${height}", init: index}
  camera: {size: 256, usage: dynamic, init: 1}
  heap: {size: 64 MiB, memory: cached_coherent}
  sounds: {size: 4 MiB, memory: cached_coherent}

kernels:
  land: # the sky above the horizon, and grass below
    vgprs: 32
    code:
      - constant: {from: camera, offset: 0, size: 16}
      - interpolate: {count: 2, as: uv}
      - sample: {from: stone, uv: uv, filter: trilinear, as: grain}
      - sample: {from: bumps, uv: uv, as: bump}
      - alu: 24
      - if:
          condition: pixel.v * 8 < one * 5
          then: [export: {color: [0.15 + pixel.v, 0.4 + pixel.v * 3 / 4, 0.95]}]
          else: [export: {color: [grain.x / 4, grain.x * 5 / 8, grain.x / 6]}]
      - export: {target: 1, color: [bump.x, bump.y, 1]}
      - export: {target: 2, color: ["pixel.v * 8 < one * 5 ? one : 0", 0.5, 0.5]}
  rock:
    vgprs: 32
    code:
      - interpolate: {count: 3, as: vertex_data} # two texture coordinates and a brightness
      - sample: {from: stone, uv: [vertex_data.x, vertex_data.y], filter: trilinear, as: grain}
      - sample: {from: bumps, uv: [vertex_data.x, vertex_data.y], as: bump}
      - alu: 24
      - let: {shade: grain.x * vertex_data.z / one}
      - export: {color: [shade, shade * 7 / 8, shade * 7 / 8]}
      - export: {target: 1, color: [bump.x, bump.y, 1]}
      - export: {target: 2, color: [0, 0.5, 0.5]}
  sun:
    vgprs: 48
    code:
      - load: {from: albedo, as: base}
      - load: {from: normals, as: normal}
      - load: {from: material, as: kind}
      - load: {from: depth}
      - sample: {from: shadow_map, filter: gather, as: nearest}
      - alu: 60
      - let: {light: "kind.x > 0 ? one : one * 5 / 8 + normal.y / 4 + nearest.x / 4"}
      - export: {color: [base.x * light / one, base.y * light / one, base.z * light / one]}
  lamp:
    vgprs: 40
    code:
      - load: {from: albedo, as: base}
      - load: {from: normals}
      - load: {from: depth}
      - alu: 30
      - export: {color: [base.x / 24, base.y / 32, 0, 0]}
  smoke:
    code:
      - sample: {from: puff, uv: [pixel.u * 12, pixel.v * 7], filter: point, as: density}
      - alu: 4
      - export: {color: [density.x, density.y, density.z, density.w / 4]}
  shrink:
    code:
      - let: {x: "group % ((${width} + 31) / 32) * 8 + lane % 8", y: "group / ((${width} + 31) / 32) * 8 + lane / 8"}
      - if:
          condition: x < ${width} / 4 && y < ${height} / 4
          then:
            - let: {sum: 0}
            - loop:
                var: i
                count: 4
                code:
                  - sample:
                      {from: lit, as: c, uv: ["(x * 4 + i % 2 * 2 + 1) * one / ${width}", "(y * 4 + i / 2 * 2 + 1) * one / ${height}"]}
                  - let: {sum: "sum + max(c.x - one * 3 / 4, 0)"}
            - alu: 16
            - store: {to: bright, at: [x, y], value: [sum / 4, sum / 5, sum / 6]}
  blur:
    code:
      - let: {x: "group % ((${width} + 31) / 32) * 8 + lane % 8", y: "group / ((${width} + 31) / 32) * 8 + lane / 8"}
      - if:
          condition: x < ${width} / 4 && y < ${height} / 4
          then:
            - let: {sum: 0}
            - loop:
                var: i
                count: 9
                code:
                  - load:
                      {from: bright, as: c,
                       at: ["min(max(x + i % 3 * 2 - 2, 0), ${width} / 4 - 1)", "min(max(y + i / 3 * 2 - 2, 0), ${height} / 4 - 1)"]}
                  - let: {sum: sum + c.x}
            - alu: 36
            - store: {to: bloom, at: [x, y], value: [sum / 9, sum / 10, sum / 12]}
  tone_map:
    code:
      - let: {x: "group % (${width} / 8) * 8 + lane % 8", y: "group / (${width} / 8) * 8 + lane / 8"}
      - load: {from: lit, at: [x, y], as: c}
      - sample: {from: bloom, uv: ["(2 * x + 1) * one / 2 / ${width}", "(2 * y + 1) * one / 2 / ${height}"], as: glow}
      - alu: 20
      - store: {to: screen, at: [x, y], value: [c.x + glow.x, c.y + glow.y, c.z + glow.z]}

streams:
  graphics:
    - repeat:
        name: frame
        count: ${frames}
        steps:
          - map_esram: {resource: shadow_target}
          - clear: {name: shadows, target: shadow_target}
          - draw:
              {name: shadows, depth: shadow_target, vertices: mesh, indices: mesh_indices,
               geometry: {size: 20, overdraw: 2, seed: 2}}
          - flush_gpu_caches: {name: shadows, resource: shadow_target}
          - signal: shadows_drawn

          - clear: {name: g_buffer, target: depth, stencil: 0}
          - draw:
              name: g_buffer
              target: [albedo, normals, material]
              depth: depth
              pixel_kernel: rock
              geometry:
                triangles: # mountains, then a tower with its roof
                  [[-5%, 63%, 0.03, 0, 0.6, 0.5], [22%, 22%, 0.03, 0.2, 0.2, 1.0], [50%, 63%, 0.03, 0.5, 0.6, 0.3],
                   [30%, 63%, 0.04, 0.3, 0.6, 0.4], [58%, 33%, 0.04, 0.6, 0.3, 0.9], [95%, 63%, 0.04, 1, 0.6, 0.3],
                   [70%, 85%, 0.02, 0, 1, 0.8], [70%, 35%, 0.02, 0, 0.5, 0.9], [80%, 85%, 0.02, 0.1, 1, 0.5],
                   [80%, 85%, 0.02, 0.1, 1, 0.5], [70%, 35%, 0.02, 0, 0.5, 0.9], [80%, 35%, 0.02, 0.1, 0.5, 0.6],
                   [68%, 35%, 0.01, 0, 0.5, 0.5], [75%, 15%, 0.01, 0.1, 0.3, 0.4], [82%, 35%, 0.01, 0.2, 0.5, 0.2]]
          - draw:
              {name: g_buffer, target: [albedo, normals, material], depth: depth, pixel_kernel: land, vertices: mesh,
               indices: mesh_indices, geometry: {size: 12, overdraw: 2}}
          - flush_gpu_caches: {name: g_buffer}

          - wait: shadows_evicted
          - unmap_esram: {resource: shadow_target}
          - map_esram: {resource: lit}
          - draw: {name: lighting, target: lit, pixel_kernel: sun}
          - draw: {name: lighting, target: lit, pixel_kernel: lamp, blend: add, geometry: {points: 60, overdraw: 1, seed: 3}}
          - barrier
          - draw: {name: particles, target: lit, pixel_kernel: smoke, blend: alpha, geometry: {points: 2000, overdraw: 7, seed: 4}}
          - flush_gpu_caches: {name: particles, resource: lit}
          - signal: lit

          - clear: {name: ui, target: ui, color: [0, 0, 0, 0]}
          - draw: {name: ui, target: ui, color: [0, 0, 0, 0.6], geometry: {rectangles: [[3%, 86%], [40%, 96%], [84%, 4%], [97%, 26%]]}}
          - draw: {name: ui, target: ui, color: [0.9, 0.1, 0.1], geometry: {rectangles: [[4%, 88%], [30%, 94%]]}}
          - draw: {name: ui, target: ui, color: [1, 1, 0.3], geometry: {triangles: [[90.5%, 9%], [93%, 21%], [88%, 21%]]}}
          - flush_gpu_caches: {name: ui, resource: ui}
          - swap: {resource: ui}
          - wait: post_processed
          - unmap_esram: {resource: lit}
          - signal: finished
          - wait: shown

  dma1:
    - repeat:
        count: ${frames}
        steps:
          - wait: shadows_drawn
          - copy: {name: eviction, from: shadow_target, to: shadow_map}
          - signal: shadows_evicted

  compute0:
    - repeat:
        count: ${frames}
        steps:
          - wait: lit
          - dispatch: {name: post, kernel: shrink, groups: "(${width} + 31) / 32 * ((${height} + 31) / 32)"}
          - barrier: {name: post}
          - dispatch: {name: post, kernel: blur, groups: "(${width} + 31) / 32 * ((${height} + 31) / 32)"}
          - barrier: {name: post}
          - dispatch: {name: post, kernel: tone_map, groups: "${width} / 8 * (${height} / 8)"}
          - flush_gpu_caches: {name: post}
          - swap: {resource: screen}
          - signal: post_processed

  display:
    - repeat:
        count: ${frames}
        steps:
          - wait: finished
          - flip: {planes: [resource: screen, resource: ui]}
          - swap: {resource: screen}
          - swap: {resource: ui}
          - signal: shown
    - scan_out

  cpu0: [traffic: {resource: heap, range: 32 MiB, op: mixed, write_share: 25%, rate: 1 GB/s, background: true}]
  cpu4: [traffic: {resource: heap, offset: 32 MiB, pattern: random, rate: 0.5 GB/s, background: true}]
  audio: [traffic: {resource: sounds, op: mixed, rate: 100 MB/s, background: true}]

goal: steps.frame.time_ns # the run itself goes on to the end of the scan-out

expect:
  display.underruns: 0
  mcd.unmapped_writes: 0
