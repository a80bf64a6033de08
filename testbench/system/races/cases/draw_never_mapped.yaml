version: 1
name: draw-never-mapped
resources:
  lit: {width: 256, height: 256, memory: esram, transient: true}
streams:
  graphics:
    - draw: {name: light, target: lit}
    - flush_gpu_caches: {resource: lit}
