#include <system/pipeline/pipeline_fixture.hpp>

namespace durango::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using Float4 = std::array<float, 4>;

class PixelShaders : public PipelineProgram {
protected:
    static constexpr unsigned edge = 64;
    static constexpr const char* plain_vertices =
        "float4 vertex_main(uint id : SV_VertexID) : SV_Position { return float4(corner(id), 0.5, 1); }\n";
    static constexpr const char* floats = "out: {width: 64, height: 64, format: rgba32f, tiling: linear}";
    static constexpr const char* depth = "depth: {width: 64, height: 64, format: d32f}";

    static std::string draw(const std::string& keys = "") {
        return std::string("draw: {target: out, ") + stages + (keys.empty() ? "" : ", ") + keys + "}";
    }

    /// `expected` takes the pixel's column and row.
    template <class Function>
    static void expect_pixels(const std::vector<Float4>& pixels, double tolerance, Function expected) {
        for (unsigned index = 0; index < edge * edge; ++index) {
            const std::array<double, 4> wanted = expected(index % edge, index / edge);
            ASSERT_THAT(pixels.at(index), testing::Pointwise(testing::DoubleNear(tolerance), wanted))
                << "at " << index % edge << ", " << index / edge;
        }
    }
};

/// A floor at y = -1 that reaches behind the eye. The ray through a pixel at the height h meets it at w = -1
/// / h.
TEST_F(PixelShaders, InterpolateInPerspectiveOverATriangleThatTheNearPlaneCuts) {
    const std::string hlsl = R"(
        struct V { float4 position : SV_Position; float2 place : PLACE; nointerpolation float first : FIRST; };
        V vertex_main(uint id : SV_VertexID) {
            float2 place = id == 0 ? float2(0, -1000) : float2(id == 1 ? 2000 : -2000, 1000);
            V v = {float4(place.x, -1, place.y - 0.5, place.y), place, id + 7};
            return v;
        }
        float4 pixel_main(V v) : SV_Target { return float4(v.place / v.position.w, v.position.z, v.first); })";
    expect_pixels(result_of<Float4>(scenario_of(hlsl, floats, draw())), 1e-3, [](unsigned x, unsigned y) {
        const double height = 1 - (y + 0.5) / 32;
        return height > 0 ? std::array<double, 4>{}
                          : std::array<double, 4>{(x + 0.5) / 32 - 1, 1, 1 + 0.5 * height, 7};
    });
}

TEST_F(PixelShaders, InterpolateWithoutPerspectiveWhereTheyAskForThat) {
    const std::string hlsl = R"(
        struct V { float4 position : SV_Position; noperspective float2 place : PLACE; };
        V vertex_main(uint id : SV_VertexID) {
            V v = {float4(corner(id), id == 2 ? -0.25 : 0.5, 1) * (1 + 3 * id), corner(id)};
            return v;
        }
        float4 pixel_main(V v, bool front : SV_IsFrontFace) : SV_Target { return float4(v.place, front, 0); })";
    expect_pixels(result_of<Float4>(scenario_of(hlsl, floats, draw())), 1e-4, [](unsigned x, unsigned y) {
        return std::array<double, 4>{(x + 0.5) / 32 - 1, 1 - (y + 0.5) / 32, 1, 0};
    });
}

TEST_F(PixelShaders, DiscardedAndUncoveredPixelsStillGiveDerivatives) {
    const std::string hlsl = std::string(plain_vertices) + R"(
        float4 pixel_main(float4 at : SV_Position) : SV_Target {
            if (uint(at.x) % 2 == 0) discard;
            float product = at.x * at.y;
            return float4(ddx_fine(product), ddy_fine(product), 0, 1);
        })";
    const std::string scenario =
        scenario_of(hlsl, floats, draw("scissor: {x: 0, y: 5, width: 64, height: 20}"));
    expect_pixels(result_of<Float4>(scenario), 0, [](unsigned x, unsigned y) {
        return x % 2 == 0 || y < 5 || y >= 25 ? std::array<double, 4>{}
                                              : std::array<double, 4>{y + 0.5, x + 0.5, 0, 1};
    });
}

