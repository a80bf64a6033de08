# For a UNORM target, the source is clamped to [0, 1] before blending (Direct3D 11 output merger; Vulkan,
# Blending). The pixels are 0x40404040 and 0x80808080.
version: 1
name: blend-unorm-clamp
resources: # every word is a pixel
  bright: {width: 64, height: 64, init: 0, expect: 0x40404040}
  negative: {width: 64, height: 64, init: 0x80808080, expect: 0x80808080}
kernels:
  bright: {code: [export: {color: [4, 4, 4, 0.25]}]}
  negative: {code: [export: {color: [0 - 0.25, 0 - 0.25, 0 - 0.25, 0 - 0.25]}]}
streams:
  graphics:
    - draw: {target: bright, pixel_kernel: bright, blend: alpha}
    - draw: {target: negative, pixel_kernel: negative, blend: add}
    - flush_gpu_caches
