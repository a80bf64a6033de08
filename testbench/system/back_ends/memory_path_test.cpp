/// The two graphics queues, and what PIX counts of the hub and of coherent memory.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

using GraphicsQueues = Program;
using PixCounters = Program;

TEST_F(GraphicsQueues, TheHigherPriorityDrawsFirstAndEqualOnesTakeTurns) {
    const std::string scenario = R"(
resources: {a: {width: 64, height: 64, expect: 0x18181818}, b: {width: 64, height: 64, expect: 0x18181818}}
streams:
  graphics: [repeat: {count: 24, steps: [draw: {name: title, target: a, blend: add, color: [0.004, 0.004, 0.004, 0.004], geometry: {size: 4}}]}]
  graphics1: [repeat: {count: 24, steps: [draw: {name: system, target: b, blend: add, color: [0.004, 0.004, 0.004, 0.004], geometry: {size: 4}}]}])";
    const auto share_until_end = [&](const std::string& step, const std::string& options) {
        const Report result = run(scenario, options);
        return (result.json["steps"][step]["start_ns"].get<double>() + result.of(step, "time_ns")) /
               result["time_ns"];
    };
    EXPECT_THAT(share_until_end("system", ""), between(0.5, 0.6));
    EXPECT_THAT(share_until_end("title", "--set qos.graphics.priority=2"), between(0.5, 0.6));
    EXPECT_GT(share_until_end("system", "--set qos.graphics1.priority=0"), 0.9);
}

TEST_F(PixCounters, AHubTransactionHasFrom32To256Bytes) {
    // A tile of 8x8 is one stripe under 1D tiling. In a linear target, it is 8 rows that lie apart.
    for (const auto& [target, size] :
         {std::pair{"tiling: 1d", 256}, {"tiling: linear", 32}, {"tiling: linear, format: rgba16f", 64}}) {
        const Report result = run(fmt::format("resources: {{a: {{width: 256, height: 256, {}}}}}\nstreams: "
                                              "{{graphics: [draw: {{target: a}}, flush_gpu_caches]}}",
                                              target));
        EXPECT_EQ(result["rb.hub_transaction_bytes"], size) << target;
        EXPECT_EQ(result["pix.HUBWrite"] * size, result["hub.write_bytes"]) << target;
    }
}

TEST_F(PixCounters, CoherentBytesAreAPartOfMainMemorys) {
    const Report result = run(R"(
resources: {dynamic: {size: 64 KiB, usage: dynamic}, plain: {size: 64 KiB}, fast: {size: 64 KiB, memory: esram}}
streams:
  dma1: [copy: {from: dynamic, to: plain}, copy: {from: plain, to: fast}, copy: {from: fast, to: dynamic, bytes: 16 KiB}])");
    EXPECT_EQ(result["pix.CoherentRead"], 64 * 1024);
    EXPECT_EQ(result["pix.CoherentWritten"], 16 * 1024);
    EXPECT_EQ(result["pix.MemoryRead"], 128 * 1024);
    EXPECT_EQ(result["pix.MemoryWritten"], 80 * 1024);
}

} // namespace
} // namespace durango::test
