#include <system/shader_languages/shader_fixture.hpp>

namespace durango::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

class Sampling : public ShaderProgram {
protected:
    /// The values of HLSL expressions.
    std::vector<float> values_of(const std::string& declarations, const std::vector<std::string>& expressions,
                                 const std::string& arguments,
                                 const std::vector<std::string>& resources) const {
        std::string source =
            declarations + " RWStructuredBuffer<float> dst; [numthreads(1, 1, 1)] void main() {";
        for (std::size_t index = 0; index < expressions.size(); ++index) {
            source += "dst[" + std::to_string(index) + "] = " + expressions[index] + ";\n";
        }
        return run_for_floats({"test.hlsl",
                               source + "}",
                               static_cast<unsigned>(expressions.size()),
                               {0},
                               arguments + ", dst: output",
                               resources});
    }
};

auto are_near(const std::vector<float>& values) {
    return Pointwise(FloatNear(1e-3F), values);
}

TEST_F(Sampling, CubesContinueAcrossEdgesAndCorners) {
    // A texel's value is 100 times its layer, plus 10 times its y, plus its x.
    const auto at = [](const std::string& direction) {
        return "cube.SampleLevel(s, float3(" + direction + "), 0)";
    };
    const std::vector<float> found =
        values_of("TextureCube<float> cube; TextureCubeArray<float> cubes; SamplerState s;",
                  {at("1, 0.75, 0.25"), at("-1, 0.75, 0.25"), at("0.75, 1, 0.25"), at("0.75, -1, 0.25"),
                   at("0.75, 0.25, 1"), at("0.75, 0.25, -1"), at("1, 0.25, 1"), at("0.25, -1, -1"),
                   at("-1, 1, 0.25"), at("1, 1, 1"), "cubes.SampleLevel(s, float4(0.75, 0.25, 1, 1), 0)",
                   "cubes.SampleLevel(s, float4(0.75, 0.25, 1, 7), 0)"},
                  "cube: faces, cubes: faces, s: {filter: linear}",
                  {"faces: {width: 4, height: 4, layers: 12, format: r32f, init: {color: [(100 * layer + 10 "
                   "* y + x) * one]}}"});
    EXPECT_THAT(found, are_near({1, 102, 223, 313, 413, 510, (10 + 413) / 2.0F, (332 + 531) / 2.0F,
                                 (102 + 220) / 2.0F, (0 + 233 + 403) / 3.0F, 1013, 1013}));
}

TEST_F(Sampling, ArraysKeepTheirLayersAndVolumesHalveThem) {
    const std::vector<float> found =
        values_of("Texture2DArray<float> array, second_mip, later; Texture3D<float> volume; SamplerState s;",
                  {"array.SampleLevel(s, float3(0.5, 0.5, 2.6), 1)",
                   "array.SampleLevel(s, float3(0.5, 0.5, 99), 0.25)", "second_mip[uint3(0, 0, 5)]",
                   "later[uint3(0, 0, 1)]", "volume.SampleLevel(s, float3(0.5, 0.5, 0.5), 0)",
                   "volume.SampleLevel(s, float3(0.5, 0.5, 0.5), 1)", "volume.Load(int4(0, 0, 2, 2))"},
                  "array: t, second_mip: {resource: t, mip: 1}, later: {resource: t, layer: 4}, volume: t, "
                  "s: {filter: linear}",
                  {"t: {width: 8, height: 8, layers: 8, mips: all, format: r32f, init: {color: [(100 * mip + "
                   "layer) * one]}}"});
    EXPECT_THAT(found, are_near({103, 32, 105, 5, 3.5, 101.5, 0}));
}

TEST_F(Sampling, AnisotropyTakesTheMipOfTheMinorAxisAndAveragesAlongTheMajor) {
    const auto with = [](const std::string& sampler, const std::string& gradients, const char* channel) {
        return "t.SampleGrad(" + sampler + ", float2(32, 32.5) / 64, " + gradients + ")." + channel;
    };
    const std::string long_in_x = "float2(16, 0) / 64, float2(0, 2) / 64";
    // The same ellipse, from steps that are not its axes.
    const std::string turned = "float2(16, 2) * sqrt(0.5) / 64, float2(-16, 2) * sqrt(0.5) / 64";
    const std::string one_row = "float2(4, 0) / 64, float2(0, 1) / 64";
    const std::vector<float> found = values_of(
        "Texture2D<float4> t; SamplerState linear_, four, sixteen, biased;",
        {with("linear_", long_in_x, "r"), with("four", long_in_x, "r"), with("sixteen", long_in_x, "r"),
         with("sixteen", turned, "r"), with("biased", long_in_x, "r"), with("sixteen", one_row, "g"),
         with("sixteen", one_row, "b")},
        "t: t, linear_: {filter: linear}, four: {filter: anisotropic, anisotropy: 4}, sixteen: {filter: "
        "anisotropic}, "
        "biased: {filter: linear, bias: -1.5, max_lod: 3}",
        {"t: {width: 64, height: 64, mips: all, format: rgba32f, init: {color: [mip * one, x * x * one, y * "
         "y * one]}}"});
    EXPECT_THAT(found, are_near({4, 2, 1, 1, 2.5, (30 * 30 + 31 * 31 + 32 * 32 + 33 * 33) / 4.0F, 32 * 32}));
}

