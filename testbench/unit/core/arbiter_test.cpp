#include <durango/core/arbiter.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

/// The winners of `rounds` in which every port contends.
std::vector<std::size_t> winners(const std::vector<std::uint8_t>& priorities, unsigned patience,
                                 unsigned rounds) {
    const std::unique_ptr<Arbiter> arbiter = priority_round_robin(patience)(priorities.size());
    std::vector<Contender> contenders;
    contenders.reserve(priorities.size());
    for (const std::uint8_t priority : priorities) {
        contenders.push_back({contenders.size(), 0, priority, Time{}});
    }
    std::vector<std::size_t> all;
    while (all.size() < rounds) {
        all.push_back(arbiter->choose(contenders));
    }
    return all;
}

TEST(Arbiter, EqualsTakeTurns) {
    EXPECT_THAT(winners({0, 0, 0}, 32, 6), testing::ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST(Arbiter, TheHighestPriorityTakesTurnsAlone) {
    EXPECT_THAT(winners({0, 5, 5}, 32, 4), testing::ElementsAre(1, 2, 1, 2));
}

TEST(Arbiter, ALoserWinsWhenItsPatienceEnds) {
    EXPECT_THAT(winners({9, 0}, 3, 8), testing::ElementsAre(0, 0, 0, 1, 0, 0, 0, 1));
}

} // namespace
} // namespace durango::test
