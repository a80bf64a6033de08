# A PNG is decoded. Rows of texels are tiled on the way in, as with Direct3D's
# D3D11_SUBRESOURCE_DATA.
version: 1
name: texture-from-file
vars: {tiling: 2d}
resources: # both files hold the picture r = 4 x, g = 4 y, b = 0, a = 255
  from_png: {width: 64, height: 64, tiling: "${tiling}", init: {file: gradient_64x64.png}}
  from_rows: {width: 64, height: 64, tiling: "${tiling}", init: {file: gradient_64x64.rgba}}
  png_texels: {size: 16 KiB, expect: index}
  row_texels: {size: 16 KiB, expect: index}
kernels:
  read_back: # turns each texel's colour back into its position
    code:
      - load: {from: from_png, at: [lane, group], as: a}
      - load: {from: from_rows, at: [lane, group], as: b}
      - store: {to: png_texels, offset: thread * 4, value: (a.x * 255 / one + 2) / 4 + (a.y * 255 / one + 2) / 4 * 64}
      - store: {to: row_texels, offset: thread * 4, value: (b.x * 255 / one + 2) / 4 + (b.y * 255 / one + 2) / 4 * 64}
streams:
  compute0:
    - dispatch: {kernel: read_back, groups: 64}
