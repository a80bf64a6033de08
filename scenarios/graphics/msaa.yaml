version: 1
name: msaa
description: >
  With large triangles, compression lets 4x MSAA move little more than one sample does. Small triangles put an
  edge into every tile, and lose it. Storing two samples of four limits the damage.

resources:
  plain: {width: 512, height: 256}
  four: {width: 512, height: 256, samples: 4}
  two_of_four: {width: 512, height: 256, samples: 4, stored_samples: 2}
  resolved: {width: 512, height: 256, expect: {color: [0, 1, 0]}}

streams:
  graphics:
    - repeat:
        var: target
        values: [plain, four, two_of_four]
        steps:
          - repeat:
              var: size
              values: [256, 4]
              steps:
                - clear: {target: "${target}", color: [1, 0, 0]}
                - draw: {name: "${target}_${size}", target: "${target}", color: [0, 1, 0], geometry: {size: "${size}"}}
                - flush_gpu_caches
    - resolve: {name: resolve, from: four, to: resolved}

expect: # one sample takes 512 KiB
  steps.plain_256.rb.write_bytes: {min: 512 KiB, max: 560 KiB}
  steps.four_256.rb.write_bytes: {max: 640 KiB}
  steps.four_4.rb.write_bytes: {min: 1.5 MiB}
  steps.two_of_four_4.rb.write_bytes: {max: 1.5 MiB}
