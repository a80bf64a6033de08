#include <system/pipeline/pipeline_fixture.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;
using Word4 = std::array<std::uint32_t, 4>;

/// Each vertex is a point in the column of its attribute, and in the row of its instance.
class VertexInput : public PipelineProgram {
protected:
    static constexpr unsigned edge = 64;

    std::string points(const std::string& keys, const std::string& column = "{from: counting}") const {
        return scenario_of(
            R"(struct V { float4 position : SV_Position; uint3 ids : IDS; };
            V vertex_main(uint column : COLUMN, uint tag : TAG, uint id : SV_VertexID, uint instance : SV_InstanceID) {
                V v = {float4((column + 0.5) / 32 - 1, 1 - (instance + 0.5) / 32, 0, 1), uint3(id, tag, 1)};
                return v;
            }
            uint4 pixel_main(V v, uint primitive : SV_PrimitiveID) : SV_Target { return uint4(v.ids, primitive); })",
            "out: {width: 64, height: 64, format: rgba32ui, tiling: linear}, counting: {size: 160, init: "
            "index},"
            "backwards: {size: 8 KiB, init: 2047 - index}",
            std::string("draw: {name: points, target: out, ") + stages + ", " + keys +
                ", attributes: {COLUMN: " + column + ", TAG: {from: counting, step_rate: 2}}}");
    }
};

TEST_F(VertexInput, ADrawsOffsetsMoveTheAttributesButNotTheNumbersThatHlslSees) {
    const auto pixels = result_of<Word4>(
        points("geometry: {topology: point_list, first: 5, count: 20, instances: 30, first_instance: 3}"));
    for (unsigned index = 0; index < edge * edge; ++index) {
        const unsigned x = index % edge;
        const unsigned y = index / edge;
        ASSERT_EQ(pixels[index], (x >= 5 && x < 25 && y < 30 ? Word4{x - 5, 3 + y / 2, 1, x - 5} : Word4{}))
            << index;
    }
}

TEST_F(VertexInput, IndicesAreFetchedForEachInstanceAndWhatLiesPastABufferIsZero) {
    // The indices count down from 2044 to 3. Less 2, those from 40 on are past the end of the columns.
    const std::string scenario = points("indices: backwards, geometry: {topology: point_list, first: 3, "
                                        "count: 2042, base_vertex: -2, instances: 3}");
    const auto pixels = result_of<Word4>(scenario);
    for (unsigned y = 0; y < 3; ++y) {
        EXPECT_EQ(pixels[std::size_t{y} * edge], (Word4{42, y / 2, 1, 2044 - 42}));
        for (unsigned x = 1; x < 40; ++x) {
            ASSERT_EQ(pixels[y * edge + x], (Word4{x + 2, y / 2, 1, 2044 - x - 2}));
        }
    }
    EXPECT_EQ(run(scenario).of("points", "hub.read_bytes"), 3 * 2042 * 4);
}

TEST_F(VertexInput, SharedVerticesAreShadedOnceAndSmallInstancesShareAWave) {
    const std::string scenario =
        scenario_of("float4 vertex_main() : SV_Position { return 0; }\nvoid pixel_main() {}",
                    "out: {width: 8, height: 8}, quad: {init: {shorts: [0, 1, 2, 2, 1, 3]}}",
                    "draw: {target: out, vertex_kernel: v, indices: quad, index_size: 2, geometry: {count: "
                    "6, instances: 15}}");
    const Report result = run(scenario);
    EXPECT_EQ(result["raster.vertices"], 15 * 4);
    EXPECT_EQ(result["raster.culled_primitives"], 15 * 2);
    EXPECT_EQ(result["shader.waves"], 1);
}

TEST_F(VertexInput, AnAttributeThatDoesNotSuitItsInputIsRefused) {
    const std::string geometry = "geometry: {count: 3}";
    EXPECT_THAT(refusal(points(geometry, "{from: counting, format: r32f}")),
                HasSubstr("the shader declares integers"));
    EXPECT_THAT(refusal(points(geometry, "{from: counting, stride: 6}")), HasSubstr("multiples of 4"));
    EXPECT_THAT(refusal(points(geometry, "{from: counting, step_rate: 3}")),
                HasSubstr("different step rates"));
}

/// The finite buffers between the stages slow a draw down, but neither stop it nor change its pixels.
TEST_F(VertexInput, TheSmallestBuffersStallWavesAndGiveTheSamePicture) {
    const std::string scenario = scenario_of(
        R"(float4 vertex_main(uint id : SV_VertexID, out float4 tint : TINT) : SV_Position {
            tint = frac(id * float4(0.13, 0.37, 0.71, 0.29));
            return float4(sin(id * 1.7), cos(id * 1.71), tint.x, 1);
        }
        float4 pixel_main(float4 tint : TINT) : SV_Target { clip(tint.y - 0.2); return tint; })",
        "out: {width: 64, height: 64}, depth: {width: 64, height: 64, format: d16}",
        std::string("clear: {target: depth}, draw: {target: out, blend: alpha, geometry: {count: 300}, ") +
            stages +
            "}, draw: {target: out, depth: depth, blend: alpha, geometry: {count: 200, topology: "
            "triangle_strip}, " +
            stages + "}");
    const std::vector<char> expected = result_of<char>(scenario);
    for (const std::string machine :
         {"", " --set gpu.compute_units=1 --set gpu.cu.waves_per_simd=1 --set gpu.shader_engines=1"}) {
        const Report result = run(scenario, "--dump out=small.bin --set gpu.raster.export_buffer=1KiB "
                                            "--set gpu.raster.parameter_cache=1KiB" +
                                                machine);
        EXPECT_GT(result["raster.stall_cycles.export_buffer"], 0);
        EXPECT_GT(result["raster.stall_cycles.parameter_cache"], 0);
        EXPECT_TRUE(read("small.bin") == std::string(expected.begin(), expected.end()));
    }
}

} // namespace
} // namespace durango::test
