/// The first what-if studies that an architect tries: faster DRAM, a larger L2, a smaller TLB, another chip.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

class WhatIf : public Program {
protected:
    Report read_stream(const std::string& options) const {
        return run(R"(
resources: {source: {size: 2 MiB}}
kernels: {stream: {code: [load: {from: source, offset: thread * 16, size: 16}]}}
streams: {compute0: [dispatch: {kernel: stream, groups: 2048}]})",
                   options);
    }
};

TEST_F(WhatIf, AStreamFollowsThePeakOfDram) {
    for (const char* options : {"", "--preset ps4", "--preset xbox-one-x", "--preset r7-260x",
                                "--set dram.clock=1600MHz", "--set dram.data_rate=3200MT/s"}) {
        EXPECT_GT(read_stream(options)["dram.share_of_peak"], 0.6) << options;
    }
}

TEST_F(WhatIf, AStreamDoesNotFollowTheGpusClock) {
    EXPECT_THAT(read_stream("--preset xbox-one-s")["time_ns"], within(0.02, read_stream("")["time_ns"]));
}

TEST_F(WhatIf, AFlushScansTheL2AtItsFlushRate) {
    const auto flush_clocks = [&](const std::string& options) {
        return run("streams: {compute0: [flush_gpu_caches: {name: flush}]}", options).of("flush", "time_ns") *
               0.853;
    };
    const double at_once = flush_clocks("--set gpu.tcc.flush_rate=2048");
    EXPECT_NEAR(flush_clocks("") - at_once, 2048 - 1, 2);
    EXPECT_NEAR(flush_clocks("--set gpu.tcc.slice_size=2MiB --set gpu.tcc.flush_rate=64") - at_once, 512 - 1,
                2);
}

TEST_F(WhatIf, ATlbMissOnEveryAccessCostsTimeAndTraffic) {
    const auto with_entries = [&](int entries) {
        return run(R"(
resources: {source: {size: 128 MiB}}
kernels: {stride: {code: [load: {from: source, offset: "thread % 2048 * 64 KiB + (thread / 2048 + thread) % 1024 * 64"}]}}
streams: {compute0: [dispatch: {kernel: stride, groups: 512}]})",
                   fmt::format("--set mcd.tlb_entries={}", entries));
    };
    const Report small = with_entries(1);
    const Report large = with_entries(4096);
    // Each of the two MCDs makes four walks of 64 clocks at a time.
    EXPECT_THAT(small["time_ns"], within(0.1, small["mcd.tlb_misses"] / 2 / 4 * 64 / 0.853));
    EXPECT_GT(small["time_ns"], 2 * large["time_ns"]);
    EXPECT_GT(small["mcd.table_reads"], 4 * large["mcd.table_reads"]);
    EXPECT_EQ(small["dram.read_bytes"] - large["dram.read_bytes"],
              64 * (small["mcd.table_reads"] - large["mcd.table_reads"]));
}

TEST_F(WhatIf, HawaiiMultipliesDoublesAndIntegersTwiceAsFast) {
    write("chain.cl", R"(
kernel void chain(global T* out, T x) {
    T y = get_local_id(0);
    #pragma unroll
    for (int step = 0; step < 128; ++step) { x = x * y; y = y * x; }
    out[get_global_id(0)] = y;
})");
    for (const auto& [type, saved_clocks] : {std::pair{"double", 32}, {"uint", 8}}) {
        const auto alu_clocks = [&, type = type](const char* preset) {
            return run(
                fmt::format(R"(
resources: {{out: {{size: 512}}}}
kernels: {{chain: {{source: chain.cl, entry: chain, defines: {{T: {}}}}}}}
streams: {{compute0: [dispatch: {{kernel: chain, groups: 1, threads: 64, args: {{out: out, x: 3}}}}]}})",
                            type),
                fmt::format("--set gpu.clock=1GHz --preset {}", preset))["simd.busy_cycles.vector_alu"];
        };
        EXPECT_THAT(alu_clocks("r7-260x") - alu_clocks("r9-290x"), within(0.02, 256 * saved_clocks)) << type;
    }
}

TEST_F(WhatIf, SixteenBackEndsFill64PixelsAClock) {
    const Report result = run(R"(
resources: {target: {width: 256, height: 128, format: rgba8, expect: {color: [1, 0, 0, 1]}}}
streams:
  graphics:
    - repeat: {name: fill, count: 64, steps: [draw: {target: target, color: [1, 0, 0, 1]}]}
    - flush_gpu_caches)",
                              "--preset r9-290x");
    EXPECT_THAT(result.of("fill", "raster.gpixel_per_s"), within(0.1, 64));
}

} // namespace
} // namespace durango::test
