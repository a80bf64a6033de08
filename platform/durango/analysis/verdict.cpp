#include <durango/analysis/verdict.hpp>

#include <fmt/format.h>

#include <cmath>

namespace durango::detail {
namespace {

/// Two limits are close from this ratio on. A wait gives way to a resource that is close to it.
constexpr double nearly = 0.85;
/// A parameter is named if relieving it is expected to save this much of the time.
constexpr double least_saving = 0.04;
/// A limit dominates from this share of the time on.
constexpr double dominant = 0.5;
constexpr double least_share_listed = 0.02;

/// All limits of one name.
struct NamedLimit {
    Bottleneck what;
    Estimate time; // as a share
    bool is_wait;
    bool is_serial;
    std::vector<std::string_view> set_by = {};

    double load() const { return std::min(time.now(), 1.0); }
    double rank() const { return is_wait ? nearly * load() : load(); }
    double relief_by(std::string_view parameter) const { return time.now() - time.with(parameter); }
};

/// What no limit explains, named after the wait for other agents that takes most of it.
NamedLimit idle_time(double share, const Counters& counters, const Reliefs& machine) {
    for (const char* cause : {"cp.fence", "driver.map", "driver.swap"}) {
        if (counters.peak(cause) > share / 2 * counters.elapsed()) {
            return {counters.causes().at(cause).what, share, false, true};
        }
    }
    const double scanning =
        counters["display.frames"] * MachineEstimates(machine).period("display.refresh_rate").now();
    if (scanning > share / 2 * counters.elapsed()) {
        return {{"display", "scan_out", "The display scans out at its own pace", share},
                share * halved_by("display.refresh_rate"),
                false,
                true};
    }
    return {{"none", "waiting", "No block works for it: it waits for a delay, a signal or other work", share},
            share,
            false,
            true};
}

/// The largest first. A limit's serial part adds to its other part; several agents may meet the same limit.
std::vector<NamedLimit> named_limits(const std::vector<Limit>& limits, const NamedLimit& idle) {
    std::vector<NamedLimit> named{idle};
    for (const Limit& limit : limits) {
        const auto same = std::find_if(named.begin(), named.end(), [&](const NamedLimit& one) {
            return one.what.block == limit.what.block && one.what.cause == limit.what.cause;
        });
        const bool is_serial = limit.subsystem == Subsystem::serial;
        if (same != named.end()) {
            same->what.share = std::max(same->what.share, limit.what.share);
            same->time =
                same->is_serial != is_serial ? same->time + limit.time : larger(same->time, limit.time);
            same->is_serial = same->is_serial && is_serial;
            same->set_by.insert(same->set_by.end(), limit.set_by.begin(), limit.set_by.end());
        } else if (limit.what.share >= least_share_listed) {
            named.push_back({limit.what, limit.time, limit.is_wait, is_serial, limit.set_by});
        }
    }
    std::stable_sort(named.begin(), named.end(), [](const NamedLimit& one, const NamedLimit& other) {
        return one.rank() > other.rank();
    });
    return named;
}

/// A parameter of one block is a smaller change than a clock or more instances. The largest is DRAM's clock,
/// which halves its timings too.
std::size_t size_of_change(std::string_view parameter) {
    static const std::vector<std::string_view> growing{
        "cpu.clock",         "mct.clock",          "esram.clock",    "onion.channels",
        "esram.channels",    "gpu.shader_engines", "gpu.tcc.slices", "gpu.render_backends",
        "gpu.compute_units", "dram.channels",      "dram.data_rate", "dram.clock"};
    const auto found = std::find(growing.begin(), growing.end(), parameter);
    return found == growing.end() ? 0 : static_cast<std::size_t>(found - growing.begin()) + 1;
}

/// The one that saves the most, or a smaller change that does as well, or nearly so and still saves much.
/// Empty if none saves enough.
std::string_view best_parameter(const Estimate& time, const Reliefs& machine) {
    constexpr double as_well = 0.98;
    constexpr double nearly_as_well = 0.8;
    constexpr double much = 0.25;
    std::vector<Estimate::Relief> reliefs = time.reliefs();
    std::stable_sort(reliefs.begin(), reliefs.end(),
                     [](const auto& one, const auto& other) { return one.second < other.second; });
    std::string_view best;
    double enough = least_saving;
    for (const auto& [parameter, left] : reliefs) {
        const double saving = time.now() - left;
        if (saving > enough && (best.empty() || size_of_change(parameter) < size_of_change(best)) &&
            machine.relieved(std::string(parameter))) {
            best = parameter;
            enough = std::max(enough, std::min(as_well * saving, std::max(nearly_as_well * saving, much)));
        }
    }
    return best;
}

/// The limit through which a parameter saves the most. One that larger ones overlap counts for little.
std::vector<NamedLimit>::iterator limit_relieved_by(std::string_view parameter,
                                                    std::vector<NamedLimit>& limits) {
    double largest = 0;
    for (const NamedLimit& limit : limits) {
        largest = limit.is_serial ? largest : std::max(largest, limit.rank());
    }
    const auto saving = [&](const NamedLimit& limit) {
        return limit.relief_by(parameter) *
               (limit.is_serial || largest == 0 ? 1 : std::pow(limit.rank() / largest, 4));
    };
    return std::max_element(
        limits.begin(), limits.end(),
        [&](const NamedLimit& one, const NamedLimit& other) { return saving(one) < saving(other); });
}

/// A limit that is close to the first, and that `parameter` does not relieve; or null.
const NamedLimit* rival_in(const std::vector<NamedLimit>& limits, std::string_view parameter) {
    const auto found = std::find_if(limits.begin() + 1, limits.end(), [&](const NamedLimit& other) {
        return other.rank() >= nearly * limits.front().rank() && other.relief_by(parameter) <= 0;
    });
    return found != limits.end() ? &*found : nullptr;
}

/// The parameters that set a limit. Relieving one takes away half of the time that it accounts for.
std::vector<std::string_view> parameters_setting(const NamedLimit& limit) {
    std::vector<std::string_view> parameters = limit.set_by;
    for (const auto& [parameter, left] : limit.time.reliefs()) {
        if (2 * (limit.time.now() - left) > least_share_relied_on * limit.time.now()) {
            parameters.push_back(parameter);
        }
    }
    return parameters;
}

/// The fitted and assumed ones among the verdict's parameter and those that set its limit. If no parameter
/// would help, that finding rests on the rival limit too.
std::vector<std::pair<std::string, Provenance>>
rests_on(const std::vector<NamedLimit>& limits, const std::string& parameter, const Reliefs& machine) {
    std::vector<std::string_view> names = parameters_setting(limits.front());
    if (!parameter.empty()) {
        names.insert(names.begin(), parameter);
    } else if (const NamedLimit* rival = rival_in(limits, parameter)) {
        const std::vector<std::string_view> more = parameters_setting(*rival);
        names.insert(names.end(), more.begin(), more.end());
    }
    std::vector<std::pair<std::string, Provenance>> found;
    for (auto name = names.begin(); name != names.end(); ++name) {
        const std::optional<Provenance> provenance = machine.provenance_of(*name);
        if ((provenance == Provenance::fitted || provenance == Provenance::assumed) &&
            std::find(names.begin(), name, *name) == name) {
            found.emplace_back(*name, *provenance);
        }
    }
    return found;
}

/// The chosen limit is the first.
std::string message_for(const std::vector<NamedLimit>& limits, const std::string& parameter,
                        const Reliefs& machine) {
    const auto percent = [](double share) { return fmt::format("{:.0f}%", 100 * share); };
    const NamedLimit& chosen = limits.front();
    std::string text =
        fmt::format("{} ({} of the time{}).", chosen.what.description, percent(chosen.what.share),
                    chosen.load() > chosen.what.share + 0.05
                        ? ", or about " + percent(chosen.load()) + " with the waits that go with it"
                        : "");
    if (const NamedLimit* rival = rival_in(limits, parameter)) {
        text += fmt::format(rival->what.share > std::max(chosen.load(), chosen.what.share) + 0.1
                                ? " More goes to {} {} ({}), but there is less to gain there."
                                : " Another limit is close: {} {} ({}).",
                            rival->what.block, rival->what.cause, percent(rival->what.share));
    }
    return text + (parameter.empty()
                       ? " No one parameter would help much."
                       : fmt::format(" Try --set {}={}.", parameter, *machine.relieved(parameter)));
}

} // namespace

void add_verdict(const Forecast& forecast, const Counters& counters, const Reliefs& machine,
                 Measurement& measured) {
    constexpr std::size_t most_listed = 5;
    const NamedLimit idle = idle_time(1 - forecast.explained.now(), counters, machine);
    std::vector<NamedLimit> limits = named_limits(forecast.limits, idle);
    const std::string parameter(best_parameter(forecast.explained + idle.time, machine));
    const bool is_dominated = limits.front().load() >= dominant;
    if (!parameter.empty()) {
        const auto chosen = limit_relieved_by(parameter, limits);
        std::rotate(limits.begin(), chosen, chosen + 1);
    }
    const Bottleneck& what = limits.front().what;
    measured.verdict = {what.block, what.cause, parameter,
                        (is_dominated ? "" : "No limit dominates. ") +
                            message_for(limits, parameter, machine),
                        rests_on(limits, parameter, machine)};
    for (const NamedLimit& limit : limits) {
        if (limit.what.share >= least_share_listed && limit.what.block != "none" &&
            measured.bottlenecks.size() < most_listed) {
            measured.bottlenecks.push_back(limit.what);
        }
    }
}

} // namespace durango::detail
