#pragma once

#include <durango/analysis/results.hpp>
#include <durango/analysis/step_book.hpp>
#include <durango/core/measure.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {

/// Everything that counts during a run, and the reading of it: for the whole, each agent and each named step.
class Instruments {
public:
    void add_blocks(const StatisticsList& blocks) {
        blocks_.insert(blocks_.end(), blocks.begin(), blocks.end());
    }

    /// What holds back a source of background work does not hold back the run.
    void add_source(const Agent& agent, const Statistics& statistics, bool background);

    /// An agent whose traffic is its part in a group of blocks.
    void add_part(const Agent& agent, const std::string& group) {
        sources_.push_back({agent, nullptr, false});
        groups_[agent.id] = group;
    }
    /// A metric of the whole run that no block counts.
    void add_gauge(Reading heading, std::function<std::uint64_t()> read) {
        gauges_.emplace_back(std::move(heading), std::move(read));
    }

    const StatisticsList& blocks() const { return blocks_; }
    StepBook& steps() { return steps_; }

    Measurements read(Time now) const;

private:
    struct Source {
        Agent agent;
        const Statistics* statistics; // null for a part
        bool background;
    };

    template <class Filter>
    StatisticsList blocks_and_sources(Filter includes) const;
    std::vector<Agent> agents() const;
    StepResult read_step(const NamedStep& step, Time now) const;
    void add_traffic(const Agent& agent, Time elapsed, Selection selection,
                     std::vector<Reading>& metrics) const;

    StatisticsList blocks_;
    std::vector<Source> sources_;
    std::map<AgentId, std::string> groups_;
    std::vector<std::pair<Reading, std::function<std::uint64_t()>>> gauges_;
    StepBook steps_;
};

} // namespace durango::detail
