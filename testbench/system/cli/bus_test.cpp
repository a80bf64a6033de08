#include <support/program.hpp>

namespace durango::test {
namespace {

class Buses : public Program {
protected:
    Report stream(const std::string& memory, const std::string& op, const std::string& options = "") {
        return report("run " + shipped("memory/buses.yaml") + " --set vars.memory=" + memory +
                      " --set vars.op=" + op + " " + options);
    }
};

TEST_F(Buses, GarlicStreamsCloseToWhatRefreshLeaves) {
    const Report result = stream("write_combined", "read");
    EXPECT_THAT(result["garlic.gb_per_s"], between(60, 66));
    EXPECT_EQ(result.bottleneck(), "dram data_bus");
    EXPECT_THAT(result["dram.peak_lost.refresh"], between(270.0 / 8320, (278.0 + 50) / 8320));
}

TEST_F(Buses, OnionReads24AndWrites15) {
    const Report reads = stream("cached_coherent", "read");
    EXPECT_THAT(reads["onion.gb_per_s"], between(20, 24));
    EXPECT_EQ(reads.bottleneck(), "onion bandwidth");
    EXPECT_THAT(stream("cached_coherent", "write")["onion.gb_per_s"], between(14, 15));
}

TEST_F(Buses, EsramReads109AndWrites95) {
    EXPECT_THAT(stream("esram", "read")["esram.gb_per_s"], between(98, 109.2));
    EXPECT_THAT(stream("esram", "write")["esram.gb_per_s"], between(90, 95.54));
}

TEST_F(Buses, RandomReadsAreBoundByTheActivateWindow) {
    const Report result =
        stream("write_combined", "read", "--set vars.pattern=random --set dram.read_tokens=0");
    const double four_bursts_a_window = 4 * 4 * 64 / (38 * 0.9375);
    EXPECT_THAT(result["garlic.gb_per_s"], between(0.85 * four_bursts_a_window, 1.05 * four_bursts_a_window));
    EXPECT_EQ(result.bottleneck(), "dram row_miss");
}

TEST_F(Buses, BandwidthFollowsAnOddCountOfChannels) {
    EXPECT_THAT(stream("write_combined", "read", "--set dram.channels=3")["garlic.gb_per_s"],
                between(45, 49.5));
}

TEST_F(Buses, GarlicWritesHoldBackEsramFarLessThanOnionWrites) {
    ASSERT_EQ(shell("sed '/^expect/,$d; s/cached_coherent/write_combined/' " +
                    shipped("memory/onion_backpressure.yaml") + " > plain.yaml")
                  .status,
              0);
    EXPECT_GE(report("run plain.yaml").of("contended", "esram.gb_per_s"), 45);
}

TEST_F(Buses, TheHubIsNarrower) {
    const Report result = run(R"(
resources: {buffer: {size: 2 MiB, memory: esram}}
streams: {gen0: [traffic: {resource: buffer, via: hub}]})");
    EXPECT_THAT(result["hub.gb_per_s"], between(26, 32 * 0.853));
}

TEST_F(Buses, DevicesAndOnionShareTheCoherentLimit) {
    const Report result = run(R"(
resources: {a: {size: 4 MiB, memory: cached_coherent}, b: {size: 4 MiB, memory: cached_coherent}}
streams:
  gen0: [traffic: {resource: a}]
  southbridge: [traffic: {resource: b, background: true}]
  audio: [traffic: {resource: b, offset: 2 MiB, rate: 1 GB/s, background: true}])");
    EXPECT_THAT(result["mct.gb_per_s"], between(28, 30));
    EXPECT_THAT(result["agents.audio.gb_per_s"], within(0.02, 1));
}

TEST_F(Buses, PriorityShortensTheLatencyOfALightAgent) {
    const std::string scenario = R"(
resources: {a: {size: 8 MiB}, b: {size: 8 MiB}}
streams:
  gen0: [traffic: {resource: a, pattern: random, background: true}]
  southbridge: [traffic: {resource: b, pattern: random, bytes: 64 KiB, outstanding: 1}])";
    const std::string latency = "agents.southbridge.read_latency_ns.mean";
    // Without tokens the other agent fills the controller's queue, so there is more to pass.
    const std::string full_queue = "--set dram.read_tokens=0";
    const std::string priority = " --set qos.southbridge.priority=1";
    EXPECT_LT(run(scenario, full_queue + priority)[latency], run(scenario, full_queue)[latency] / 2);
    EXPECT_LT(run(scenario, priority)[latency], run(scenario)[latency]);
}

TEST_F(Buses, LatencyRisesWithLoad) {
    const Report result = report("run " + shipped("memory/load_latency.yaml"));
    double last = 0;
    for (const char* step : {"at_4", "at_16", "at_32", "at_48", "at_60", "at_70"}) {
        const double latency = result.of(step, "agents.gen0.read_latency_ns.mean");
        EXPECT_GT(latency, last) << step;
        last = latency;
    }
}

TEST_F(Buses, EveryAgentReadsWhatAnotherWroteWithQueuesOneDeep) {
    std::string options;
    for (const char* queue :
         {"dram.queue_depth", "garlic.credits", "onion.credits", "mct.queue_depth", "esram.queue_depth",
          "mcd.write_queue_depth", "mcd.read_queue_depth", "hub.credits"}) {
        options += std::string(" --set ") + queue + "=1";
    }
    const Report result = run(R"(
resources:
  split: {size: 256 KiB, esram: 50%, init: 5}
  secret: {size: 64 KiB, flags: not_graphics, init: 6}
streams:
  gen0:
    - traffic: {resource: split, expect: 5, size: 100}
    - traffic: {resource: split, op: write, value: 7, size: 36, via: hub}
    - traffic: {resource: secret, op: write, value: 8, size: 36}
    - signal: written
  gen1: [wait: written, traffic: {resource: split, pattern: random, expect: 7}]
  audio:
    - traffic: {resource: secret, op: mixed, value: 8, size: 7, bytes: 8 KiB}
    - wait: written
    - traffic: {resource: secret, expect: 8})",
                              options);
    EXPECT_GT(result["mct.read_modify_writes"], 1000);
    EXPECT_EQ(result.json["expectations"].size(), 3U);
}

} // namespace
} // namespace durango::test
