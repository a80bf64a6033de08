#include <durango/analysis/limit_list.hpp>

#include <durango/core/line.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// The exponent with which a wait's own cause overlaps the stage behind it.
constexpr double wait_exponent = 3;

/// A barrier is one cache command.
double count_barriers(const Counters& counters, const MachineEstimates& machine) {
    return std::round(counters.peak("cp.barrier") / (machine.fixed("gpu.cp.cache_command_latency") + 1));
}

/// A flush is two cache commands and the L2's work, or the render back ends' if that takes longer. Like a
/// barrier, it takes a clock of each scalar cache.
double count_flushes(const Counters& counters, const MachineEstimates& machine) {
    const double commands = (counters.peak("cp.flush") - counters.peak("tcc.flush")) /
                            (machine.fixed("gpu.cp.cache_command_latency") + 1);
    const double invalidations = counters.peak("scalar_cache.flush") - count_barriers(counters, machine);
    return std::round(std::max(std::min(commands / 2, invalidations), 0.0));
}

std::vector<std::string_view> parameters_behind(const std::vector<std::string>& causes,
                                                const Counters& counters) {
    double total = 0;
    for (const std::string& cause : causes) {
        total += counters.load(cause);
    }
    std::vector<std::string_view> parameters;
    for (const std::string& cause : causes) {
        if (const auto row = parameters_behind_causes().find(cause);
            row != parameters_behind_causes().end() && counters.load(cause) > least_share_relied_on * total) {
            parameters.insert(parameters.end(), row->second.begin(), row->second.end());
        }
    }
    return parameters;
}

} // namespace

LimitList::LimitList(const Counters& counted, const Reliefs& reliefs, double spans)
    : counters(counted), machine(reliefs),
      reads("read", counted, machine, instances("dram.channels", "dram.data_bus")),
      writes("write", counted, machine, instances("dram.channels", "dram.data_bus")),
      page_walk(reads.all_walks / counted["mcd.tlb_misses"]), flushes(count_flushes(counted, machine)),
      batches(std::max({count_barriers(counted, machine) + flushes, spans, 1.0})) {}

void LimitList::add(const std::vector<std::string>& causes, Subsystem subsystem, const Estimate& time) {
    if (time.now() <= 0) {
        return;
    }
    const std::string& largest =
        *std::max_element(causes.begin(), causes.end(), [&](const auto& one, const auto& other) {
            return counters.peak(one) < counters.peak(other);
        });
    const auto found = counters.causes().find(largest);
    limits.push_back({found != counters.causes().end() ? found->second.what : Bottleneck{}, subsystem, time,
                      false, parameters_behind(causes, counters)});
}

void LimitList::add_derived(const std::string& block, const std::string& cause,
                            const std::string& description, Subsystem subsystem, const Estimate& time) {
    if (time.now() > 0) {
        const double share = std::min(time.now() / counters.elapsed(), 1.0);
        limits.push_back({{block, cause, description, share}, subsystem, time, false});
    }
}

void LimitList::add_wait(const std::vector<std::string>& causes, Subsystem subsystem, const Estimate& time) {
    if (time.now() > 0) {
        add(causes, subsystem, time);
        limits.back().is_wait = true;
    }
}

void LimitList::add_rules(LimitRule::Kind kind) {
    using Kind = LimitRule::Kind;
    const double behind = longest();
    for (const auto& [cause, counted] : counters.causes()) {
        // A user's own block has no row. It is named, without a parameter.
        const LimitRule by_role{cause, counted.role < Cause::Role::window    ? Kind::rate
                                       : counted.role == Cause::Role::window ? Kind::wait
                                                                             : Kind::other};
        const LimitRule* row = find_limit_rule(cause);
        const LimitRule& rule = row != nullptr ? *row : by_role;
        if (rule.kind != kind) {
            continue;
        }
        Estimate left = rule.instances.empty() ? 1 : instances(rule.instances, cause);
        for (const std::string_view parameter : rule.parameters) {
            left = left * halved_by(parameter);
        }
        if (kind == Kind::rate) {
            add({cause}, rule.subsystem, counters.load(cause) * left);
        } else {
            add_wait({cause}, rule.subsystem, own_part(counted.peak, behind) * left);
        }
    }
}

Estimate LimitList::window(std::string_view parameter, const std::string& cause) const {
    return counters.peak(cause) > 0 ? machine.amount(parameter) : machine.fixed(parameter);
}

Estimate LimitList::instances(std::string_view parameter, const std::string& cause) const {
    if (parameter == "gpu.compute_units") {
        return per_cu();
    }
    constexpr double well_spread = 0.6; // what goes to one instance would go to one of twice as many
    return counters.spread(cause) > well_spread
               ? divided(machine.fixed(parameter) / machine.amount(parameter))
               : 1;
}

Estimate LimitList::per_cu(double items, double units) const {
    return divided(rounds(std::max(items, 1.0), units * machine.amount("gpu.compute_units")).scaled_to(1));
}

Estimate LimitList::flush_scans() const {
    return (flushes *
            rounds(machine.fixed("gpu.tcc.slice_size") / line_size, machine.amount("gpu.tcc.flush_rate")))
        .at_most(counters.peak("tcc.flush"));
}

double LimitList::longest() const {
    double time = 0;
    for (const Limit& limit : limits) {
        time = limit.subsystem != Subsystem::serial ? std::max(time, limit.time.now()) : time;
    }
    return time;
}

Estimate LimitList::pace_of(const std::vector<Subsystem>& subsystems) const {
    std::vector<Estimate> times;
    for (const Limit& limit : limits) {
        if (std::find(subsystems.begin(), subsystems.end(), limit.subsystem) != subsystems.end()) {
            times.push_back(limit.time);
        }
    }
    return overlapped(times, subsystem_exponent);
}

double own_part(double wait, double behind) {
    return wait > behind
               ? std::pow(std::pow(wait, wait_exponent) - std::pow(behind, wait_exponent), 1 / wait_exponent)
               : 0;
}

Estimate shared_wait(double wait, const Estimate& own, const Estimate& behind) {
    return overlapped({own, behind.at_most(wait)}, wait_exponent).scaled_to(wait);
}

} // namespace durango::detail
