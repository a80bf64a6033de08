#include <durango/core/clock.hpp>
#include <durango/core/lane.hpp>
#include <support/refusal.hpp>

namespace durango::test {
namespace {

constexpr Resolution femtoseconds{1'000'000'000'000'000};
constexpr Resolution picoseconds{1'000'000'000'000};

TEST(Clock, CycleTenToTheTenLandsWithinOneTick) {
    struct Fraction {
        std::uint64_t numerator;
        std::uint64_t denominator;
    };
    constexpr std::uint64_t cycle = 10'000'000'000;
    // The GPU, DRAM, the CPU, the Northbridge, and the One S's GPU.
    for (const Fraction hertz :
         {Fraction{853'000'000, 1}, Fraction{3'200'000'000, 3}, Fraction{1'750'000'000, 1},
          Fraction{1'000'000'000, 1}, Fraction{914'000'000, 1}}) {
        for (const Resolution resolution : {femtoseconds, picoseconds}) {
            const Clock clock({static_cast<double>(hertz.numerator) / static_cast<double>(hertz.denominator)},
                              resolution);
            const auto exact = static_cast<std::uint64_t>(
                detail::Uint128{cycle} * resolution.ticks_per_second * hertz.denominator / hertz.numerator);
            EXPECT_THAT(clock.time_of(Cycles{cycle}).value, testing::AnyOf(exact, exact + 1))
                << hertz.numerator;
        }
    }
}

TEST(Clock, FindsTheFirstEdgeAtOrAfterATime) {
    const Clock clock(xbox_one_gpu_clock, picoseconds);
    for (const std::uint64_t cycle : {1ULL, 853ULL, 123'456'789ULL, 10'000'000'000ULL}) {
        const Time edge = clock.time_of(Cycles{cycle});
        EXPECT_EQ(clock.cycle_at(edge - Time{1}).value, cycle);
        EXPECT_EQ(clock.cycle_at(edge).value, cycle);
        EXPECT_EQ(clock.cycle_at(edge + Time{1}).value, cycle + 1);
    }
}

TEST(Clock, RefusesACoarseResolution) {
    EXPECT_THAT([] { return Clock(xbox_one_gpu_clock, Resolution{1'000'000'000}); },
                is_refused("too coarse"));
}

TEST(Lane, KeepsFractionsOfATick) {
    detail::Lane lane;
    for (int beat = 0; beat < 3000; ++beat) {
        lane.occupy(Time{}, picoseconds.per_byte({12e9}) * 32);
    }
    EXPECT_EQ(lane.free_at().value, 8'000'000U); // 96,000 B at 12 GB/s
}

} // namespace
} // namespace durango::test
