#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

constexpr double cpu_clock = 1.75;

class Cpu : public Program {
protected:
    static std::string with(const std::string& streams) {
        return R"(
resources:
  cached: {size: 8 MiB, memory: cached_noncoherent}
  combined: {size: 1 MiB}
  fast: {size: 64 KiB, memory: esram}
streams:)" + streams;
    }
};

TEST_F(Cpu, LatencyClimbsFromTheL1ToDram) {
    const Report result = run(with(R"(
  cpu0:
    - traffic: {name: dram, resource: cached, range: 256 KiB, size: 4, stride: 64, bytes: 16 KiB, outstanding: 1}
    - traffic: {name: l2, resource: cached, range: 256 KiB, size: 4, stride: 64, bytes: 16 KiB, outstanding: 1}
    - read: {resource: cached, bytes: 16 KiB}
    - traffic: {name: l1, resource: cached, range: 16 KiB, size: 4, outstanding: 1}
    - write: {resource: cached, bytes: 256 KiB}
    - signal: dirty
  cpu4: [wait: dirty, traffic: {name: neighbour, resource: cached, range: 128 KiB, size: 4, stride: 64, bytes: 8 KiB, outstanding: 1}])"));
    const auto clocks = [&](const std::string& step, const std::string& core) {
        return result.of(step, "agents." + core + ".read_latency_ns.p50") * cpu_clock;
    };
    EXPECT_THAT(clocks("l1", "cpu0"), within(0.01, 3));
    EXPECT_THAT(clocks("l2", "cpu0"), within(0.01, 26));
    EXPECT_THAT(clocks("neighbour", "cpu4"), within(0.15, 100)); // as reported in the press
    EXPECT_GT(clocks("dram", "cpu0"), clocks("neighbour", "cpu4"));
    EXPECT_EQ(result.of("neighbour", "dram.read_bytes"), 0);
}

TEST_F(Cpu, ACoresMissesAreBounded) {
    const auto lines_in_flight = [&](const std::string& options) {
        const Report result = run(with("\n  cpu0: [read: {resource: cached, bytes: 1 MiB}]"), options);
        // Little's law. One more request waits to be taken.
        return result["agents.cpu0.gb_per_s"] * result["agents.cpu0.read_latency_ns.mean"] / 64 - 1;
    };
    EXPECT_THAT(lines_in_flight(""), within(0.02, 8));
    EXPECT_THAT(lines_in_flight("--set cpu.l1.miss_limit=2"), within(0.02, 2));
}

TEST_F(Cpu, WritesStayInTheCachesUntilTheyAreEvicted) {
    const Report result = run(with(R"(
  cpu0: [write: {name: fits, resource: cached, bytes: 2 MiB, value: 1}, write: {resource: cached, offset: 2 MiB, bytes: 1 MiB},
         read: {resource: cached, bytes: 2 MiB, expect: 1}])"));
    EXPECT_EQ(result.of("fits", "dram.read_bytes"), 2 << 20);
    EXPECT_EQ(result["cpu_l2.write_backs"],
              (3 << 20) / 64); // least recently used keeps nothing of a longer loop
}

TEST_F(Cpu, ModulesThatFightOverLinesLoseNoBytes) {
    std::string streams;
    for (const unsigned core : {0U, 1U, 4U, 5U}) {
        const std::string own = "resource: shared, offset: " + std::to_string(core * 8) +
                                ", size: 8, stride: 64, bytes: 128, range: 1024";
        streams += "\n  cpu" + std::to_string(core) + ": [repeat: {count: 60, var: n, steps: [traffic: {" +
                   own + ", op: write, value: '${n}'}, traffic: {" + own + ", expect: '${n}'}]}]";
    }
    for (const char* options : {"", "--set cpu.l2.ways=1 --set cpu.l2.size=128 --set "
                                    "cpu.l2.write_back_limit=1 --set cpu.l2.probe_limit=1"}) {
        const Report result =
            run("resources: {shared: {size: 2 KiB, memory: cached_coherent}}\nstreams:" + streams + R"(
  gen0: [traffic: {resource: shared, op: write, offset: 56, size: 8, stride: 64, range: 1024, background: true}])",
                options);
        EXPECT_GT(result["cpu_l2.invalidations"], 100);
    }
}

TEST_F(Cpu, AFlushReachesTheOtherModule) {
    run(with(R"(
  cpu4: [write: {resource: cached, bytes: 1000, value: 5}, signal: written]
  cpu0: [wait: written, flush_cpu_cache: {resource: cached, bytes: 1000}, signal: flushed]
  gen0: [wait: flushed, traffic: {resource: cached, range: 1000, expect: 5}])"));
}

TEST_F(Cpu, CombinesSmallWritesIntoLinesAndReadsThemBackSlowly) {
    const Report result = run(with(R"(
  cpu0:
    - traffic: {name: dense, resource: combined, op: write, size: 4, range: 64 KiB, value: 3}
    - traffic: {name: sparse, resource: combined, op: write, size: 4, stride: 64, bytes: 400, value: 3}
    - read: {name: back, resource: combined, bytes: 4 KiB, expect: 3})"));
    EXPECT_EQ(result.of("dense", "cpu.full_combined_writes"), 1024);
    EXPECT_EQ(result.of("sparse", "cpu.partial_combined_writes"), 100 - 4);
    EXPECT_EQ(result.of("back", "cpu.uncached_loads"), 4096 / 16);
    EXPECT_LT(result.of("back", "agents.cpu0.gb_per_s"), 16 / result.of("back", "dram.read_latency_ns.mean"));
}

TEST_F(Cpu, CannotReachEsramOrBeACoreThatIsNotThere) {
    EXPECT_THAT(refusal(with("\n  cpu0: [read: {resource: fast}]")),
                HasSubstr(":7: resource: the CPU cannot reach ESRAM"));
    EXPECT_THAT(refusal(with("\n  cpu0: [traffic: {resource: fast}]")), HasSubstr("cannot reach ESRAM"));
    EXPECT_THAT(refusal(with("\n  cpu8: [write_barrier]")),
                HasSubstr(":7: there is no cpu8; expected cpu0 to cpu7"));
}

TEST_F(Cpu, ReplaysATraceThroughItsCaches) {
    write("trace", "LD 0x1000\nST 0x1000\nLD 0x2000\nLD 0x1000\n");
    const Report result = report("replay trace --into cpu");
    EXPECT_EQ(result["agents.cpu0.requests"], 4);
    EXPECT_EQ(result["dram.read_bytes"], 128);
    EXPECT_EQ(result["dram.write_bytes"], 0);
}

TEST_F(Cpu, EncryptionAddsItsLatency) {
    const auto latency = [&](const std::string& flags) {
        return run("resources: {a: {size: 64, flags: [" + flags +
                       "]}}\nstreams: {gen0: [traffic: {resource: a}]}",
                   "--set dram.cipher_latency=160")["agents.gen0.read_latency_ns.max"];
    };
    EXPECT_NEAR(latency("not_graphics") - latency(""), 160 * 0.9375, 1.2);
}

} // namespace
} // namespace durango::test
