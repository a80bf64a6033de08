version: 1
name: advice-early-flip
platform:
  set: {display.width: 128, display.height: 128, display.blank_lines: 4, display.refresh_rate: 10 kHz}
resources:
  screen: {width: 128, height: 128, tiling: display}
kernels:
  slow: {code: [alu: 4000, export: {color: [1, 0, 0]}]}
streams:
  graphics:
    - signal: drawn # belongs after the flush
    - draw: {name: scene, target: screen, pixel_kernel: slow}
    - flush_gpu_caches: {resource: screen}
  display:
    - wait: drawn
    - flip: {name: present, resource: screen}
    - scan_out