TEST_F(PixelShaders, OnlyCoveredPixelsWriteToBuffersEvenIfTheyAreHidden) {
    const std::string shader = R"(float4 pixel_main(float4 at : SV_Position) : SV_Target {
            InterlockedAdd(counts[0], 1);
            return ddx(at.x * at.y);
        })";
    const auto counted = [&](const std::string& attribute, const std::string& wall) {
        return result_of<std::uint32_t>(scenario_of(
            plain_vertices + ("RWStructuredBuffer<uint> counts;\n" + attribute + shader),
            std::string("out: {size: 4}, color: {width: 64, height: 64}, ") + depth,
            "clear: {target: depth, depth: " + wall + "}, draw: {target: color, depth: depth, " + stages +
                ", args: {counts: out}, scissor: {x: 1, y: 1, width: 9, height: 7}}"))[0];
    };
    EXPECT_EQ(counted("", "0"), 9 * 7);
    EXPECT_EQ(counted("[earlydepthstencil] ", "0"), 0);
    EXPECT_EQ(counted("[earlydepthstencil] ", "1"), 9 * 7);
}

TEST_F(PixelShaders, AnExportedDepthIsWhatIsTested) {
    const std::string hlsl = std::string(plain_vertices) + R"(
        float4 pixel_main(float4 at : SV_Position, out float depth : SV_Depth) : SV_Target {
            depth = at.x / 64;
            return 1;
        })";
    const std::string scenario = scenario_of(hlsl, std::string(floats) + ", " + depth,
                                             "clear: {target: depth, depth: 0.25}, " + draw("depth: depth"));
    expect_pixels(result_of<Float4>(scenario), 0, [](unsigned x, unsigned /*y*/) {
        return x < 16 ? std::array<double, 4>{1, 1, 1, 1} : std::array<double, 4>{};
    });
}

TEST_F(PixelShaders, ADiscardKeepsTheEarlyRejectionAndWritesNoDepth) {
    const std::string hlsl = std::string(plain_vertices) + R"(
        float4 pixel_main(float4 at : SV_Position) : SV_Target { clip(at.y - 32); return 1; })";
    const std::string scenario = scenario_of(
        hlsl, std::string(floats) + ", " + depth,
        "clear: {target: depth}, draw: {depth: depth, geometry: {rectangles: [[0, 0, 0.1], [24, 64, "
        "0.1]]}}, " +
            draw("name: cutout, depth: depth") +
            ", draw: {target: out, depth: depth, color: [2, 2, 2, 2], geometry: {fullscreen: {z: 0.9}}}");
    expect_pixels(result_of<Float4>(scenario), 0, [](unsigned x, unsigned y) {
        const double value = x < 24 ? 0 : y < 32 ? 2 : 1;
        return std::array{value, value, value, value};
    });
    EXPECT_EQ(run(scenario).of("cutout", "raster.shaded_quads"), 40 * 64 / 4);
}

TEST_F(PixelShaders, EachSampleIsShadedAtItsOwnPosition) {
    const std::string hlsl = std::string(plain_vertices) + R"(
        float4 pixel_main(float4 at : SV_Position, uint number : SV_SampleIndex) : SV_Target {
            return float4(frac(at.xy) * (number == 1), number, 1);
        })";
    const std::string scenario = scenario_of(
        hlsl, std::string(floats) + ", samples: {width: 64, height: 64, format: rgba16f, samples: 4}",
        std::string("clear: {target: samples}, draw: {target: samples, sample_mask: 14, ") + stages +
            "}, resolve: {from: samples, to: out}");
    // Direct3D's second sample of four is at 14 and 6 sixteenths.
    expect_pixels(result_of<Float4>(scenario), 0, [](unsigned /*x*/, unsigned /*y*/) {
        return std::array<double, 4>{14.0 / 16 / 4, 6.0 / 16 / 4, (1 + 2 + 3) / 4.0, 0.75};
    });
}

