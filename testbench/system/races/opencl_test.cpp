/// Races in compiled kernels, beside those that Oclgrind finds.
#include "race_fixture.hpp"

#include <fmt/format.h>

#include <set>

namespace durango::test {
namespace {

/// Where a kernel of kernels.cl races: in `data`, in the `LDS`, or nowhere.
struct KernelRace {
    const char* kernel;
    std::string place;
    const char* fix = "";
    /// Where OpenCL's rules find a race that this machine does not have. docs/races.md has the reasons.
    std::string only_in_opencl = {};
};

constexpr const char* kernels_file = DURANGO_ROOT "/testbench/system/races/kernels.cl";

class KernelRaces : public RaceFixture {
protected:
    static std::string scenario_of(const std::vector<KernelRace>& kernels) {
        std::string resources = "resources:\n";
        std::string sources = "kernels:\n";
        std::string steps = "streams:\n  compute0:\n";
        for (const KernelRace& one : kernels) {
            resources += fmt::format("  {}: {{size: 4 KiB, init: index}}\n", one.kernel);
            sources += fmt::format("  {0}: {{source: '{1}', entry: {0}}}\n", one.kernel, kernels_file);
            steps +=
                fmt::format("    - dispatch: {{kernel: {0}, groups: 4, threads: 256, args: {{data: {0}}}}}\n",
                            one.kernel);
        }
        return "version: 1\n" + resources + sources + steps;
    }

    const std::vector<KernelRace> kernels{{"own_word", ""},
                                          {"own_byte", ""},
                                          {"atomics", ""},
                                          {"reversal", ""},
                                          {"reversal_without_barrier", "LDS", "group_barrier"},
                                          {"reversal_in_memory", ""},
                                          {"reversal_in_memory_without_barrier", "data", "group_barrier"},
                                          {"reversal_across_groups", "data", "split_work"},
                                          {"reduction", ""},
                                          {"tiles_without_second_barrier", "LDS", "group_barrier"},
                                          {"long_loop_over_a_table", ""},
                                          {"histogram", ""},
                                          {"histogram_read_early", "LDS", "group_barrier"},
                                          {"counter_cleared_by_one_group", "data", "split_work"},
                                          {"one_word_for_all_groups", "data", "split_work"},
                                          {"same_value_from_all_groups", "data", "split_work"},
                                          {"exchange_within_a_wave", "", "", "LDS"},
                                          {"barrier_with_the_wrong_flag", "", "", "data"}};
};

TEST_F(KernelRaces, AreFoundWithTimingAndWithout) {
    std::set<std::string> expected;
    for (const KernelRace& one : kernels) {
        if (!one.place.empty()) {
            expected.insert(
                fmt::format("{} {} {}", one.kernel, one.place == "LDS" ? "LDS" : one.kernel, one.fix));
        }
    }
    write("test.yaml", scenario_of(kernels));
    for (const std::string timing : {"full", "off"}) {
        const nlohmann::json results = results_of("test.yaml --timing " + timing);
        std::set<std::string> found;
        for (const nlohmann::json& race : results["races"]) {
            found.insert(fmt::format("{} {} {}", race["second"]["kernel"].get<std::string>(),
                                     race["resource"].get<std::string>(), race["fix"].get<std::string>()));
        }
        EXPECT_EQ(found, expected) << timing;
    }
}

TEST_F(KernelRaces, NameBothSourceLines) {
    write("test.yaml", scenario_of({{"reversal_without_barrier", "LDS"}}));
    const nlohmann::json race = results_of("test.yaml")["races"].at(0);
    const auto line_with = [this](const std::string& text) {
        return "kernels.cl:" +
               std::to_string(std::stoi(shell("grep -n '" + text + "' '" + kernels_file + "'").out));
    };
    EXPECT_EQ(race["kind"], "read_after_write");
    EXPECT_THAT(race["first"]["source"], testing::EndsWith(line_with("// the write")));
    EXPECT_THAT(race["second"]["source"], testing::EndsWith(line_with("// the read")));
}

TEST_F(KernelRaces, AreFoundUnderExec) {
    EXPECT_EQ(durango("exec --fail-on-races -- opencl_guest profile").status, 0);
    EXPECT_EQ(durango("exec --timing off -- opencl_guest race").status, 0);
    EXPECT_EQ(durango("exec --timing off --fail-on-races --json out.json -- opencl_guest race").status, 1);
    const nlohmann::json race = nlohmann::json::parse(read("out.json"))["races"].at(0);
    EXPECT_EQ(race["resource"], "buffer0");
    EXPECT_THAT(race["second"]["source"], testing::EndsWith(":2"));
}

TEST_F(KernelRaces, AreThoseThatOclgrindFinds) {
    if (shell("command -v oclgrind-kernel").status != 0) {
        GTEST_SKIP() << "Oclgrind is not installed";
    }
    shell(std::string("cp '") + kernels_file + "' .");
    for (const KernelRace& one : kernels) {
        write("kernel.sim",
              fmt::format("kernels.cl\n{}\n1024 1 1\n256 1 1\n<size=4096 range=0:1:1023>\n", one.kernel));
        const Outcome outcome =
            shell("oclgrind-kernel --data-races --uniform-writes --max-errors 10 kernel.sim");
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        const auto has = [&](const char* text) { return outcome.errors.find(text) != std::string::npos; };
        EXPECT_EQ(std::string(has("race at local memory") ? "LDS" : "") +
                      (has("race at global memory") ? "data" : ""),
                  one.place + one.only_in_opencl)
            << one.kernel;
    }
}

} // namespace
} // namespace durango::test
