version: 1
name: feedback-advice
resources:
  color: {width: 128, height: 128}
kernels:
  blur: {code: [sample: {from: color, uv: [pixel.u + 0.25, pixel.v], as: t}, export: {color: [t.x + 0.1, 0, 0]}]}
streams:
  graphics:
    - draw: {name: blur, target: color, pixel_kernel: blur}