TEST_F(PixelShaders, DepthBiasAddsStepsOfTheFormatAndAShareOfTheSlope) {
    const std::string hlsl = R"(
        float4 vertex_main(uint id : SV_VertexID) : SV_Position { return float4(corner(id), id == 1 ? 0.75 : 0.5, 1); }
        float4 pixel_main(float4 at : SV_Position) : SV_Target { return at.z; })";
    const auto expect_bias = [&](const std::string& bias, double expected) {
        const std::string scenario =
            scenario_of(hlsl, std::string(floats) + ", depth: {width: 64, height: 64, format: d16}",
                        draw("depth: depth, depth_test: always, depth_bias: " + bias));
        EXPECT_NEAR(result_of<Float4>(scenario)[0][0], 0.5 + 0.25 / 128 / 2 + expected, 1e-6) << bias;
    };
    expect_bias("{constant: 100, slope: 3}", 100.0 / 65535 + 3 * 0.25 / 128);
    expect_bias("{slope: -30, clamp: -0.01}", -0.01);
}

TEST_F(PixelShaders, ATargetWithoutAnOutputKeepsItsPixels) {
    const std::string hlsl =
        std::string(plain_vertices) + "uint pixel_main() : SV_Target1 { return 0xffc00001; }";
    const std::string scenario = scenario_of(
        hlsl,
        "kept: {width: 64, height: 64, init: 5, expect: 5}, out: {width: 64, height: 64, format: r32ui}",
        std::string("draw: {target: [kept, out], ") + stages + "}");
    EXPECT_THAT(result_of<std::uint32_t>(scenario), Each(0xffc00001));
}

TEST_F(PixelShaders, StagesThatDoNotFitTogetherAreRefused) {
    const auto refused = [&](const std::string& pixel) {
        return refusal(scenario_of(
            "float4 vertex_main(out float2 uv : TEXCOORD) : SV_Position { uv = 0; return 0; }\n" + pixel,
            floats, draw()));
    };
    EXPECT_THAT(refused("float4 pixel_main(float4 tint : COLOR) : SV_Target { return tint; }"),
                HasSubstr("input 'COLOR'; the stage before it gives TEXCOORD"));
    EXPECT_THAT(refused("float4 pixel_main(float4 uv : texcoord0) : SV_Target { return uv; }"),
                HasSubstr("more components"));
    EXPECT_THAT(refused("uint4 pixel_main() : SV_Target { return 1; }"), HasSubstr("gives it integers"));
}

TEST_F(PixelShaders, OneThatNeverEndsIsStoppedWithItsLine) {
    const std::string hlsl =
        std::string(plain_vertices) +
        "float4 pixel_main(float4 at : SV_Position) : SV_Target { while (at.x > 0) at.x += 1; return at; }";
    EXPECT_THAT(refusal(scenario_of(hlsl, floats, draw()), "--set driver.instruction_limit=100000"),
                HasSubstr("test.hlsl:3: no wave has ended"));
}

/// Two of these groups fill a CU's LDS exactly, so 24 take the time of one, at four clocks an instruction.
TEST_F(PixelShaders, LeaveNoLdsReservedForTheDispatchesAfterThem) {
    write("test.hlsl", std::string(covering_triangle) + R"(
        struct V { float4 position : SV_Position; float2 place : PLACE; };
        V vertex_main(uint id : SV_VertexID) { V v = {float4(corner(id), 0.5, 1), corner(id)}; return v; }
        float4 pixel_main(V v) : SV_Target { return v.place.xyxy; })");
    const Report report = run(R"(
resources: {out: {width: 128, height: 128}}
kernels:
  v: {source: test.hlsl, entry: vertex_main}
  p: {source: test.hlsl, entry: pixel_main}
  half: {lds: 32 KiB, code: [alu: 1000]}
streams:
  graphics:
    - dispatch: {kernel: half, groups: 24}
    - draw: {target: out, vertex_kernel: v, pixel_kernel: p}
    - barrier
    - dispatch: {name: after, kernel: half, groups: 24}
)");
    const double one_group_ns = 1000 * 4 / 0.853;
    EXPECT_NEAR(report.of("after", "time_ns"), one_group_ns, 0.05 * one_group_ns);
}

} // namespace
} // namespace durango::test
