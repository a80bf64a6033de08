/// Mistakes that people make in their first scenarios, and what the program says of them.
#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class FirstMistakes : public Program {
protected:
    FirstMistakes() {
        write("mesh.hlsl", R"hlsl(
float4 place(float3 corner : POSITION) : SV_Position { return float4(corner, 1); }
float4 paint() : SV_Target { return 1; }
groupshared uint shared_words[128];
RWStructuredBuffer<uint> words;
[RootSignature("UAV(u0)")] [numthreads(128, 1, 1)]
void reverse(uint index : SV_GroupIndex) {
    shared_words[index] = index;
    words[index] = shared_words[127 - index];
})hlsl");
    }

    std::string warnings_of_draw(const std::string& before, const std::string& stride) const {
        return run(R"(
resources:
  screen: {width: 32, height: 32, format: rgba8}
  depth: {width: 32, height: 32, format: d32f}
  corners: {init: {floats: [[-1, -1, 0.5], [0, 1, 0.5], [1, -1, 0.5]]}}
kernels: {place: {source: mesh.hlsl, entry: place}, paint: {source: mesh.hlsl, entry: paint}}
streams:
  graphics: [)" + before +
                   "draw: {target: screen, depth: depth, vertex_kernel: place, pixel_kernel: paint, "
                   "geometry: {count: 3}, attributes: {POSITION: {from: corners, stride: " +
                   stride + "}}}]")
            .json["warnings"]
            .dump();
    }
};

TEST_F(FirstMistakes, ARunThatDrawsNoPixelSaysWhy) {
    const std::string clear = "clear: {target: depth, depth: 1}, ";
    EXPECT_EQ(warnings_of_draw(clear, "12"), "[]");
    EXPECT_THAT(warnings_of_draw("", "12"), HasSubstr("failed the depth or stencil test"));
    EXPECT_THAT(warnings_of_draw(clear, "0"), HasSubstr("every primitive was culled"));
}

TEST_F(FirstMistakes, TheFirstLineCountsRacesAndARootSignatureIsNoWarning) {
    write("race.yaml", R"(version: 1
resources: {words: {size: 512}}
kernels: {reverse: {source: mesh.hlsl, entry: reverse}}
streams: {compute0: [dispatch: {kernel: reverse, groups: 1, args: {words: words}}]})");
    const Outcome outcome = durango("run race.yaml");
    EXPECT_THAT(outcome.out.substr(0, outcome.out.find('\n')),
                testing::ContainsRegex("passed, .*, with . race"));
    EXPECT_THAT(outcome.errors, testing::Not(HasSubstr("warning")));
}

TEST_F(FirstMistakes, CompilingAVertexShaderAsksForItsStage) {
    EXPECT_THAT(durango("compile mesh.hlsl --entry place").errors, HasSubstr("--stage"));
}

TEST_F(FirstMistakes, RandomBitsInAFloatSurfaceGetAWarning) {
    const auto warnings = [&](const std::string& format) {
        return run("resources: {image: {width: 8, height: 8, init: random, format: " + format +
                   "}}\nstreams: {gen0: [delay: 1 ns]}")
            .json["warnings"]
            .dump();
    };
    EXPECT_THAT(warnings("rgba16f"), HasSubstr("'image' has NaNs"));
    EXPECT_EQ(warnings("rgba8"), "[]");
}

TEST_F(FirstMistakes, OpenClsSizesAreTranslated) {
    write("sum.cl", "kernel void sum(local int* part) { part[0] = 1; }");
    const std::string start =
        "kernels: {sum: {source: sum.cl}}\nstreams: {compute0: [dispatch: {kernel: sum, ";
    EXPECT_THAT(refusal(start + "global_size: 512}]}"), HasSubstr("global size divided by"));
    EXPECT_THAT(refusal(start + "groups: 2, threads: 64, args: {part: 1024}}]}"),
                HasSubstr("{local: 1 KiB}"));
}

} // namespace
} // namespace durango::test
