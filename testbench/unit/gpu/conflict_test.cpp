#include <durango/texture/conflicts.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace durango::test {
namespace {

template <class Address>
LaneAccess load_of(unsigned size, Address address_of) {
    LaneAccess access;
    access.size = size;
    access.active = ~LaneMask{0};
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        access.address[lane] = address_of(lane);
    }
    return access;
}

/// The mean clocks for a beat, when 256 threads load from `address_of(thread, iteration)`.
template <class Address>
double mean_cost(unsigned size, unsigned iterations, Address address_of) {
    double clocks = 0;
    double beats = 0;
    for (unsigned first = 0; first < 256; first += wave_size) {
        for (unsigned iteration = 0; iteration < iterations; ++iteration) {
            detail::Pieces pieces;
            cut_into_pieces(load_of(size, [&](unsigned lane) { return address_of(first + lane, iteration); }),
                            pieces);
            const detail::Piece* const end = pieces.all.data() + pieces.all.size();
            for (const detail::Piece* beat = pieces.all.data(); beat != end; ++beats) {
                const auto* next =
                    std::find_if(beat, end, [&](const auto& piece) { return piece.beat != beat->beat; });
                clocks += beat_cost(beat, next, {4, 16});
                beat = next;
            }
        }
    }
    return clocks / beats;
}

/// The buffer patterns of Sebastian Aaltonen's perftest.
double linear(unsigned size, unsigned skew = 0) {
    return mean_cost(size, 256,
                     [=](unsigned thread, unsigned index) { return (thread + index) * size + skew; });
}

double scattered(unsigned size, unsigned skew = 0) {
    return mean_cost(size, 256, [=](unsigned thread, unsigned index) {
        return (thread * 0x3504F333U % 16 + index) * size + skew;
    });
}

TEST(TcpConflicts, AnArrayOfStructuresTakesFourClocksABeat) {
    EXPECT_EQ(mean_cost(4, 16, [](unsigned thread, unsigned index) { return thread * 64 + index * 4; }), 4);
}

TEST(TcpConflicts, LinearPatternsNeverConflict) {
    EXPECT_EQ(linear(12), 1);
    EXPECT_EQ(linear(16), 1);
    EXPECT_EQ(linear(16, 4), 1);
}

TEST(TcpConflicts, ScatteredPatternsCostWhatTheRuleGives) {
    EXPECT_EQ(scattered(4), 1);
    EXPECT_NEAR(scattered(12), 2.00, 0.005);
    EXPECT_EQ(scattered(16), 1.125);
    EXPECT_EQ(scattered(16, 4), 1.25);
}

TEST(Coalescing, NeedsWordsThatAreConsecutiveOrTheSameInEachFourLanes) {
    using detail::coalesces;
    EXPECT_TRUE(coalesces(load_of(4, [](unsigned lane) { return lane * 4; })));
    EXPECT_TRUE(coalesces(load_of(4, [](unsigned lane) { return lane / 4 * 4096; })));
    EXPECT_FALSE(coalesces(load_of(4, [](unsigned lane) { return lane * 8; })));
    EXPECT_FALSE(coalesces(load_of(4, [](unsigned lane) { return lane == 63 ? 0 : lane * 4; })));
    EXPECT_FALSE(coalesces(load_of(8, [](unsigned lane) { return lane * 8; })));
}

} // namespace
} // namespace durango::test
