/// What the blocks have counted for one agent, by name. All times are in GPU clocks. A cause is named
/// `BLOCK.CAUSE`, and `generator` stands for the agent's own traffic generator.
#pragma once

#include <durango/results/measurement.hpp>

#include <map>
#include <unordered_map>

namespace durango::detail {

class Counters {
public:
    struct Counted {
        Bottleneck what;
        Cause::Role role;
        double peak;   ///< in the busiest instance
        double mean;   ///< over the instances
        double others; ///< what other agents add to `peak` while this one works
    };

    /// `metrics` are those of the same `samples`.
    Counters(const std::vector<Sample>& samples, const std::vector<Reading>& metrics, double elapsed);

    /// Takes the others' work to be spread evenly over the time, of which this agent works for `share`.
    void add_contention(const Counters& everyone, double share);

    double elapsed() const { return elapsed_; }
    /// Zero if the metric is undefined.
    double operator[](const std::string& metric) const;
    /// Lines read or written: `direction` is "read" or "write".
    double lines(const std::string& block, const std::string& direction) const;

    /// Those that took any time.
    const std::map<std::string, Counted>& causes() const { return causes_; }
    double peak(const std::string& cause) const { return counted(cause).peak; }
    double mean(const std::string& cause) const { return counted(cause).mean; }
    /// With the other agents' work.
    double load(const std::string& cause) const { return peak(cause) + counted(cause).others; }
    /// 1 if the instances share the work evenly, and less if few have it all.
    double spread(const std::string& cause) const;

private:
    const Counted& counted(const std::string& cause) const;

    double elapsed_;
    std::unordered_map<std::string, double> metrics_;
    std::map<std::string, Counted> causes_;
};

} // namespace durango::detail
