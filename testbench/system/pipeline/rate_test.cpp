/// The rates are those of the report of February 2013, which follows the GPU paper and keeps its table.
#include <system/pipeline/pipeline_fixture.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

class PipelineRates : public PipelineProgram {
protected:
    static constexpr const char* no_pixels =
        "float4 vertex_main() : SV_Position { return 0; }\nvoid pixel_main() {}";

    double clocks_of(const std::string& hlsl, const std::string& resources, const std::string& draw,
                     const std::string& options = "") const {
        constexpr double clocks_per_ns = 0.853;
        write("test.yaml", "version: 1\n" + scenario_of(hlsl, resources,
                                                        "draw: {name: timed, isolate: true, " + draw + "}"));
        const Outcome outcome = durango("run test.yaml --json out.json " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return Report{nlohmann::json::parse(read("out.json"))}.of("timed", "time_ns") * clocks_per_ns;
    }
};

TEST_F(PipelineRates, EachShaderEngineTakesAVertexPerClock) {
    const std::string draw = "target: out, vertex_kernel: v, geometry: {count: 300000}";
    EXPECT_THAT(300'000 / clocks_of(no_pixels, "out: {width: 8, height: 8}", draw), within(0.05, 2));
    EXPECT_THAT(300'000 /
                    clocks_of(no_pixels, "out: {width: 8, height: 8}", draw, "--set gpu.shader_engines=1"),
                within(0.05, 1));
}

/// The indices are those of a triangle list that reuses two of every three vertices.
TEST_F(PipelineRates, EachShaderEngineTakesAPrimitivePerClock) {
    const std::string resources =
        "out: {width: 8, height: 8}, order: {size: 1200000, init: (index / 3 % 30) * 0x10001 + 0x10000}";
    EXPECT_THAT(
        200'000 /
            clocks_of(
                no_pixels, resources,
                "target: out, vertex_kernel: v, indices: order, index_size: 2, geometry: {count: 600000}"),
        within(0.05, 2));
    EXPECT_THAT(
        200'000 /
            clocks_of(no_pixels, "out: {width: 8, height: 8}",
                      "target: out, vertex_kernel: v, geometry: {count: 200002, topology: triangle_strip}"),
        within(0.05, 2));
}

TEST_F(PipelineRates, EachComputeUnitFetchesFourVertexElementsPerClock) {
    constexpr unsigned attributes = 32;
    std::string bindings;
    for (unsigned index = 0; index < attributes; ++index) {
        bindings += fmt::format("A{}: {{from: data, offset: {}, stride: 8}}, ", index,
                                512 * (index % 16) + 4 * (index / 16));
    }
    const std::string hlsl = R"(struct Input { float a[32] : A; };
        float4 vertex_main(Input input) : SV_Position {
            float sum = 0;
            [unroll] for (int index = 0; index < 32; ++index) sum += input.a[index];
            return sum;
        }
        void pixel_main() {})";
    EXPECT_THAT(64.0 * 2000 * attributes /
                    clocks_of(hlsl, "out: {width: 8, height: 8}, data: {size: 8 KiB}",
                              "target: out, vertex_kernel: v, attributes: {" + bindings +
                                  "}, geometry: {topology: point_list, count: 64, instances: 2000}"),
                within(0.05, 4 * 12));
}

/// With eight render back ends, scan conversion is the limit.
TEST_F(PipelineRates, EachShaderEngineScansSixteenPixelsPerClock) {
    const std::string hlsl =
        "float4 vertex_main(uint id : SV_VertexID) : SV_Position { return float4(corner(id), 0, 1); }\n"
        "float4 pixel_main() : SV_Target { return 1; }";
    EXPECT_THAT(8.0 * 512 * 512 /
                    clocks_of(hlsl, "out: {width: 512, height: 512, format: r8, memory: esram}",
                              std::string("target: out, geometry: {instances: 8}, ") + stages,
                              "--set gpu.render_backends=8 --set gpu.shader_engines=1"),
                within(0.05, 16));
}

/// The difference between two shaders leaves out the instructions that every pixel needs.
TEST_F(PipelineRates, TheComputeUnitsInterpolate384FloatsPerClock) {
    const auto clocks_with = [&](unsigned inputs) {
        return clocks_of(fmt::format(R"(struct V {{ float4 a[{0}] : A; }};
            float4 vertex_main(uint id : SV_VertexID, out V v) : SV_Position {{
                [unroll] for (int index = 0; index < {0}; ++index) v.a[index] = id + index;
                return float4(corner(id), 0, 1);
            }}
            float4 pixel_main(V v) : SV_Target {{
                float4 sum = 0;
                [unroll] for (int index = 0; index < {0}; ++index) sum += v.a[index];
                return sum;
            }})",
                                     inputs),
                         "out: {width: 512, height: 512, memory: esram}",
                         std::string("target: out, ") + stages);
    };
    // Each float also takes one addition, of which the CUs do 768 in a clock.
    const double floats = 512.0 * 512 * 4 * 12;
    EXPECT_THAT(floats / (clocks_with(24) - clocks_with(12) - floats / 768), within(0.05, 384));
}

} // namespace
} // namespace durango::test
