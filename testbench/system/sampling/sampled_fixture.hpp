#pragma once

#include <support/program.hpp>

namespace durango::test {

class Sampled : public Program {
protected:
    /// Without the checkers, since these scenarios are large.
    Report run_with(const std::string& timing, const std::string& scenario,
                    const std::string& options = "") const {
        write("test.yaml", "version: 1\n" + scenario);
        const Outcome outcome = durango("run test.yaml --json out.json --timing " + timing + " " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
        return {nlohmann::json::parse(read("out.json"))};
    }

    static double timed_share(const Report& report) { return report.json.at("timing").at("timed_share"); }

    /// Of that many waves of 100 vector instructions: each takes 4 clocks on one of 48 SIMDs, at 853 MHz.
    static double alu_ns(double waves) { return waves * 100 * 4 / 48 / 0.853; }
};

} // namespace durango::test
