#include <support/program.hpp>

namespace durango::test {
namespace {

using Streams = Program;

TEST_F(Streams, TheNthWaitNeedsTheNthSignal) {
    const Report result = run(R"(
streams:
  gen0: [delay: 1 us, signal: go, delay: 2 us, signal: go]
  gen1: [wait: go, {name: first, delay: 1 ns}, wait: go, {name: second, delay: 1 ns}])");
    EXPECT_EQ(result.json["steps"]["first"]["start_ns"], 1000);
    EXPECT_EQ(result.json["steps"]["second"]["start_ns"], 3000);
}

TEST_F(Streams, ANamedRepeatTimesItsIterationsAfterTheWarmUp) {
    const Report result = run(R"(
streams:
  gen0:
    - repeat: {name: frame, var: time, values: [9, 1, 2, 6], warmup: 1, steps: [delay: "${time} us"]})");
    EXPECT_EQ(result["time_ns"], 18000);
    EXPECT_EQ(result.of("frame", "iteration_ns.mean"), 3000);
    EXPECT_EQ(result.of("frame", "iteration_ns.min"), 1000);
    EXPECT_EQ(result.of("frame", "iteration_ns.max"), 6000);
}

TEST_F(Streams, AStepCountsOnlyItsOwnRequestsOverAllRepeats) {
    const Report result = run(R"(
resources: {a: {size: 4 KiB}}
streams:
  gen0: [repeat: {count: 3, steps: [traffic: {name: mine, resource: a}]}]
  gen1: [traffic: {resource: a, op: write}])");
    EXPECT_EQ(result.of("mine", "dram.read_bytes"), 3 * 4096);
    EXPECT_EQ(result.of("mine", "dram.write_bytes"), 0);
    EXPECT_EQ(result["agents.gen1.garlic.write_bytes"], 4096);
}

TEST_F(Streams, ANameNeverChangesTiming) {
    const auto time = [this](const std::string& name) {
        return run("\nresources: {a: {size: 1 MiB}}\nstreams: {gen0: [traffic: {" + name +
                   "resource: a, op: mixed, pattern: random}, traffic: {resource: a}]}")["time_ns"];
    };
    EXPECT_EQ(time("name: named, "), time(""));
}

TEST_F(Streams, BackgroundWorkLastsAsLongAsTheOthers) {
    const Report result = run(R"(
resources: {a: {size: 4 KiB}}
streams:
  gen0: [delay: 100 us]
  gen1: [traffic: {resource: a, rate: 4 GB/s, background: true}])");
    EXPECT_EQ(result["time_ns"], 100'000);
    EXPECT_THAT(result["agents.gen1.read_bytes"], within(0.01, 400'000));
    EXPECT_EQ(result.json["requests"]["issued"], result.json["requests"]["completed"]);
}

TEST_F(Streams, OneOutstandingRequestRunsAtTheLatency) {
    const Report result = run(R"(
resources: {a: {size: 1 MiB}}
streams: {gen0: [traffic: {resource: a, stride: 4 KiB, bytes: 6400, outstanding: 1}]})");
    EXPECT_THAT(result["time_ns"], within(1e-6, 100 * result["agents.gen0.read_latency_ns.mean"]));
    EXPECT_EQ(result.bottleneck(), "gen0 outstanding");
}

TEST_F(Streams, TheSeedAloneDecidesTheResults) {
    const std::string scenario = R"(
resources: {a: {size: 1 MiB}}
streams: {gen0: [traffic: {resource: a, op: mixed, write_share: 25%, pattern: random}]})";
    const Report result = run(scenario, "--seed 7");
    EXPECT_THAT(result["dram.write_bytes"], within(0.05, 1 << 18));
    EXPECT_EQ(run(scenario, "--seed 7").json, result.json);
    EXPECT_NE(run(scenario, "--seed 8")["time_ns"], result["time_ns"]);
}

TEST_F(Streams, ADeadlockSaysWhoWaitsForWhat) {
    const Report result = run(R"(
resources: {a: {size: 4 KiB}}
streams:
  gen0: [wait: ping, signal: pong]
  gen1: [wait: pong, signal: ping]
  gen2: [traffic: {resource: a, background: true}])",
                              "", 3);
    EXPECT_EQ(result.json["status"], "error");
    EXPECT_EQ(result.json["violations"][1]["where"], "gen1");
    EXPECT_THAT(result.json["violations"][1]["detail"].get<std::string>(),
                testing::HasSubstr("test.yaml:5 for signal 'pong'"));
}

TEST_F(Streams, MaxTimeStopsARunThatIsLonger) {
    const std::string scenario = "\nstreams: {gen0: [delay: 10 us]}";
    EXPECT_EQ(run(scenario, "--max-time 10us").json["status"], "passed");
    EXPECT_EQ(run(scenario, "--max-time 9us", 3).json["violations"][0]["rule"], "max-time");
}

TEST_F(Streams, AMissedExpectationOrAWrongValueFails) {
    const std::string scenario = R"(
vars: {word: 1, least: 4 KiB}
resources: {a: {size: 4 KiB, init: 1}}
streams: {gen0: [traffic: {resource: a, expect: "${word}"}]}
expect: {dram.read_bytes: {min: "${least}"}})";
    EXPECT_EQ(run(scenario).json["status"], "passed");
    EXPECT_EQ(run(scenario, "--set vars.least=4097", 1).json["expectations"][1]["actual"], 4096);
    EXPECT_EQ(run(scenario, "--set vars.word=2", 1)["agents.gen0.wrong_reads"], 64);
}

} // namespace
} // namespace durango::test
