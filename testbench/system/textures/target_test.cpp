/// Shaders that read what draws have written, and pixel shaders that write images.
#include <support/program.hpp>

namespace durango::test {
namespace {

class TargetsAsTextures : public Program {};

/// A rectangle ends in the middle of column 20, so it covers half of that column's samples in every standard
/// pattern. Tiles to its right keep their fast clear.
TEST_F(TargetsAsTextures, MultisampledOnesGiveEachSample) {
    write("k.hlsl", R"(
        Texture2DMS<float4> colors;
        Texture2DMS<float> depths;
        Texture2DMS<uint2> stencils;
        RWTexture2D<float4> means;
        [numthreads(8, 8, 1)] void main(uint2 at : SV_DispatchThreadID) {
            uint width, height, samples;
            colors.GetDimensions(width, height, samples);
            float4 sum = 0;
            for (uint i = 0; i < samples; ++i) {
                float red = colors.Load(at, i).r, depth = depths.Load(at, i);
                sum += float4(red, depth, stencils.Load(at, i).g, (red == 1) == (depth == 0.25));
            }
            means[at] = sum / samples;
        })");
    const std::string scenario = R"(
vars: {samples: 4, stored: 4}
resources:
  color: {width: 64, height: 16, samples: "${samples}", stored_samples: "${stored}"}
  depth: {width: 64, height: 16, samples: "${samples}", format: d32fs8}
  means:
    width: 64
    height: 16
    format: rgba32f
    expect: {color: ["x < 20 ? 1.0 : x == 20 ? 0.5 : 0", "x < 20 ? 0.25 : x == 20 ? 0.625 : 1.0", "x < 20 ? 8.0 : x == 20 ? 5.0 : 2.0", 1]}
kernels: {k: {source: k.hlsl}}
streams:
  graphics:
    - clear: {target: color, color: [0, 1, 0]}
    - clear: {target: depth, stencil: 2}
    - draw: {target: color, depth: depth, color: [1, 0, 0], stencil: {reference: 8, pass: replace},
             geometry: {rectangles: [[0, 0, 0.25], [20.5, 16, 0.25]]}}
    - flush_gpu_caches
    - dispatch: {kernel: k, groups: [8, 2], args: {colors: color, depths: depth, stencils: {resource: depth, stencil: true}, means: means}}
)";
    run(scenario);
    run(scenario, "--timing off --set vars.samples=2 --set vars.stored=2");
    run(scenario, "--timing off --set vars.samples=8 --set vars.stored=8");
    run(scenario, "--timing off --set vars.samples=8 --set vars.stored=2");
}

TEST_F(TargetsAsTextures, PixelShadersWriteImagesAndChooseMipsAcrossACubesEdge) {
    write("k.hlsl", R"(
        RWTexture2D<float4> image;
        RWTexture2D<uint> counts;
        TextureCube<float> cube;
        SamplerState s;
        float4 corner(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }
        void pixel(float4 at : SV_Position) {
            // The edge between two faces runs through a column of quads. A row is four texels below the last.
            float level = cube.Sample(s, float3(1 + (at.x - 9) / 4096, (at.y - 8) / 32, 1));
            image[uint2(at.xy)] = float4(floor(at.xy), level, 1);
            InterlockedAdd(counts[uint2(0, 0)], 1);
        })");
    run(R"(
resources:
  target: {width: 16, height: 16}
  cube: {width: 256, height: 256, layers: 6, mips: all, format: r16f, init: {color: [mip * one]}}
  image: {width: 16, height: 16, format: rgba16f, expect: {color: [x * one, y * one, 2, 1], tolerance: 0.01}}
  counts: {width: 1, format: r32ui, expect: {color: [256]}}
kernels: {corner: {source: k.hlsl, entry: corner}, pixel: {source: k.hlsl, entry: pixel}}
streams:
  graphics:
    - draw: {target: target, vertex_kernel: corner, pixel_kernel: pixel, geometry: {count: 3},
             args: {image: image, counts: counts, cube: cube, s: {filter: linear}}})");
}

} // namespace
} // namespace durango::test
