/// Checks today's program against what `testbench/releases/` froze from each release.
#include <support/program.hpp>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <fstream>
#include <set>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Release : public Program, public testing::WithParamInterface<const char*> {
protected:
    Release() {
        std::filesystem::copy(frozen_ / "saved", path_of("."), std::filesystem::copy_options::recursive);
    }

    std::vector<std::string> frozen_lines(const std::string& file) const {
        std::ifstream text(frozen_ / file);
        std::vector<std::string> lines;
        for (std::string line; std::getline(text, line);) {
            lines.push_back(line);
        }
        EXPECT_FALSE(lines.empty()) << file;
        return lines;
    }

    /// The names of the columns of a CSV file.
    std::set<std::string> columns_of(const std::string& file) const {
        const std::string text = read(file);
        std::set<std::string> names;
        return boost::split(names, text.substr(0, text.find('\n')), boost::is_any_of(","));
    }

private:
    std::filesystem::path frozen_ = std::filesystem::path(DURANGO_ROOT) / "testbench/releases" / GetParam();
};

/// Those members of `old`, at any depth, that `now` lacks. Lists count as values, since their lengths follow
/// the results.
std::vector<std::string> members_lost(const nlohmann::json& old, const nlohmann::json& now) {
    std::vector<std::string> lost;
    for (const auto& [key, value] : old.items()) {
        if (!now.contains(key)) {
            lost.push_back(key);
        } else if (value.is_object()) {
            for (const std::string& inner : members_lost(value, now[key])) {
                lost.push_back(key + "/" + inner);
            }
        }
    }
    return lost;
}

TEST_P(Release, ItsCommandLinesGiveTheirExitStatus) {
    for (const std::string& line : frozen_lines("commands.txt")) {
        const Outcome outcome = shell(line.substr(2));
        EXPECT_EQ(outcome.status, line.front() - '0') << line << '\n' << outcome.errors;
    }
}

TEST_P(Release, ItsParametersMetricsAndPresetsAreStillListed) {
    for (const auto& [command, file] :
         {std::pair{"params", "parameters.txt"}, std::pair{"metrics", "metrics.txt"},
          std::pair{"presets", "presets.txt"}}) {
        std::set<std::string> listed;
        for (const auto& item : nlohmann::json::parse(durango(std::string(command) + " --json -").out)) {
            listed.insert(item.at("name").get<std::string>());
        }
        for (const std::string& name : frozen_lines(file)) {
            EXPECT_EQ(listed.count(name), 1U) << name;
        }
    }
}

TEST_P(Release, ItsConfigBuildsTheSameMachineAndTheResultsKeepEveryKey) {
    const auto old = nlohmann::json::parse(read("results.json"));
    const nlohmann::json now = report("run scenario.yaml --config config.yaml").json;
    EXPECT_THAT(members_lost(old, now), testing::IsEmpty());
    for (const auto& [name, value] : old.at("config").items()) {
        EXPECT_EQ(now.at("config").at(name), value) << name;
    }
    EXPECT_EQ(now.at("config").at("dram.read_tokens"), old.at("config").value("dram.read_tokens", 0));
    EXPECT_EQ(now.at("seed"), old.at("seed"));
    EXPECT_EQ(now.at("vars"), old.at("vars"));
}

TEST_P(Release, ItsPresetSetsItsParameters) {
    const nlohmann::json now = report("run scenario.yaml --preset preset.yaml").json;
    EXPECT_EQ(now.at("preset"), "six-cus");
    EXPECT_EQ(now.at("config").at("gpu.compute_units"), 6);
}

TEST_P(Release, ItsResultsCompareWithTodays) {
    ASSERT_EQ(durango("run scenario.yaml --json now.json").status, 0);
    const auto comparison = nlohmann::json::parse(durango("compare results.json now.json --json -").out);
    const auto old = nlohmann::json::parse(read("results.json"));
    EXPECT_EQ(comparison.at("inputs").at("gpu.clock").at("before"), 900e6);
    ASSERT_EQ(comparison.at("times").size(), 1 + old.at("steps").size());
    EXPECT_EQ(comparison.at("times").at(0).at("before_ns"), old.at("metrics").at("time_ns"));
}

/// A point is run again when the program has changed, in the place of its old files.
TEST_P(Release, ItsSweepFolderGrowsAndKeepsItsColumns) {
    const std::set<std::string> columns = columns_of("sweep/results.csv");
    const std::string old_point = shell("cd sweep && printf %s points/*.json").out;
    const Outcome outcome = durango("sweep scenario.yaml --vary gpu.compute_units=6,8 --out sweep");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(read("sweep/results.csv"), HasSubstr(old_point));
    EXPECT_EQ(shell("ls sweep/points/*.json | wc -l").out, "2\n");
    const std::set<std::string> now = columns_of("sweep/results.csv");
    EXPECT_TRUE(std::includes(now.begin(), now.end(), columns.begin(), columns.end()));
}

INSTANTIATE_TEST_SUITE_P(Frozen, Release, testing::Values("0.1.0"));

} // namespace
} // namespace durango::test
