#pragma once

#include <durango/analysis/relief.hpp>
#include <durango/core/measure.hpp>
#include <durango/results/run_results.hpp>
#include <durango/runtime/step_registry.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {

/// Reads the blocks' statistics out as `Measurements`: for the whole run, for each agent and for each named
/// step.
class MetricCollector {
public:
    explicit MetricCollector(const SocConfig& config) : machine_(config) {}

    void add_blocks(const StatisticsList& blocks) {
        blocks_.insert(blocks_.end(), blocks.begin(), blocks.end());
    }

    /// An agent's traffic generator. The stalls of one for background work are never the run's bottleneck.
    void add_source(const Agent& agent, const Statistics& statistics, bool background);

    /// An agent without a generator: its traffic is what a group of blocks counts for it.
    void add_agent(const Agent& agent, const std::string& group, bool background) {
        sources_.push_back({agent, nullptr, background});
        groups_[agent.id] = group;
    }
    /// A metric of the whole run that no block counts.
    void add_gauge(Reading heading, std::function<std::uint64_t()> read) {
        gauges_.emplace_back(std::move(heading), std::move(read));
    }

    const StatisticsList& blocks() const { return blocks_; }

    /// Without the steps.
    Measurements read(Time now) const;
    StepResult read_step(const NamedStep& step, Time now) const;
    std::vector<LatencyHistogram> latencies_of(const NamedStep& step) const;

private:
    struct Source {
        Agent agent;
        const Statistics* statistics; // null for an agent without a generator
        bool background;
    };

    template <class Filter>
    StatisticsList blocks_and_sources(Filter includes) const;
    StatisticsList blocks_of(const NamedStep& step) const;
    std::vector<Agent> agents() const;
    void add_traffic(const Agent& agent, Time elapsed, Selection selection,
                     std::vector<Reading>& metrics) const;
    /// `spans` is how often the work started anew.
    template <class Filter>
    void explain(Filter includes, Time elapsed, const Selection& selection, std::size_t spans,
                 Measurement& measured) const;

    Reliefs machine_;
    StatisticsList blocks_;
    std::vector<Source> sources_;
    std::map<AgentId, std::string> groups_;
    std::vector<std::pair<Reading, std::function<std::uint64_t()>>> gauges_;
};

} // namespace durango::detail
