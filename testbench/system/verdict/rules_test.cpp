/// The table that gives each cause its parameters.

#include <durango/analysis/limit_rules.hpp>
#include <durango/device/driver.hpp>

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
                EXPECT_NE(detail::find_limit_rule(sample.group(), cause->name()), nullptr)
                    << cause->full_name() << " needs a row in analysis/limit_rules.cpp";
            }
        }
    }
}

TEST(LimitRules, EveryParameterInThemExists) {
    const detail::Reliefs machine{SocConfig{}};
    for (const detail::LimitRule& rule : detail::limit_rules()) {
        for (const std::string& parameter : rule.parameters) {
            EXPECT_GT(machine.value_of(parameter), 0) << parameter;
        }
    }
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

} // namespace
} // namespace durango::test
