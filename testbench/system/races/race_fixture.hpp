/// Runs scenarios for their races.
#pragma once

#include <support/program.hpp>

namespace durango::test {

class RaceFixture : public Program {
protected:
    using Findings = std::vector<std::string>;

    /// "KIND RESOURCE FIX" of each race, in order.
    static Findings findings_in(const nlohmann::json& results) {
        Findings all;
        for (const nlohmann::json& race : results.at("races")) {
            all.push_back(race["kind"].get<std::string>() + " " + race["resource"].get<std::string>() + " " +
                          race["fix"].get<std::string>());
        }
        std::sort(all.begin(), all.end());
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    /// Whether it passes or fails. A racing run's data may be wrong.
    nlohmann::json results_of(const std::string& arguments) const {
        const Outcome outcome = durango("run " + arguments + " --json -");
        EXPECT_LE(outcome.status, 1) << outcome.errors;
        return nlohmann::json::parse(outcome.out);
    }

    /// They must be the same with timing and without.
    Findings findings_of(const std::string& scenario) const {
        write("test.yaml", "version: 1\n" + scenario);
        Findings timed = findings_in(results_of("test.yaml"));
        EXPECT_EQ(findings_in(results_of("test.yaml --timing off")), timed) << "with timing off";
        return timed;
    }

    /// The run has right data, and neither a race nor a hazard.
    void expect_clean(const std::string& arguments) const {
        const Outcome outcome = durango("run " + arguments + " --fail-on-races");
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.out << outcome.errors;
    }

    static std::string path_of_case(const std::string& name) {
        return DURANGO_ROOT "/testbench/system/races/cases/" + name + ".yaml";
    }
};

} // namespace durango::test
