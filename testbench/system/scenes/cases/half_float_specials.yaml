# Infinity x 0.5 is 0x7C00, NaN stays NaN, and 2049 is 0x6800, whether it is rounded to even (IEEE 754) or
# towards zero (Direct3D's data conversion rules).
version: 1
name: half-float-specials
resources: # raw bits, two pixels to a word
  infinity: {width: 64, height: 64, format: r16f, init: 0x7C007C00, expect: 0x7C007C00}
  nan: {width: 64, height: 64, format: r16f, init: 0x7E007E00, expect: 0x7E007E00}
  tie: {width: 64, height: 64, format: r16f, expect: 0x68006800}
kernels:
  tie: {code: [export: {color: [2049, 0, 0, 0]}]}
streams:
  graphics:
    - draw: {target: infinity, color: [0.5, 0, 0, 0], blend: multiply}
    - draw: {target: nan, color: [0.5, 0, 0, 0], blend: multiply}
    - draw: {target: tie, pixel_kernel: tie}
    - flush_gpu_caches
