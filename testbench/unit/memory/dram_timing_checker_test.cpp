#include <durango/verify/dram_timing_checker.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

using Kind = DramCommand::Kind;

DramCommand command(Kind kind, std::uint64_t cycle, unsigned bank = 0) {
    return {kind, Cycles{cycle}, bank};
}

DramCommand activate(std::uint64_t cycle, unsigned bank = 0) {
    return command(Kind::activate, cycle, bank);
}

std::set<std::string> broken_rules(const std::vector<DramCommand>& commands, const DramTiming& timing = {}) {
    std::set<std::string> rules;
    DramTimingChecker checker("dram", timing, 8, [&](const Violation& found) { rules.insert(found.rule); });
    for (const DramCommand& one : commands) {
        checker.on_command(one);
    }
    return rules;
}

TEST(DramTimingChecker, CatchesEachCommandThatIsOneClockEarly) {
    // In each sequence, the last command comes in the earliest clock that DDR3-2133 14-14-14 allows.
    const std::map<std::string, std::vector<DramCommand>> cases{
        {"tRCD", {activate(0), command(Kind::read, 14)}},
        {"tRAS", {activate(0), command(Kind::precharge, 36)}},
        {"tRP", {activate(0), command(Kind::precharge, 40), activate(54)}},
        {"tRRD", {activate(0), activate(7, 1)}},
        {"tFAW", {activate(0), activate(7, 1), activate(14, 2), activate(21, 3), activate(38, 4)}},
        {"tCCD", {activate(0), command(Kind::read, 14), command(Kind::read, 18)}},
        {"tRTP", {activate(0), command(Kind::read, 40), command(Kind::precharge, 48)}},
        {"tWR", {activate(0), command(Kind::write, 14), command(Kind::precharge, 44)}},
        {"tWTR", {activate(0), command(Kind::write, 14), command(Kind::read, 36)}},
        {"read to write", {activate(0), command(Kind::read, 14), command(Kind::write, 24)}},
        {"tRFC", {command(Kind::refresh, 0), activate(278)}},
        {"one command a clock", {activate(0), command(Kind::read, 14), activate(15, 1)}},
    };
    for (auto [rule, commands] : cases) {
        EXPECT_THAT(broken_rules(commands), testing::IsEmpty()) << rule;
        --commands.back().cycle.value;
        EXPECT_THAT(broken_rules(commands), testing::ElementsAre(rule));
    }
}

TEST(DramTimingChecker, CatchesAShortRowCycle) {
    DramTiming timing;
    timing.trc = Cycles{51};
    EXPECT_THAT(broken_rules({activate(0), command(Kind::precharge, 36), activate(50)}, timing),
                testing::ElementsAre("tRC"));
}

TEST(DramTimingChecker, CatchesThe33rdActivateInAWindow) {
    DramTiming timing;
    std::vector<DramCommand> commands;
    for (unsigned index = 0; index <= 32; ++index) {
        commands.push_back(activate(index * 100));
        commands.push_back(command(Kind::precharge, index * 100 + 50));
    }
    timing.t32aw = Cycles{3200};
    EXPECT_THAT(broken_rules(commands, timing), testing::IsEmpty());
    timing.t32aw = Cycles{3201};
    EXPECT_THAT(broken_rules(commands, timing), testing::ElementsAre("t32AW"));
}

TEST(DramTimingChecker, CatchesAMissedRefreshAndWrongBankStates) {
    EXPECT_THAT(broken_rules({activate(8320)}), testing::ElementsAre("tREFI"));
    EXPECT_THAT(broken_rules({command(Kind::read, 0)}), testing::ElementsAre("bank state"));
    EXPECT_THAT(broken_rules({activate(0), activate(100)}), testing::ElementsAre("bank state"));
    EXPECT_THAT(broken_rules({activate(0), command(Kind::refresh, 100)}), testing::ElementsAre("bank state"));
}

} // namespace
} // namespace durango::test
