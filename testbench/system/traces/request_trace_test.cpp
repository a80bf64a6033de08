#include "trace_cases.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

class RequestTraces : public TraceCases {
protected:
    using Bytes = std::pair<double, double>; // read, and written

    Bytes asked(const std::string& arguments, const std::string& agent = "gen0") const {
        const Report result = report("replay " + arguments);
        return {result["agents." + agent + ".read_bytes"], result["agents." + agent + ".write_bytes"]};
    }

    /// When each request was first offered, in nanoseconds.
    std::vector<double> beginnings(const std::string& arguments) const {
        EXPECT_EQ(durango("replay " + arguments + " --into dct --requests requests.csv").status, 0);
        std::istringstream column(shell("head -1 requests.csv | tr , '\\n' | grep -n begin | cut -d: -f1 | "
                                        "xargs -I N cut -d, -fN requests.csv | tail -n +2")
                                      .out);
        return {std::istream_iterator<double>(column), {}};
    }
};

TEST_F(RequestTraces, ADelayCountsFromWhenTheRequestBeforeWasSent) {
    const std::vector<double> times = beginnings("backlog.rstl");
    ASSERT_EQ(times.size(), 9U);
    EXPECT_GT(times[7], 1500); // 7 x 4 KiB at 17 GB/s, less the controller's queue
    EXPECT_NEAR(times[8] - times[7], 2000 * 0.9375, 0.01);
}

TEST_F(RequestTraces, DamagedArchivesAreRefused) {
    EXPECT_THAT(complaint("durango replay bad_crc.stl.gz --into dct"),
                HasSubstr("bad_crc.stl.gz: cannot be read: it is damaged"));
    EXPECT_THAT(complaint("durango replay - --into dct < bad_crc.stl.gz"), HasSubstr("it is damaged"));
    EXPECT_THAT(complaint("durango replay cut_short.stl.xz --into dct"),
                HasSubstr("cut_short.stl.xz: cannot be read: it is cut short"));
    EXPECT_THAT(complaint("gzip < backlog.rstl | head -c -4 | durango replay - --into dct"),
                HasSubstr("it is cut short"));
}

TEST_F(RequestTraces, GzipMembersFollowEachOther) {
    shell("gzip -c bare_address.trace bare_address.trace > twice.gz");
    EXPECT_EQ(asked("twice.gz --into dct"), Bytes(384, 128));
}

TEST_F(RequestTraces, AnAddressAloneIsARead) {
    EXPECT_EQ(asked("bare_address.trace --into dct"), Bytes(192, 64));
    EXPECT_EQ(asked("bare_address.trace --into dct --format ramulator1"), Bytes(192, 64));
}

TEST_F(RequestTraces, DramSim3ReadsForAnyOtherWord) {
    EXPECT_EQ(asked("lock_words.trace --into dct"), Bytes(192, 64));
    EXPECT_EQ(warnings(report("replay lock_words.trace --into dct")), "[]");
    write("odd.trace", "0x40 PREFETCH 1\n0x80 WRITE 2\n");
    EXPECT_EQ(asked("odd.trace --into dct"), Bytes(64, 64));
    EXPECT_THAT(warnings(report("replay odd.trace --into dct")),
                HasSubstr("odd.trace:1: 'PREFETCH' counts as a read"));
    write("typo.stl", "0 raed 100\n");
    EXPECT_THAT(complaint("durango replay typo.stl --into dct"), HasSubstr("'read' or 'write'"));
}

TEST_F(RequestTraces, RamulatorsCpuTracesTakeAClockAnInstruction) {
    EXPECT_EQ(asked("bubbles.trace --into dct"), Bytes(256, 128));
    EXPECT_EQ(asked("bubbles.trace --into cpu", "cpu0"), Bytes(256, 128));
    const std::vector<double> times = beginnings("bubbles.trace");
    ASSERT_EQ(times.size(), 6U);
    EXPECT_NEAR(times[3] - times[2], 400 / 1.75, 0.01);
}

TEST_F(RequestTraces, AnyLineEndGivesTheSameRequestsAndLineNumbers) {
    constexpr int lines = 30'000; // more than one buffer, so that an end lies on its edge for some padding
    for (const std::string end : {"\r", "\r\n"}) {
        for (std::size_t padding = 0; padding < 6; ++padding) {
            std::string trace(padding, ' ');
            for (int line = 0; line < lines; ++line) {
                trace += "40 W" + end;
            }
            write("ends.trace", trace.append("40 X").append(end));
            EXPECT_THAT(complaint("durango replay ends.trace --into dct --dry-run"),
                        HasSubstr("ends.trace:30001: "));
        }
    }
}

TEST_F(RequestTraces, WriteLatencyEndsWithTheLastBeat) {
    write("one.stl", "0: write 0x1000\n");
    const Report result = report("replay one.stl --into dct");
    constexpr double expected = (1 + 14 + 10 + 4) * 0.9375; // the controller, tRCD, CWL and the burst
    EXPECT_DOUBLE_EQ(result["dram.write_latency_ns.mean"], expected);
    EXPECT_DOUBLE_EQ(result["agents.gen0.write_latency_ns.max"], expected);
    EXPECT_TRUE(result.json["metrics"]["dram.read_latency_ns.mean"].is_null());
}

TEST_F(RequestTraces, ShadersAndDmaEnginesMeasureTheirWrites) {
    const Report copy =
        run("resources: {a: {size: 64}, b: {size: 64}}\nstreams: {dma1: [copy: {from: a, to: b}]}");
    // A write takes the way of a read, without CL but with CWL.
    EXPECT_THAT(copy["agents.dma1.write_latency_ns.mean"], within(0.1, copy["dma.read_latency_ns.mean"]));
    const Report store = report("replay warpgroup_mma.traceg --into gpu");
    const Report load = report("replay async_copy_as_loads.traceg --into gpu");
    // A store ends in the L2, so it takes longer than a hit there and less time than a miss.
    EXPECT_THAT(store["agents.compute0.write_latency_ns.mean"],
                between(34 / 0.853, load["shader.read_latency_ns.mean"] - 100));
}

} // namespace
} // namespace durango::test
