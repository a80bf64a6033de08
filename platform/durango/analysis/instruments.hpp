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

    StepBook& steps() { return steps_; }

    Measurements read(Time now) const;

private:
    struct Source {
        Agent agent;
        const Statistics* statistics;
        bool background;
    };

    template <class Filter>
    StatisticsList blocks_and_sources(Filter includes) const;
    StepResult read_step(const NamedStep& step, Time now) const;

    StatisticsList blocks_;
    std::vector<Source> sources_;
    StepBook steps_;
};

} // namespace durango::detail
