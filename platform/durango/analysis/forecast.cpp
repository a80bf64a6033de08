#include <durango/analysis/forecast.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// An agent that works for this share of a time works for all of it.
constexpr double all_the_time = 0.97;

/// The exponent from `least` to `most` at which `time_at`, which falls as it grows, comes nearest to
/// `target`.
template <class Function>
double exponent_for(double target, double least, double most, Function time_at) {
    constexpr unsigned halvings = 12;
    for (unsigned count = 0; count < halvings; ++count) {
        const double middle = std::sqrt(least * most);
        (time_at(middle) > target ? least : most) = middle;
    }
    return std::sqrt(least * most);
}

/// One agent's limits, by subsystem.
class AgentLimits {
public:
    AgentLimits(const std::vector<Limit>& limits, bool with_reliefs) {
        for (const Limit& limit : limits) {
            const Estimate time = with_reliefs ? limit.time : limit.time.now();
            if (limit.subsystem == Subsystem::serial) {
                serial = serial + time;
            } else {
                subsystems_[limit.subsystem].add(time, limit.is_wait);
            }
        }
    }

    /// With the exponents within a subsystem and between them. Resources work at a steady pace, so they
    /// overlap better than waits do.
    Estimate overlapping(double within, double between) const {
        std::vector<Estimate> times;
        for (const auto& [subsystem, limits] : subsystems_) {
            std::vector<Estimate> parts = limits.waits;
            parts.push_back(overlapped(limits.resources, within * within / 2));
            times.push_back(overlapped(parts, within));
        }
        return overlapped(times, between);
    }

    Estimate serial;

private:
    struct Times {
        std::vector<Estimate> resources;
        std::vector<Estimate> waits;

        /// Two resources that take the same time carry the same requests in step, so only both together are
        /// relieved.
        void add(const Estimate& time, bool is_wait) {
            const auto same = std::find_if(resources.begin(), resources.end(), [&](const Estimate& other) {
                return std::abs(other.now() - time.now()) < 1e-3 * time.now();
            });
            if (is_wait) {
                waits.push_back(time);
            } else if (same != resources.end()) {
                *same = larger(*same, time);
            } else {
                resources.push_back(time);
            }
        }
    };

    std::map<Subsystem, Times> subsystems_;
};

/// Queues and DMA engines count the time for which they work. Waiting for a fence is none of it.
std::optional<double> counted_duration(const Counters& counters) {
    const double time = counters.peak("cp.active") + counters.peak("cp.packet_fetch") +
                        counters.peak("dma.setup") + counters.peak("dma.memory") + counters.peak("dma.codec");
    return time > 0
               ? std::optional(std::max(std::min(time, counters.elapsed()) - counters.peak("cp.fence"), 0.0))
               : std::nullopt;
}

/// For the others it is estimated. If no counted agent works to the end, the longest of the others may.
std::vector<double> durations_of(const std::vector<Counters>& agents, const Reliefs& machine, double spans) {
    constexpr double usual_exponent = 4;
    std::vector<double> durations;
    std::optional<std::size_t> longest_estimated;
    bool is_covered = false;
    for (const Counters& agent : agents) {
        if (const std::optional<double> counted = counted_duration(agent)) {
            durations.push_back(*counted);
            is_covered = is_covered || *counted >= all_the_time * agent.elapsed();
            continue;
        }
        const AgentLimits limits(
            agents.size() > 1 ? find_limits(agent, machine, spans) : std::vector<Limit>{}, false);
        durations.push_back(std::min(
            (limits.serial + limits.overlapping(subsystem_exponent, usual_exponent)).now(), agent.elapsed()));
        if (!longest_estimated || durations.back() > durations[*longest_estimated]) {
            longest_estimated = durations.size() - 1;
        }
    }
    if (longest_estimated && !is_covered) {
        durations[*longest_estimated] = agents.front().elapsed();
    }
    return durations;
}

/// If the subsystems fall short of the duration even one after the other, then the work had phases with
/// different limits, and those within a subsystem overlap less too.
Estimate time_of(const std::vector<Limit>& limits, double duration) {
    const AgentLimits plain(limits, false);
    const double rest = duration - plain.serial.now();
    const double between = exponent_for(
        rest, 1, 20, [&](double exponent) { return plain.overlapping(subsystem_exponent, exponent).now(); });
    const double within = exponent_for(rest, 2, subsystem_exponent, [&](double exponent) {
        return plain.overlapping(exponent, between).now();
    });
    const AgentLimits all(limits, true);
    const Estimate overlapping = all.overlapping(within, between);
    const Estimate time = all.serial + (rest > 0 ? overlapping.at_most(rest) : overlapping);
    return time.at_most(duration);
}

/// The time that an agent's own limits leave unexplained follows another agent that works all the while, and
/// so competes with it. Without one, it is shared out among the agent's limits, which grow by `stretch` at
/// most.
Estimate with_the_unexplained(std::size_t agent, const std::vector<Estimate>& times, double duration,
                              double stretch) {
    const Estimate& own = times[agent];
    for (std::size_t other = 0; other < times.size(); ++other) {
        if (other != agent && times[other].now() >= all_the_time * duration) {
            return own + times[other].scaled_to(duration - own.now());
        }
    }
    return (own * stretch).at_most(duration);
}

} // namespace

Forecast forecast(std::vector<Counters> agents, const Counters& everyone, const Reliefs& machine,
                  double spans) {
    constexpr double counted_stretch = 2;
    constexpr double estimated_stretch = 1.2; // more than that is a delay or a wait for a signal
    const double elapsed = everyone.elapsed();
    const std::vector<double> durations = durations_of(agents, machine, spans);
    Forecast result;
    std::vector<Estimate> times;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        agents[index].add_contention(everyone, durations[index] / elapsed);
        std::vector<Limit> limits = find_limits(agents[index], machine, spans);
        times.push_back(time_of(limits, durations[index]));
        for (Limit& limit : limits) {
            limit.time = limit.time / elapsed;
            result.limits.push_back(std::move(limit));
        }
    }
    std::vector<Estimate> shares;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const double stretch = counted_duration(agents[index]) ? counted_stretch : estimated_stretch;
        shares.push_back(with_the_unexplained(index, times, durations[index], stretch) / elapsed);
    }
    const double exponent = exponent_for(1, 1, 60, [&](double one) { return overlapped(shares, one).now(); });
    result.explained = overlapped(shares, exponent).at_most(1);
    return result;
}

} // namespace durango::detail
