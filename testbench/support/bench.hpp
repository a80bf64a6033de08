#pragma once

#include <durango/core/measure.hpp>
#include <durango/soc/wiring.hpp>
#include <support/driver.hpp>
#include <support/stub_memory.hpp>

#include <gmock/gmock.h>

namespace durango::test {

void fail_test(const Violation& found);

/// The fixture of every block test. It binds through checkers, and fails on whatever they find.
class Bench : public testing::Test {
protected:
    Bench();

    /// Runs until nothing is left to do. More work may be queued afterwards.
    void run();

    /// A metric over the whole run so far.
    static double metric(const StatisticsList& blocks, const std::string& name,
                         const Selection& selection = {});

    /// Queues whole lines that follow each other.
    static void stream(Driver& driver, bool write, std::uint64_t first, unsigned lines,
                       Attributes attributes = {});

    Wiring wiring;
};

} // namespace durango::test
