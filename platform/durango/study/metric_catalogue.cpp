#include <durango/study/metric_catalogue.hpp>

#include <durango/parse/scenario_parser.hpp>
#include <durango/run/scenario_run.hpp>

#include <boost/algorithm/string/replace.hpp>

namespace durango::detail {
namespace {

/// Uses everything that has metrics of its own.
constexpr const char* scenario_with_every_metric = R"(
version: 1
resources: {NAME: {size: 64, expect: 0}}
streams:
  gen0: [repeat: {name: NAME, count: 1, steps: [traffic: {resource: NAME}]}]
)";

} // namespace

std::vector<Reading> metric_catalogue(const SocConfig& config) {
    const ScenarioData scenario = parse_scenario(scenario_with_every_metric, "");
    const RunResults before_running = ScenarioRun(scenario, config, "", {}).results();
    std::vector<Reading> metrics = before_running.steps[0].metrics;
    metrics.push_back(*before_running.find("sram_bytes"));
    metrics.push_back(*before_running.find("resources.NAME.wrong_words"));
    for (Reading& metric : metrics) {
        boost::replace_first(metric.name, "gen0", "NAME");
        boost::replace_first(metric.name, "iteration_ns", "steps.NAME.iteration_ns");
    }
    return metrics;
}

} // namespace durango::detail
