#include <durango/core/random.hpp>
#include <durango/core/timing_wheel.hpp>

#include <gtest/gtest.h>

#include <map>

namespace durango::test {
namespace {

/// The wheel only stores the alarms' addresses, so those of bytes can stand for them.
class WheelAgainstMap : public testing::TestWithParam<unsigned> {
protected:
    void add(Time time) {
        auto* const alarm = reinterpret_cast<Alarm*>(&names_.emplace_back());
        wheel_.add({time, alarm});
        expected_.emplace(time, alarm); // after the others of that time
    }

    void advance_to(Time time) {
        wheel_.advance_to(time);
        for (; !expected_.empty() && expected_.begin()->first <= time; expected_.erase(expected_.begin())) {
            ASSERT_TRUE(wheel_.has_due());
            ASSERT_EQ(&wheel_.take_due(), expected_.begin()->second);
        }
        ASSERT_FALSE(wheel_.has_due());
    }

    detail::TimingWheel wheel_{GetParam()};
    std::multimap<Time, Alarm*> expected_;
    std::deque<char> names_;
};

TEST_P(WheelAgainstMap, EntriesLeaveByTimeAndThenInTheOrderOfArrival) {
    Random random(1);
    const auto span = [&] { return Time{random.below(std::uint64_t{2} << random.below(18))}; };
    Time now;
    for (unsigned round = 0; round < 20'000 && !HasFailure(); ++round) {
        for (std::uint64_t count = 1 + random.below(3); count > 0; --count) {
            add(now + span());
        }
        add(expected_.rbegin()->first);
        if (random.chance(0.1)) {
            wheel_.drop_earliest();
            expected_.erase(expected_.begin());
        }
        ASSERT_EQ(wheel_.earliest()->alarm, expected_.begin()->second);
        now = random.chance(0.9) ? expected_.begin()->first : now + span();
        advance_to(now);
    }
    advance_to(expected_.empty() ? now : expected_.rbegin()->first);
    EXPECT_EQ(wheel_.earliest(), nullptr);
}

INSTANTIATE_TEST_SUITE_P(SlotBits, WheelAgainstMap, testing::Values(0U, 4U, 9U, 19U));

} // namespace
} // namespace durango::test