TEST_F(Sampling, ComparisonsAndGathersTakeOffsetsAndBorders) {
    const std::vector<float> found = values_of(
        "Texture2D<float> t; SamplerComparisonState less; SamplerState white;",
        {"dot(t.GatherCmp(less, 0.5, 0.37), float4(1, 2, 4, 8))",
         "dot(t.GatherCmp(less, 0.5, 0.37, int2(1, 0)), float4(1, 2, 4, 8))",
         "t.GatherRed(white, 0.5, int2(0, 0), int2(1, 1), int2(-1, 0), int2(0, -1)).y",
         "t.SampleCmpLevelZero(less, 0.5, 0.37)", "t.SampleCmpLevelZero(less, 0.125, -1)",
         "t.SampleLevel(white, float2(0, 0.125), 0)", "t.SampleLevel(white, float2(0.125, 1.125), 0)"},
        "t: t, less: {filter: linear, compare: less}, white: {filter: linear, address: [border, wrap], "
        "border: white}",
        {"t: {width: 4, height: 4, format: d16, init: {color: [(x + 4 * y) * one / 16]}}"});
    // The gathered texels are 9, 10, 6 and 5 sixteenths. A reference for UNORM is limited to 0.
    EXPECT_THAT(found, are_near({7, 15, 10 / 16.0F, 0.75, 0, 0.5, 0}));
}

TEST_F(Sampling, AnAreaOfOneColourKeepsItExactly) {
    EXPECT_THAT(values_of("Texture2D<float> t; SamplerState s;",
                          {"t.SampleGrad(s, float2(0.123, 0.456), float2(0.31, 0.17), float2(-0.01, 0.04))",
                           "t.SampleLevel(s, 0.789, 1.37)"},
                          "t: t, s: {filter: anisotropic}",
                          {"t: {width: 64, height: 64, mips: all, format: bc4, init: {color: [1]}}"}),
                ElementsAre(1, 1));
}

TEST_F(Sampling, AViewMayHaveAnotherFormatOfTheSameSize) {
    EXPECT_THAT(values_of("Texture2D<float4> srgb; Texture2D<uint> word;",
                          {"srgb[uint2(0, 0)].r", "word[uint2(0, 0)] >> 16"},
                          "srgb: {resource: t, format: rgba8_srgb}, word: {resource: t, format: r32ui}",
                          {"t: {width: 1, init: 0x123456BC}"}),
                are_near({0.5029F, 0x1234}));
}

TEST_F(Sampling, RefusesASurfaceThatDoesNotSuitTheShader) {
    write("k.hlsl", R"(TextureCube<float4> cube; Texture2D<float4> plane; RWTexture2D<float4> written;
                       [numthreads(1, 1, 1)] void main() {})");
    const auto giving = [&](const std::string& argument, const std::string& keys) {
        return refusal("resources: {t: {width: 8, " + keys +
                       "}}\nkernels: {k: {source: k.hlsl}}\n"
                       "streams: {compute0: [dispatch: {kernel: k, groups: 1, args: {" +
                       argument + "}}]}");
    };
    using testing::HasSubstr;
    EXPECT_THAT(giving("cube: t", "height: 8, layers: 5"), HasSubstr("six layers"));
    EXPECT_THAT(giving("cube: t", "height: 4, layers: 6"), HasSubstr("square faces"));
    EXPECT_THAT(giving("plane: t", "samples: 4"), HasSubstr("Texture2DMS"));
    EXPECT_THAT(giving("written: t", "format: bc1"), HasSubstr("cannot write"));
    EXPECT_THAT(giving("plane: {resource: t, format: rgba16f}", "height: 8"), HasSubstr("another size"));
    EXPECT_THAT(giving("plane: {resource: t, stencil: true}", "format: d32f"), HasSubstr("has a stencil"));
    EXPECT_THAT(giving("plane: {resource: t, layer: 2}", "layers: 2"), HasSubstr("no layer 2"));
}

} // namespace
} // namespace durango::test
