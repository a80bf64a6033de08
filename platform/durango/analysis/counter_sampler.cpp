#include <durango/analysis/counter_sampler.hpp>

#include <durango/core/block.hpp>
#include <durango/core/target_port.hpp>

#include <map>
#include <set>
#include <utility>

namespace durango::detail {
namespace {

constexpr Duration first_interval{20e-9};
constexpr std::size_t most_samples = 2048;
constexpr std::size_t most_periods = 128;

/// Collects the bound target ports below `parent`, grouped by the kind of block that owns them.
void gather_ports(const sc_core::sc_object& parent,
                  std::map<std::string, std::vector<const TargetEnd*>>& ports) {
    for (const sc_core::sc_object* child : parent.get_child_objects()) {
        if (const auto* port = dynamic_cast<const TargetEnd*>(child); port != nullptr && port->is_bound()) {
            const auto* block = dynamic_cast<const AnyBlock*>(&parent);
            if (const StatisticsList counted = block != nullptr ? block->all_statistics() : StatisticsList{};
                !counted.empty()) {
                ports[counted.front()->group()].push_back(port);
            }
        }
        gather_ports(*child, ports);
    }
}

} // namespace

CounterSampler::CounterSampler(const StatisticsList& blocks, const sc_core::sc_object& machine,
                               std::function<std::size_t()> count_step_changes)
    : count_step_changes_(std::move(count_step_changes)),
      interval_(Resolution::of_kernel().time(first_interval)) {
    for (const Sample& group : sample_groups(blocks, Time{})) {
        watch(group);
    }
    std::map<std::string, std::vector<const TargetEnd*>> ports;
    gather_ports(machine, ports);
    for (const auto& [block, own] : ports) {
        sources_.push_back({TimeSeries::Kind::depth, block, [ends = own] {
                                std::size_t depth = 0;
                                for (const TargetEnd* port : ends) {
                                    depth += port->unfinished();
                                }
                                return static_cast<double>(depth);
                            }});
    }
}

void CounterSampler::watch(const Sample& group) {
    const bool is_bus =
        std::set<std::string>{"dram", "garlic", "onion", "esram", "hub"}.count(group.group()) > 0;
    for (const Metric* metric : group.metrics()) {
        const auto* counter = dynamic_cast<const Counter*>(metric);
        const auto* cause = dynamic_cast<const Cause*>(metric);
        for (const std::string direction : {"read", "write"}) {
            if (is_bus && metric->full_name() == group.group() + "." + direction + "_bytes") {
                sources_.push_back({TimeSeries::Kind::bandwidth, group.group() + " " + direction + "s",
                                    [group, counter] { return group.sum(*counter); }});
            }
        }
        if (cause != nullptr && cause->role() == Cause::Role::busy) {
            sources_.push_back({TimeSeries::Kind::load, group.group() + " " + cause->name(), [group, cause] {
                                    return group.cycles(*cause) / group.instances() /
                                           group.clock().frequency().hertz * 1e9;
                                }});
        }
    }
}

/// It is shorter than the time between samples, so that the start of a step is noticed soon.
Time CounterSampler::interval() const {
    constexpr Duration soon{500e-9};
    return std::min(interval_, std::max(Resolution::of_kernel().time(soon), Time{interval_.value / 16}));
}

void CounterSampler::take_if_due(Time now) {
    const std::size_t changes = count_step_changes_ ? count_step_changes_() : step_changes_;
    const bool ends_period = std::exchange(step_changes_, changes) != changes;
    if (ends_period || now >= last_ + interval_) {
        take(now);
    }
    if (ends_period && periods_.size() < most_periods) {
        periods_.emplace_back();
        interval_ = Resolution::of_kernel().time(first_interval);
    } else if (ends_period) {
        // Too many steps to give each its own samples, so the rest of the run is sampled evenly.
        Period all;
        for (Period& period : periods_) {
            std::move(period.begin(), period.end(), std::back_inserter(all));
        }
        periods_ = {std::move(all)};
        interval_ = std::max(interval_, Time{now.value / most_samples});
        count_step_changes_ = nullptr;
    }
}

void CounterSampler::take(Time now) {
    if (now <= last_) {
        return;
    }
    if (samples_ == most_samples) {
        make_room();
    }
    std::vector<double>& values = periods_.back().emplace_back(now, std::vector<double>{}).second;
    for (const Source& source : sources_) {
        values.push_back(source.read());
    }
    ++samples_;
    last_ = now;
}

void CounterSampler::make_room() {
    Period& fullest =
        *std::max_element(periods_.begin(), periods_.end(),
                          [](const Period& one, const Period& other) { return one.size() < other.size(); });
    Period kept; // with its last sample
    for (std::size_t index = 1 - fullest.size() % 2; index < fullest.size(); index += 2) {
        kept.push_back(std::move(fullest[index]));
    }
    samples_ -= fullest.size() - kept.size();
    fullest = std::move(kept);
    if (&fullest == &periods_.back()) {
        interval_ = interval_ * 2;
    }
}

TimeSeries CounterSampler::series() const {
    TimeSeries all;
    std::vector<const std::vector<double>*> samples;
    for (const Period& period : periods_) {
        for (const auto& [time, values] : period) {
            all.times_ns.push_back(Resolution::of_kernel().nanoseconds(time));
            samples.push_back(&values);
        }
    }
    for (std::size_t source = 0; source < sources_.size(); ++source) {
        TimeSeries::Track track{sources_[source].kind, sources_[source].name, {}};
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const double value = (*samples[index])[source];
            const double rate = index == 0 ? value / all.times_ns[0]
                                           : (value - (*samples[index - 1])[source]) /
                                                 (all.times_ns[index] - all.times_ns[index - 1]);
            // Busy time is counted when the work is scheduled, so a short interval can have more of it than
            // its length.
            track.values.push_back(track.kind == TimeSeries::Kind::depth  ? value
                                   : track.kind == TimeSeries::Kind::load ? std::min(rate, 1.0)
                                                                          : rate);
        }
        if (std::any_of(track.values.begin(), track.values.end(), [](double value) { return value > 0; })) {
            all.tracks.push_back(std::move(track));
        }
    }
    return all;
}

} // namespace durango::detail
