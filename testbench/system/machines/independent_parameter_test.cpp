/// `gpu.tcc.slices`, `esram.clock`, `dram.interleave` and `dram.data_rate`, each varied alone.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

using testing::HasSubstr;

class IndependentParameters : public Program {
protected:
    Report stream(const std::string& resource, const std::string& traffic,
                  const std::string& settings) const {
        return run(fmt::format(
            "platform: {{set: {{generator.requests_per_clock: 16, generator.outstanding: 4096, {}}}}}\n"
            "resources: {{data: {{{}}}}}\nstreams: {{gen0: [traffic: {{resource: data, {}}}]}}",
            settings, resource, traffic));
    }

    /// The latency of a read that opens its row, and of one that has to close another.
    std::pair<double, double> dram_latencies(const std::string& options) const {
        write("miss.stl", "0: read 0\n");
        write("conflict.stl", "0: read 0\n500: read 0x10000\n");
        const auto longest = [&](const std::string& trace) -> double {
            return report("replay " + trace + " --into dct --set dram.bank_hash=false " +
                          options)["dram.read_latency_ns.max"];
        };
        return {longest("miss.stl"), longest("conflict.stl")};
    }
};

TEST_F(IndependentParameters, EachSliceAddsALineAClock) {
    for (const int slices : {1, 3, 12}) {
        const Report result = run(fmt::format(R"(
platform: {{set: {{generator.requests_per_clock: 16, generator.outstanding: 4096, gpu.tcc.slices: {}}}}}
resources: {{data: {{size: 48 KiB}}}}
streams: {{gen0: [traffic: {{resource: data, via: l2}}, delay: 1 ns, traffic: {{name: hits, resource: data, via: l2, bytes: 3 MiB}}]}})",
                                              slices));
        EXPECT_THAT(result.of("hits", "agents.gen0.gb_per_s"), within(0.02, slices * 64 * 0.853));
    }
}

TEST_F(IndependentParameters, SlicesAddCapacityButNoChannels) {
    const auto twice = [&](const char* slices) {
        return stream("size: 768 KiB", "via: l2, bytes: 1536 KiB", std::string("gpu.tcc.slices: ") + slices);
    };
    const Report four = twice("0");
    const Report twelve = twice("12");
    EXPECT_EQ(four["dram.read_bytes"], 1536 << 10);
    EXPECT_EQ(twelve["dram.read_bytes"], 768 << 10);
    EXPECT_EQ(twelve["sram_bytes"] - four["sram_bytes"], 8 * (128 << 10));
    EXPECT_EQ(twice("4").json["metrics"], four.json["metrics"]);
}

TEST_F(IndependentParameters, ChannelsAddBandwidthBehindTheSameSlices) {
    for (const int channels : {1, 3, 8}) {
        const Report result = stream(
            "size: 3 MiB", "via: l2",
            fmt::format(
                "gpu.tcc.slices: 4, gpu.tcc.miss_limit: 512, gpu.tcc.waiting_limit: 1024, dram.channels: {}",
                channels));
        EXPECT_THAT(result["dram.gb_per_s"], between(0.85 * 17.07 * channels, 17.07 * channels));
    }
}

TEST_F(IndependentParameters, EsramRunsOnItsOwnClock) {
    const auto rate = [&](const std::string& settings) {
        return stream("size: 2 MiB, memory: esram", "op: read", settings)["esram.gb_per_s"];
    };
    EXPECT_THAT(rate("esram.clock: 400 MHz"), within(0.02, 4 * 32 * 0.4));
    EXPECT_THAT(rate("esram.clock: 1.2 GHz"), within(0.02, 4 * 32 * 1.2));
    EXPECT_THAT(rate("esram.clock: 853 MHz, gpu.clock: 1.2 GHz"), within(0.02, 4 * 32 * 0.853));
    EXPECT_THAT(rate("gpu.clock: 1.2 GHz"), within(0.02, 4 * 32 * 1.2));
}

TEST_F(IndependentParameters, TheInterleaveDecidesHowManyChannelsAStrideReaches) {
    for (const auto& [interleave, stride, channels] :
         {std::tuple{256, 1024, 1}, {512, 1024, 2}, {1024, 1024, 4}, {128, 256, 2}, {64, 256, 1}}) {
        const Report result =
            stream("size: 4 MiB", fmt::format("pattern: strided, stride: {}, bytes: 1 MiB", stride),
                   fmt::format("dram.interleave: {}, dram.read_tokens: 0", interleave));
        EXPECT_THAT(result["dram.gb_per_s"], between(0.85 * 17.07 * channels, 17.07 * channels))
            << interleave;
    }
}

TEST_F(IndependentParameters, TheDataRateKeepsTheTimingsInNanoseconds) {
    // Twice the rate: a clock of the controller, tRCD and CL of 13.125 ns each, and a burst. Then tRP as
    // well.
    constexpr double clock = 0.9375 / 2;
    const auto [miss, conflict] = dram_latencies("--set 'dram.data_rate=4266.6666666666667 MT/s'");
    EXPECT_NEAR(miss, clock + 2 * 13.125 + 4 * clock, 1e-3);
    EXPECT_NEAR(conflict - miss, 13.125, 1e-3);
    // At 1600 MT/s, 13.125 ns are rounded up to 11 clocks of 1.25 ns.
    EXPECT_NEAR(dram_latencies("--set dram.data_rate=1.6GT/s").first, (1 + 11 + 11 + 4) * 1.25, 1e-3);
    EXPECT_NEAR(dram_latencies("--set dram.clock=800MHz").first, (1 + 14 + 14 + 4) * 1.25, 1e-3);
}

