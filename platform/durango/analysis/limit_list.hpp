/// What the formulas in the `*_limits.cpp` share: one agent's counters, the machine, and the limits so far.
#pragma once

#include <durango/analysis/limits.hpp>

namespace durango::detail {

class LimitList {
public:
    LimitList(const Counters& counted, const Reliefs& reliefs, double spans);

    /// A resource or a latency that blocks count. The largest of the `causes` names it.
    void add(const std::vector<std::string>& causes, Subsystem subsystem, const Estimate& time);
    /// One that a slow later stage prolongs too.
    void add_wait(const std::vector<std::string>& causes, Subsystem subsystem, const Estimate& time);
    /// One that no block counts.
    void add_derived(const std::string& block, const std::string& cause, const std::string& description,
                     Subsystem subsystem, const Estimate& time);
    /// The causes whose rows in `limit_rules()` are of that kind.
    void add_rules(LimitRule::Kind kind);

    /// The size of a window. Enlarging one that never filled changes nothing.
    Estimate window(std::string_view parameter, const std::string& cause) const;
    /// What is left of the busiest instance's work when `parameter` gives more instances.
    Estimate instances(std::string_view parameter, const std::string& cause) const;
    /// What is left of the work of the busiest of `units` in each CU, if each batch has so many `items`.
    Estimate per_cu(double items, double units = 1) const;
    Estimate per_cu() const { return per_cu(counters["shader.groups"] / batches); }
    /// The time in which flushes look at every line of the L2.
    Estimate flush_scans() const;
    /// The longest time so far that is not serial.
    double longest() const;
    /// Of the limits so far in these subsystems.
    Estimate pace_of(const std::vector<Subsystem>& subsystems) const;

    const Counters& counters;
    const MachineEstimates machine;
    const RoundTrips reads;
    const RoundTrips writes;
    const Estimate page_walk; ///< what a first access waits for its translation
    const double flushes;
    const double batches; ///< of GPU work, each of which ends before the next starts
    std::vector<Limit> limits;
};

/// The part of a counted wait that remains if the stage behind it, which takes `behind`, takes no time.
double own_part(double wait, double behind);
/// A counted wait as the result of its own cause and of the stage behind it.
Estimate shared_wait(double wait, const Estimate& own, const Estimate& behind);

struct WaveTimes {
    Estimate lifetime;       ///< the mean, if no wave waited for another
    double first_misses = 0; ///< the clocks for which the first waves wait for empty caches
};

void add_memory_limits(LimitList& list);
/// Of traffic generators, CPU cores and DMA engines.
void add_source_limits(LimitList& list);
/// Of the command processor, the shaders and the rasteriser.
void add_queue_limits(LimitList& list);
WaveTimes add_shader_limits(LimitList& list, const Estimate& memory);
/// It comes last, since the CUs also fill when anything else is slow.
void add_occupancy_limit(LimitList& list, const WaveTimes& waves);

} // namespace durango::detail
