#include <durango/core/measure.hpp>
#include <durango/core/parameters.hpp>
#include <support/refusal.hpp>

namespace durango::test {
namespace {

/// A tick is a picosecond, and a cycle a nanosecond.
struct Counted {
    Statistics statistics{"block", Clock({1e9}, Resolution{1'000'000'000'000})};
    Counter bytes{statistics, "bytes", "B", ""};
    Cause stall{statistics, "full", Cause::Role::stall, ""};
    Latency latency{statistics, "latency_ns", ""};
};

std::optional<double> value_of(const StatisticsList& blocks, const std::string& name,
                               const Selection& selection = {}) {
    return find_reading(measure(blocks, Time{1'000'000}, selection), name)->value;
}

TEST(Statistics, CountsSplitByAgentAndStepAndSumOverInstances) {
    Counted first;
    Counted second;
    first.bytes.add({1, 1}, 1);
    first.bytes.add({2, 1}, 10);
    second.bytes.add({2, 2}, std::uint64_t{1} << 40);
    const StatisticsList both{&first.statistics, &second.statistics};
    EXPECT_EQ(value_of(both, "block.bytes"), 0x1p40 + 11);
    EXPECT_EQ(value_of(both, "block.bytes", {2, std::nullopt}), 0x1p40 + 10);
    EXPECT_EQ(value_of(both, "block.bytes", {std::nullopt, std::vector<StepId>{1}}), 11);
}

TEST(Statistics, OverlappingWaitsCountOnce) {
    Counted block;
    block.stall.add({1}, Time{0}, Time{10'000});
    block.stall.add({2}, Time{5'000}, Time{12'000});
    EXPECT_EQ(value_of({&block.statistics}, "block.stall_cycles.full"), 12);
    EXPECT_EQ(value_of({&block.statistics}, "block.stall_cycles.full", {2, std::nullopt}), 7);
}

TEST(Statistics, LatenciesHaveExactMeansAndClosePercentiles) {
    Counted block;
    EXPECT_EQ(value_of({&block.statistics}, "block.latency_ns.mean"), std::nullopt);
    for (std::uint64_t nanoseconds = 1; nanoseconds <= 1000; ++nanoseconds) {
        block.latency.add({}, Time{nanoseconds * 1000});
    }
    EXPECT_EQ(value_of({&block.statistics}, "block.latency_ns.mean"), 500.5);
    EXPECT_EQ(value_of({&block.statistics}, "block.latency_ns.max"), 1000);
    EXPECT_NEAR(*value_of({&block.statistics}, "block.latency_ns.p50"), 500, 2);
    EXPECT_NEAR(*value_of({&block.statistics}, "block.latency_ns.p99"), 990, 4);
}

TEST(Parameters, AreSetByNameWithinTheirRange) {
    Bytes width{32};
    Parameters parameters;
    parameters.add("bus.width", width, powers_of_two(Bytes{1}, Bytes{64}), Provenance::assumed, "");
    parameters.set("bus.width", "16 B");
    EXPECT_THAT([&] { parameters.set("bus.width", "128"); }, is_refused("1 B to 64 B"));
    EXPECT_THAT([&] { parameters.set("bus.width", "24"); }, is_refused("a power of two"));
    EXPECT_THAT([&] { parameters.set("bus.widht", "8"); }, is_refused("did you mean 'bus.width'"));
    EXPECT_EQ(width.value, 16U);
    width = Bytes{3};
    EXPECT_THAT([&] { parameters.check_ranges(); }, is_refused("bus.width"));
}

} // namespace
} // namespace durango::test