TEST_F(IndependentParameters, TheDataRateSetsThePeakAndKeepsTheShareOfRefresh) {
    const Report ddr3 = stream("size: 8 MiB", "op: read", "dram.data_rate: 1333 MT/s");
    EXPECT_THAT(ddr3["dram.gb_per_s"], within(0.02, 4 * 8 * 1.333 * (1 - (260 + 2 * 13.125) / 7800)));
    EXPECT_EQ(ddr3["dram.commands.refresh"], 4 * std::floor(ddr3["time_ns"] / 7800));
    const Report gddr5 =
        run("resources: {data: {size: 64 KiB}}\nstreams: {gen0: [traffic: {resource: data}]}",
            "--preset ps4 --set dram.data_rate=6500MT/s");
    EXPECT_THAT(gddr5["dram.gb_per_s"] / gddr5["dram.share_of_peak"], within(1e-6, 8 * 4 * 6.5));
}

TEST_F(IndependentParameters, TheClockAloneGetsANote) {
    const std::string scenario =
        "resources: {data: {size: 64}}\nstreams: {gen0: [traffic: {resource: data}]}";
    const auto warnings = [&](const std::string& options) {
        return run(scenario, options).json["warnings"].dump();
    };
    EXPECT_THAT(
        warnings("--set dram.clock=1600MHz"),
        testing::AllOf(HasSubstr("tRCD is 8.75 ns, not 13.1"), HasSubstr("dram.data_rate to 3200 MT/s")));
    EXPECT_THAT(warnings("--preset ps4 --set dram.clock=1500MHz"), HasSubstr("dram.data_rate to 6000 MT/s"));
    EXPECT_EQ(warnings("--set dram.data_rate=3200MT/s"), "[]");
    EXPECT_EQ(warnings("--set dram.clock=1600MHz --set dram.trcd=21"), "[]");
    EXPECT_EQ(warnings("--preset ps4"), "[]");
    EXPECT_THAT(durango("sweep test.yaml --vary dram.clock=800MHz,1GHz --out out").errors,
                HasSubstr("timings count clocks"));
}

TEST_F(IndependentParameters, ASavedConfigLoadsInAnyOrder) {
    const Report first = run("resources: {data: {size: 256 KiB}}\nstreams: {gen0: [traffic: {resource: data, "
                             "via: l2, pattern: random}]}",
                             "--preset ps4 --set dram.data_rate=6500MT/s --set dram.trcd=19 --set "
                             "dram.channels=6 --set gpu.tcc.slices=5 "
                             "--set dram.interleave=512 --set esram.clock=1GHz --dump-config saved.yaml");
    write("reversed.yaml", "set:\n" + shell("grep '^  [a-z]*\\.' saved.yaml | tac").out);
    for (const std::string file : {"saved.yaml", "reversed.yaml"}) {
        const Report again = report("run test.yaml --config " + file);
        EXPECT_EQ(again.json["config"], first.json["config"]);
        EXPECT_EQ(again.json["metrics"], first.json["metrics"]);
    }
}

TEST_F(IndependentParameters, ValuesThatCannotBeBuiltAreRefused) {
    const std::string scenario =
        "resources: {data: {size: 64}}\nstreams: {gen0: [traffic: {resource: data}]}";
    EXPECT_THAT(refusal(scenario, "--set dram.data_rate=5500"), HasSubstr("dram.data_rate of 5500 T/s"));
    EXPECT_THAT(refusal(scenario, "--set dram.data_rate=5GB/s"), HasSubstr("MT/s"));
    EXPECT_THAT(refusal(scenario, "--set esram.clock=853"), HasSubstr("at least 1 MHz"));
    EXPECT_THAT(refusal(scenario, "--set dram.interleave=384"), HasSubstr("a power of two"));
}

/// These scenarios check their own data, which passes through shaders, render back ends, DMA engines and
/// cores.
TEST_F(IndependentParameters, DataStaysRight) {
    for (const std::string machine :
         {"--set dram.interleave=64 --set dram.channels=3 --set gpu.tcc.slices=12",
          "--set dram.interleave=64KiB --set dram.channels=6 --set gpu.tcc.slices=1 --set "
          "gpu.render_backends=8"}) {
        for (const std::string timing : {" --timing full", " --timing off"}) {
            const Report result = run(R"(
resources:
  color: {width: 100, height: 70, format: rgba8, esram: 50%, expect: {color: [1, 0, 1, 1]}}
  from: {size: 200 KiB, init: index}
  middle: {size: 200 KiB, memory: cached_coherent}
  to: {size: 200 KiB, expect: index + 1}
kernels:
  add: {code: [load: {from: middle, offset: thread * 4, as: word}, store: {to: to, offset: thread * 4, value: word + 1}]}
streams:
  dma1: [copy: {from: from, to: middle}, signal: copied]
  graphics: [draw: {target: color, color: [1, 0, 1, 1]}, wait: copied, dispatch: {kernel: add, groups: 800}, flush_gpu_caches])",
                                      machine + timing);
            EXPECT_EQ(result["resources.to.wrong_words"] + result["resources.color.wrong_words"], 0);
        }
    }
}

TEST_F(IndependentParameters, TiledPixelsBypassTheHubAtAnyInterleave) {
    for (const std::string interleave : {"64", "512", "4KiB"}) {
        const Report result =
            run("resources: {color: {width: 128, height: 128, format: rgba8}}\n"
                "streams: {graphics: [draw: {target: color, color: [1, 0, 1, 1]}, flush_gpu_caches]}",
                "--set dram.interleave=" + interleave);
        EXPECT_EQ(result["rb.hub_bytes"], 0);
        EXPECT_GE(result["rb.write_bytes"], 128 * 128 * 4);
    }
}

} // namespace
} // namespace durango::test
