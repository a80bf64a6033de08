/// Resources in the GDS, and ordered append.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

using testing::HasSubstr;

class GdsResources : public Program {
protected:
    /// Runs `body` for 4,096 threads, of which the earlier take longer to get there.
    Report append(const std::string& body, unsigned count, const std::string& expected) const {
        write("k.hlsl", R"(AppendStructuredBuffer<uint> list;
            [numthreads(128, 1, 1)] void main(uint id : SV_DispatchThreadID) {
                uint delay = id;
                [loop] for (uint step = id / 64; step < 64; step++) delay = delay * 3 + 1;
                uint value = delay == 12345 ? 0 : id;
                )" + body + "}");
        const std::string scenario = fmt::format(R"(
resources: {{list: {{size: {0} * 4, expect: "{1}"}}, count: {{size: 4, memory: gds, expect: {0}}}}}
kernels: {{k: {{source: k.hlsl}}}}
streams: {{compute0: [dispatch: {{kernel: k, groups: 32, args: {{list: list, list.counter: count}}}}]}})",
                                                 count, expected);
        run(scenario, "--timing off");
        return run(scenario);
    }
};

TEST_F(GdsResources, WavesAppendInLaunchOrder) {
    const Report result = append("if (id % 4 == 1) list.Append(value);", 1024, "index * 4 + 1");
    EXPECT_EQ(result["gds.ordered_instructions"], 64);
    EXPECT_GT(result["gds.order_wait_ns.max"], 100);
}

TEST_F(GdsResources, AWaveKeepsItsTurnThroughALoop) {
    append("[loop] for (uint pass = 0; pass < 2; pass++) list.Append(value + pass * 10000);", 8192,
           "index / 128 * 64 + index % 64 + index / 64 % 2 * 10000");
}

TEST_F(GdsResources, AWaveThatAppendsNothingHoldsUpNoBarrier) {
    append("if (id & 64) list.Append(value); GroupMemoryBarrierWithGroupSync();", 2048,
           "index / 64 * 128 + 64 + index % 64");
}

TEST_F(GdsResources, APixelShaderAppendsOnceForEachCoveredPixel) {
    write("k.hlsl", R"(AppendStructuredBuffer<uint> list;
        float4 main(float4 at : SV_Position) : SV_Target { list.Append(7); return ddx(at.x); })");
    run(R"(
resources:
  color: {width: 16, height: 16}
  list: {size: 1 KiB, expect: "index < 9 * 7 ? 7 : 0"}
  count: {size: 4, memory: gds, expect: 9 * 7}
kernels: {k: {source: k.hlsl}}
streams: {graphics: [draw: {target: color, pixel_kernel: k, geometry: {rectangles: [[0, 0], [9, 7]]}, args: {list: list, list.counter: count}}]})");
}

TEST_F(GdsResources, ASmallTargetTakesNoBandwidthOfMemory) {
    const std::string scenario = R"(
resources:
  small: {width: 128, height: 128, memory: gds, init: 0x01010101}
  copy: {width: 128, height: 128, expect: 0x41414141}
kernels: {k: {code: [load: {from: small, as: c}, export: {color: c}]}}
streams:
  graphics: [draw: {name: draw, target: small, color: [0.25, 0.25, 0.25, 0.25], blend: add}, )";
    const std::string reading = ", draw: {target: copy, pixel_kernel: k}]";
    run(scenario + "flush_gpu_caches" + reading, "--timing off");
    const Report result = run(scenario + "flush_gpu_caches" + reading);
    EXPECT_EQ(result.of("draw", "gds.read_bytes"), 64 * 1024);
    EXPECT_EQ(result.of("draw", "gds.write_bytes"), 64 * 1024);
    EXPECT_EQ(result.of("draw", "garlic.write_bytes"), 0);
    EXPECT_EQ(run(scenario + "barrier" + reading, "", 1).json["hazards"].at(0)["fix"], "flush_gpu_caches");
}

TEST_F(GdsResources, TooMuchOrTheCpuIsRefused) {
    EXPECT_THAT(refusal("resources: {a: {size: 60 KiB, memory: gds}, b: {size: 8 KiB, memory: "
                        "gds}}\nstreams: {graphics: [barrier]}"),
                HasSubstr("b: it needs 8 KiB of the GDS; expected at most the 4 KiB"));
    EXPECT_THAT(refusal("resources: {a: {size: 1 MiB, memory: gds}}\nstreams: {graphics: [barrier]}"),
                HasSubstr("at most 64 KiB"));
    EXPECT_THAT(refusal("resources: {a: {size: 4, memory: gds}}\nstreams: {cpu0: [read: {resource: a}]}"),
                HasSubstr("cannot reach the GDS"));
}

} // namespace
} // namespace durango::test
