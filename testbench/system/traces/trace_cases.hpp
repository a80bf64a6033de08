/// Gives a test its own copy of the files in `cases/`, which were written from the formats' descriptions.
#pragma once

#include <support/program.hpp>

namespace durango::test {

class TraceCases : public Program {
protected:
    TraceCases() { shell("cp -r '" DURANGO_ROOT "/testbench/system/traces/cases/'. ."); }

    /// What the program says. It fails the test unless the exit status is 2.
    std::string complaint(const std::string& command) const {
        const Outcome outcome = shell(command);
        EXPECT_EQ(outcome.status, 2) << command;
        return outcome.errors;
    }

    static std::string warnings(const Report& result) { return result.json["warnings"].dump(); }
};

} // namespace durango::test
