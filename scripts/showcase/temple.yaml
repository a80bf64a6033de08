version: 1
name: temple
description: >
  A deferred frame of a glTF scene, in HLSL: shadows, a G-buffer, lighting in compute, transparency and tone mapping.
  At 1920x1080 its targets are twice as large as the ESRAM. scripts/showcase.sh makes the scene and runs this.

vars:
  width: 1920
  height: 1080
  fast: esram # write_combined puts everything into DRAM

resources:
  shadow_map: {width: "2 * ${height}", height: "2 * ${height}", format: d16}
  depth: {width: "${width}", height: "${height}", format: d32f, memory: "${fast}"}
  albedo: {width: "${width}", height: "${height}", format: rgba8_srgb}
  normals: {width: "${width}", height: "${height}", format: rgb10a2}
  material: {width: "${width}", height: "${height}", format: rg8}
  radiance: {width: "${width}", height: "${height}", format: rgba16f, memory: "${fast}"}
  picture: {width: "${width}", height: "${height}", format: rgba8_srgb}

kernels:
  shadow_vertex: {source: scene.hlsl, entry: position_only}
  scene_vertex: {source: scene.hlsl, entry: vertex_main}
  g_buffer_pixel: {source: scene.hlsl, entry: fill_g_buffer}
  transparent_pixel: {source: scene.hlsl, entry: shade_transparent}
  lighting: {source: lighting.hlsl}
  tone_mapping: {source: tone_mapping.hlsl}

streams:
  graphics:
    - clear: {name: shadows, target: shadow_map}
    - draw:
        name: shadows
        depth: shadow_map
        geometry: {file: temple.glb, alpha_mode: opaque}
        camera: &sun {eye: [-36, 30, 40], look_at: [0, 3, 0], orthographic: 34, aspect: 1, near: 30, far: 110}
        cull: back
        depth_bias: {constant: 40, slope: 3}
        vertex_kernel: shadow_vertex
    - flush_gpu_caches: {name: shadows, resource: shadow_map}

    - clear: {name: g_buffer, target: depth}
    - draw:
        name: g_buffer
        target: [albedo, normals, material]
        depth: depth
        geometry: {file: temple.glb, alpha_mode: opaque, sort: front_to_back}
        camera: &view {eye: &eye [12, 6, 25], look_at: [-2.5, 4.7, 0], fov: 42, aspect: "${width} / ${height}", near: 1, far: 600}
        cull: back
        vertex_kernel: scene_vertex
        pixel_kernel: g_buffer_pixel
        args: {filtering: &filtering {filter: anisotropic, anisotropy: 4}}
    - flush_gpu_caches: {name: g_buffer}

    - dispatch:
        name: lighting
        kernel: lighting
        groups: ["(${width} + 7) / 8", "(${height} + 7) / 8"]
        args:
          albedo: albedo
          normals: normals
          material: material
          depth: depth
          radiance: radiance
          size: ["${width}", "${height}"]
          clip_to_world: {inverse_camera: *view}
          camera_position: *eye
          to_sun: &to_sun [-0.598, 0.448, 0.664]
          world_to_shadow: {camera: *sun}
          shadow_map: shadow_map
          shadow_test: &shadow_test {filter: bilinear, address: clamp, compare: less_equal}
    - flush_gpu_caches: {name: lighting, resource: radiance}

    - draw:
        name: transparency
        target: radiance
        depth: depth
        depth_write: false
        blend: premultiplied
        geometry: {file: temple.glb, alpha_mode: blend, sort: back_to_front}
        camera: *view
        cull: back
        vertex_kernel: scene_vertex
        pixel_kernel: transparent_pixel
        args: {filtering: *filtering, to_sun: *to_sun, world_to_shadow: {camera: *sun}, shadow_map: shadow_map, shadow_test: *shadow_test}
    - flush_gpu_caches: {name: transparency, resource: radiance}

    - draw: {name: tone_mapping, target: picture, pixel_kernel: tone_mapping, args: {radiance: radiance, exposure: 0.8}}
    - flush_gpu_caches: {name: tone_mapping, resource: picture}
