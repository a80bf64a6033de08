/// Runs the `durango` program as a user would, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace durango::test {

struct Outcome {
    int status;
    std::string out;
    std::string errors;
};

/// What `--json` wrote.
struct Report {
    nlohmann::json json;

    /// A metric of the run, or of a named step.
    double operator[](const std::string& metric) const { return json.at("metrics").at(metric); }
    double of(const std::string& step, const std::string& metric) const {
        return json.at("steps").at(step).at("metrics").at(metric);
    }

    /// "BLOCK CAUSE" of the verdict, in the run or in a step.
    std::string bottleneck(const std::string& step = "") const;
};

class Program : public testing::Test {
protected:
    Program();
    ~Program() override;

    void write(const std::string& file, const std::string& content) const;
    std::string read(const std::string& file) const;
    std::string path_of(const std::string& file) const { return folder_ / file; }
    bool exists(const std::string& file) const { return std::filesystem::exists(folder_ / file); }

    /// A shell command, in which `durango` is the program under test.
    Outcome shell(const std::string& command) const;
    Outcome durango(const std::string& arguments) const { return shell("durango " + arguments); }

    /// Runs with all checkers on, and fails the test unless the exit status is `status`. Checkers stop the
    /// ports from binding directly, so it also runs without them, as users do, and expects the same results.
    Report report(const std::string& arguments, int status = 0) const;

    /// The same for a scenario's text, to which it adds the version.
    Report run(const std::string& scenario, const std::string& options = "", int status = 0) const;

    /// What the program says of a scenario. It fails the test unless the exit status is 2.
    std::string refusal(const std::string& scenario, const std::string& options = "") const;

    /// The quoted path of a file in `scenarios/`.
    static std::string shipped(const std::string& scenario);

private:
    std::filesystem::path folder_;
};

/// Matches a number that is within `share` of `expected`.
inline auto within(double share, double expected) {
    return testing::DoubleNear(expected, expected * share);
}

inline auto between(double min, double max) {
    return testing::AllOf(testing::Ge(min), testing::Le(max));
}

} // namespace durango::test
