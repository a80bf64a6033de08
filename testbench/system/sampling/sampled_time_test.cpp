/// The times, counters and reports of `--timing sampled`. testbench/sampling_accuracy/ measures its error.
#include "sampled_fixture.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

const std::string computing = R"(
resources: {from: {size: 4 MiB}, to: {size: 4 MiB}}
kernels: {k: {code: [alu: 100]}}
streams:
)";

TEST_F(Sampled, TimesSmallWorkAsFullDoes) {
    const Report full = report("run compiled/reduction");
    const Report sampled = report("run compiled/reduction --timing sampled");
    EXPECT_EQ(timed_share(sampled), 1);
    EXPECT_EQ(sampled.json["timing"]["interval_ns"],
              nlohmann::json::array({full["time_ns"], full["time_ns"]}));
    EXPECT_EQ(sampled.json["kernels"], full.json["kernels"]);
    EXPECT_EQ(sampled.json["expectations"], full.json["expectations"]);
}

TEST_F(Sampled, EstimatesADispatchAndScalesItsCounters) {
    const Report report =
        run(computing + "  compute0: [dispatch: {kernel: k, groups: 48000}]", "--timing sampled");
    EXPECT_LT(timed_share(report), 0.25);
    EXPECT_THAT(report["time_ns"], within(0.01, alu_ns(48000)));
    EXPECT_THAT(alu_ns(48000),
                between(report.json["timing"]["interval_ns"][0], report.json["timing"]["interval_ns"][1]));
    EXPECT_EQ(report["shader.groups"], 48000);
    EXPECT_EQ(report["shader.instructions.vector_alu"], 48000 * 100);
    EXPECT_THAT(report["simd.busy_cycles.vector_alu"], within(0.01, 48000 * 400));
    EXPECT_EQ(report.bottleneck(), "simd vector_alu");
}

TEST_F(Sampled, SaysWhatItCannotSeeAndChecksNoEstimate) {
    write("a.yaml", "version: 1" + computing +
                        "  compute0: [dispatch: {kernel: k, groups: 20000}]\nexpect: {time_ns: 1}");
    const Outcome outcome = durango("run a.yaml --timing sampled");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("stale.reads.cannot.be.seen"));
    EXPECT_THAT(outcome.errors, HasSubstr("only the expectations on data are checked"));
}

TEST_F(Sampled, PaysSkippedTimeBeforeAFenceOrAnotherStep) {
    const Report report = run_with("sampled", computing + R"(
  compute0: [dispatch: {name: first, kernel: k, groups: 24000}, signal: done, dispatch: {name: second, kernel: k, groups: 48}]
  dma1: [wait: done, copy: {name: copy, from: from, to: to, bytes: 64}])");
    EXPECT_LT(timed_share(report), 0.5);
    EXPECT_THAT(report.of("first", "time_ns"), within(0.02, alu_ns(24000)));
    for (const char* step : {"second", "copy"}) {
        EXPECT_THAT(report.json["steps"][step]["start_ns"].get<double>(), within(0.03, alu_ns(24000)))
            << step;
    }
}

/// The dispatcher takes groups from the two in turn, so the shorter ends when both have run its number.
TEST_F(Sampled, KeepsTwoQueuesInStep) {
    const Report report = run_with("sampled", computing + R"(
  compute0: [dispatch: {name: short, kernel: k, groups: 24000}]
  compute1: [dispatch: {name: long, kernel: k, groups: 72000}])");
    EXPECT_LT(timed_share(report), 0.3);
    EXPECT_THAT(report.of("short", "time_ns"), within(0.02, alu_ns(48000)));
    EXPECT_THAT(report.of("long", "time_ns"), within(0.02, alu_ns(96000)));
}

TEST_F(Sampled, OwesNothingWhenADelayEnds) {
    const Report report = run_with("sampled", computing + R"(
  compute0: [dispatch: {kernel: k, groups: 48000}]
  compute1: [delay: 200 us, dispatch: {name: late, kernel: k, groups: 12}])");
    EXPECT_LT(timed_share(report), 0.5);
    EXPECT_THAT(report.json["steps"]["late"]["start_ns"].get<double>(), between(200e3, 202e3));
    EXPECT_THAT(report["time_ns"], within(0.02, alu_ns(48012)));
}

TEST_F(Sampled, TimesEverythingWhileADmaEngineWorks) {
    const Report report = run_with("sampled", computing + R"(
  compute0: [dispatch: {kernel: k, groups: 12000}]
  dma1: [copy: {from: from, to: to}])");
    EXPECT_EQ(timed_share(report), 1);
}

TEST_F(Sampled, SkipsRepeatedLaunchesButNotAHeavierOne) {
    const std::string scenario = R"(
resources: {rounds: {size: 4, init: 0}}
kernels:
  k: {code: [constant: {from: rounds, offset: 0, as: done, via: scalar}, loop: {var: i, count: "done == 45 ? 50 : 1", code: [alu: 100]}]}
  count: {code: [atomic: {to: rounds, offset: 0}]}
streams:
  compute0:
    - repeat: {count: 80, steps: [dispatch: {kernel: k, groups: 96}, barrier, dispatch: {kernel: count, groups: 1, threads: 1}, barrier]}
)";
    const Report sampled = run_with("sampled", scenario);
    EXPECT_LT(timed_share(sampled), 0.7);
    EXPECT_THAT(sampled["time_ns"], within(0.02, run_with("full", scenario)["time_ns"]));
}

TEST_F(Sampled, ScalesTheProfileByLine) {
    write("k.cl",
          "kernel void k(global uint* to) {\n uint x = get_global_id(0);\n for (int i = 0; i < 16; ++i)\n"
          "  x = x * x + i;\n to[get_global_id(0)] = x;\n}");
    const std::string scenario = R"(
resources: {to: {size: 4 MiB}}
kernels: {k: {source: k.cl}}
streams: {compute0: [dispatch: {kernel: k, groups: 16384, threads: 64, args: {to: to}}]})";
    const Report sampled = run_with("sampled", scenario);
    const nlohmann::json full = run_with("full", scenario).json["kernels"]["k"]["lines"];
    const nlohmann::json& lines = sampled.json["kernels"]["k"]["lines"];
    EXPECT_LT(timed_share(sampled), 0.5);
    ASSERT_EQ(lines.size(), full.size());
    double cycles = 0;
    double full_cycles = 0;
    for (std::size_t index = 0; index < full.size(); ++index) {
        EXPECT_EQ(lines[index]["instructions"], full[index]["instructions"]);
        cycles += lines[index]["cycles"].get<double>();
        full_cycles += full[index]["cycles"].get<double>();
    }
    EXPECT_THAT(cycles, within(0.15, full_cycles));
}

TEST_F(Sampled, IsTakenByStudiesWhichRefuseTimingOff) {
    write("a.yaml", "version: 1" + computing + "  compute0: [dispatch: {kernel: k, groups: 20000}]");
    const std::string sweep = "sweep a.yaml --vary gpu.compute_units=6,12 --out points --timing ";
    EXPECT_THAT(durango(sweep + "off").errors, HasSubstr("expected full or sampled"));
    EXPECT_EQ(durango(sweep + "sampled").status, 0);
    EXPECT_THAT(shell("grep -r -l timed_share points | wc -l").out, testing::Not(testing::StartsWith("0")));
}

} // namespace
} // namespace durango::test
