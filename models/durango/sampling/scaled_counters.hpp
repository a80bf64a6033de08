/// Reads the blocks' counters as one vector, and adds estimates for untimed work to them. It leaves out those
/// that untimed work keeps exact. Latency histograms hold only what was timed.
#pragma once

#include <durango/core/measure.hpp>

namespace durango::detail {

class ScaledCounters {
public:
    /// For each of some agents, its counters and its ticks of each cause; then each cause's ticks overall.
    using Values = std::vector<double>;

    explicit ScaledCounters(const StatisticsList& blocks);

    /// The one counter that has this name in the first block that has it.
    static Counter& find(const StatisticsList& blocks, const std::string& name);

    Values read(const std::vector<Attributes>& accounts) const;
    /// What the agents have added since `before`.
    Values read_since(const Values& before, const std::vector<Attributes>& accounts) const;
    void add(const Values& amounts, const std::vector<Attributes>& accounts);

private:
    std::vector<Counter*> counters_;
    std::vector<Cause*> causes_;
    std::vector<double> fractions_; // of each counter, which have yet to be added
};

} // namespace durango::detail
