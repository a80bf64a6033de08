/// The table that gives each cause its parameters, and the arithmetic of reliefs.

#include <durango/analysis/limit_rules.hpp>
#include <durango/analysis/machine_estimates.hpp>
#include <durango/device/driver.hpp>
#include <durango/soc/presets.hpp>

#include <gtest/gtest.h>

namespace durango::test {
namespace {

TEST(LimitRules, EveryCauseThatCanLimitHasARow) {
    const Soc soc("soc");
    const TrafficGenerator generator("generator", {});
    const detail::DriverStatistics driver(Clock{xbox_one_gpu_clock});
    StatisticsList all = soc.statistics();
    all.insert(all.end(), {&generator.statistics(), &driver});
    for (const Sample& sample : sample_groups(all, Time{})) {
        for (const Metric* metric : sample.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            if (cause != nullptr && cause->role() < Cause::Role::backpressure) {
                const std::string block =
                    sample.group().rfind("agents.", 0) == 0 ? "generator" : sample.group();
                EXPECT_NE(detail::find_limit_rule(block + "." + cause->name()), nullptr)
                    << cause->full_name() << " needs a row in analysis/limit_rules.cpp";
            }
        }
    }
}

TEST(LimitRules, EveryParameterInThemExists) {
    const detail::Reliefs machine{SocConfig{}};
    for (const detail::LimitRule& rule : detail::limit_rules()) {
        for (const std::string_view parameter : rule.parameters) {
            EXPECT_GT(machine.value_of(std::string(parameter)), 0) << parameter;
        }
        EXPECT_TRUE(rule.instances.empty() || machine.value_of(std::string(rule.instances)) > 0)
            << rule.cause;
    }
}

TEST(LimitRules, EveryCauseAndParameterThatAVerdictMayRestOnExists) {
    const detail::Reliefs machine{SocConfig{}};
    for (const auto& [cause, parameters] : detail::parameters_behind_causes()) {
        EXPECT_NE(detail::find_limit_rule(cause), nullptr) << cause;
        for (const std::string_view parameter : parameters) {
            EXPECT_TRUE(machine.provenance_of(parameter)) << parameter;
        }
    }
}

TEST(LimitRules, OnlyAValueThatDiffersFromThePresetsIsTheUsers) {
    for (const Preset& preset : presets()) {
        SocConfig config = preset.config();
        config.set("hub.latency", "77");
        const detail::Reliefs machine(config);
        Parameters parameters;
        config.declare(parameters);
        for (const Parameter& one : parameters.all()) {
            EXPECT_EQ(machine.provenance_of(one.name),
                      one.name == "hub.latency" ? std::nullopt : std::optional(one.provenance))
                << preset.name << ": " << one.name;
        }
    }
}

TEST(LimitRules, TheNoteListsTheFittedAndThenTheAssumed) {
    detail::Verdict verdict;
    EXPECT_EQ(verdict.note(), "");
    verdict.rests_on = {{"a", Provenance::fitted}};
    EXPECT_EQ(verdict.note(), "This rests on a, which is fitted to a measurement.");
    verdict.rests_on = {{"x", Provenance::assumed},
                        {"a", Provenance::fitted},
                        {"y", Provenance::assumed},
                        {"b", Provenance::fitted},
                        {"z", Provenance::assumed}};
    EXPECT_EQ(verdict.note(), "This rests on a and b, which are fitted to measurements, and on x, y and z, "
                              "which are assumed: no source gives them.");
}

TEST(LimitRules, AReliefHalvesATimeDoublesTheRestAndStaysValid) {
    SocConfig config;
    config.set("hub.width", "64");
    const detail::Reliefs machine(config);
    EXPECT_EQ(machine.relieved("gpu.cp.packet_time"), "8");
    EXPECT_EQ(machine.relieved("gpu.lds.size"), "128KiB");
    EXPECT_EQ(machine.relieved("gpu.shader_engines"), "4"); // 0 stands for 2
    EXPECT_EQ(machine.relieved("hub.width"), std::nullopt);
}

TEST(Estimates, OneFormulaAnswersForEachParameter) {
    SocConfig config;
    config.set("gpu.tcc.miss_limit", "48");
    config.set("garlic.latency", "90");
    const detail::Reliefs reliefs(config);
    const detail::MachineEstimates machine(reliefs);
    // 9,600 misses of 2 * 90 + 20 clocks, in 4 slices that each track 48.
    const detail::Estimate time = 9600 *
                                  (2 * machine.delay("garlic.latency") + machine.delay("mcd.latency")) /
                                  machine.amount("gpu.tcc.slices") / machine.amount("gpu.tcc.miss_limit");
    EXPECT_DOUBLE_EQ(time.now(), 10000);
    EXPECT_DOUBLE_EQ(time.with("garlic.latency"), 5500);
    EXPECT_DOUBLE_EQ(time.with("mcd.latency"), 9500);
    EXPECT_DOUBLE_EQ(time.with("gpu.tcc.miss_limit"), 5000);
    EXPECT_DOUBLE_EQ(time.with("dram.channels"), 5000); // the slices follow them
    EXPECT_DOUBLE_EQ(time.with("hub.width"), 10000);
}

TEST(Estimates, OverlapGoesFromTheSumToTheLongest) {
    const std::vector<detail::Estimate> times{8 * detail::halved_by("hub.width"), 3};
    EXPECT_DOUBLE_EQ(detail::overlapped(times, 1).now(), 11);
    EXPECT_DOUBLE_EQ(detail::overlapped(times, 2).with("hub.width"), 5);
    EXPECT_NEAR(detail::overlapped(times, 60).now(), 8, 1e-6);
}

} // namespace
} // namespace durango::test
