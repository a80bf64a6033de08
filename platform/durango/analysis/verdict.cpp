#include <durango/analysis/verdict.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

using LimitKind = LimitRule::Kind;

/// A later stage explains a wait if it is loaded for this much of the wait's time. Two limits are close from
/// the same ratio on.
constexpr double nearly = 0.85;
/// The same for the rasteriser's buffers. They empty in order, so whichever instance of a later stage is
/// slowest at the moment fills them, and no one instance is loaded for all of that time.
constexpr double mostly = 0.6;
/// A parameter is named if relieving it is expected to save this much of the time.
constexpr double least_saving = 0.04;
/// A limit dominates from this share of the time on.
constexpr double dominant = 0.5;

/// A limit that no later stage explains.
struct RootCause : Limit {
    double weight; // the share of the time that would go if it took none
    std::string parameter = {};
    double saving = 0; // expected, with that parameter relieved by a factor of two
    double score = 0;

    double share_of(const std::string& name) const {
        const auto found = std::find_if(parameters.begin(), parameters.end(),
                                        [&](const auto& one) { return one.first == name; });
        return found != parameters.end() ? found->second : 0;
    }
    std::string name() const { return what.block + " " + what.cause; }
};

/// Goes from memory back to the sources, and gives each wait's time to the later stage that explains it.
std::vector<RootCause> root_causes_of(std::vector<Limit> limits) {
    std::stable_sort(limits.begin(), limits.end(),
                     [](const Limit& one, const Limit& other) { return one.depth > other.depth; });
    std::vector<RootCause> roots;
    for (const Limit& limit : limits) {
        const double enough = limit.what.block == "raster" && limit.depth <= Depth::quads ? mostly : nearly;
        RootCause* cause = nullptr;
        for (RootCause& later : roots) {
            const bool explains = limit.kind != LimitKind::rate && later.kind != LimitKind::latency &&
                                  later.depth > limit.depth && later.load >= enough * limit.load;
            cause = explains && (cause == nullptr || later.load > cause->load) ? &later : cause;
        }
        if (cause != nullptr) {
            cause->weight = std::max(cause->weight, limit.load);
        } else {
            // Work overlaps a resource that has time to spare: it delays only what finds it busy.
            roots.push_back({limit, limit.kind == LimitKind::rate ? limit.load * limit.load : limit.load});
        }
    }
    return roots;
}

/// Relieving a parameter halves the time that it governs, but no resource that it leaves alone can be loaded
/// for more than all the time. A full window holds the rates up in the same way, but not the latencies.
void choose_parameter(RootCause& root, const std::vector<RootCause>& roots) {
    for (const auto& [parameter, share] : root.parameters) {
        double governed = root.weight * share;
        double room = 1;
        for (const RootCause& other : roots) {
            if (&other == &root) {
                continue;
            }
            if (root.kind == LimitKind::latency && other.kind == LimitKind::latency) {
                governed += other.weight * other.share_of(parameter);
            }
            const bool stays = other.kind == LimitKind::rate ||
                               (other.kind == LimitKind::window && root.kind == LimitKind::rate);
            room = stays && other.share_of(parameter) == 0 ? std::min(room, 1 - other.load) : room;
        }
        const double saving = std::min(governed / 2, room);
        // Where all have little room, the largest limit is still the best to relieve.
        const double score = saving + (governed + root.weight * share / 10) / 10;
        // A later parameter of a rate or a window is a larger change, so it has to do clearly better.
        if (root.parameter.empty() ||
            (root.kind == LimitKind::latency ? score > root.score
                                             : root.saving < 0.15 && saving > root.saving + 0.05)) {
            root.parameter = parameter;
            root.saving = saving;
        }
        root.score = std::max(root.score, score);
    }
}

/// The time for which no block has anything to do.
RootCause idle_time(const std::vector<RootCause>& roots, const Measurement& measured,
                    const Reliefs& machine) {
    const double seconds = *measured["time_ns"] / 1e9;
    double active = measured["cp.busy_cycles.active"].value_or(0) / machine.value_of("gpu.clock") / seconds;
    double sum = 0;
    for (const RootCause& root : roots) {
        sum += root.load;
    }
    const double share = std::max(0.0, 1 - std::max(active, sum));
    const double scanning =
        measured["display.frames"].value_or(0) / machine.value_of("display.refresh_rate") / seconds;
    if (scanning > share / 2 && machine.relieved("display.refresh_rate")) {
        return {{{"display", "scan_out", "The display scans out at its own pace", share},
                 LimitKind::latency,
                 Depth::source,
                 share,
                 {{"display.refresh_rate", 1}}},
                share};
    }
    return {
        {{"none", "waiting", "No block works for it: it waits for a delay, a signal or other work", share},
         LimitKind::latency,
         Depth::source,
         share},
        share};
}

std::string message_for(const RootCause& chosen, const std::vector<RootCause>& roots,
                        const Reliefs& machine) {
    const auto percent = [](double share) { return fmt::format("{:.0f}%", 100 * share); };
    std::string text = fmt::format(
        "{}{} ({} of the time{}).", chosen.load < dominant ? "No limit dominates. " : "",
        chosen.what.description, percent(chosen.what.share),
        chosen.load > chosen.what.share + 0.05 ? "; the block is taken for " + percent(chosen.load) : "");
    const RootCause* rival = nullptr;
    for (const RootCause& other : roots) {
        const bool is_close =
            &other != &chosen && other.load >= nearly * chosen.load && other.share_of(chosen.parameter) == 0;
        rival = is_close && (rival == nullptr || other.load > rival->load) ? &other : rival;
    }
    if (rival != nullptr) {
        text += fmt::format(rival->load > chosen.load + 0.1
                                ? " More goes to {} ({}), but there is less to gain there."
                                : " Another limit is close: {} ({}).",
                            rival->name(), percent(rival->load));
    }
    return text + (chosen.parameter.empty() ? " No parameter of the block would help."
                                            : fmt::format(" Try --set {}={}.", chosen.parameter,
                                                          *machine.relieved(chosen.parameter)));
}

} // namespace

void add_verdict(std::vector<Limit> limits, const Reliefs& machine, Measurement& measured) {
    constexpr double least_share_listed = 0.02;
    constexpr std::size_t most_listed = 5;
    std::vector<RootCause> roots = root_causes_of(std::move(limits));
    roots.push_back(idle_time(roots, measured, machine));
    for (RootCause& root : roots) {
        choose_parameter(root, roots);
    }
    std::stable_sort(roots.begin(), roots.end(),
                     [](const RootCause& one, const RootCause& other) { return one.load > other.load; });
    auto chosen =
        std::max_element(roots.begin(), roots.end(), [](const RootCause& one, const RootCause& other) {
            return one.score < other.score;
        });
    if (chosen->saving < least_saving && roots.front().parameter.empty()) {
        chosen = roots.begin();
    }
    measured.verdict = {chosen->what.block, chosen->what.cause, chosen->parameter,
                        message_for(*chosen, roots, machine)};
    std::rotate(roots.begin(), chosen, chosen + 1);
    for (const RootCause& root : roots) {
        if (root.what.share >= least_share_listed && root.what.block != "none" &&
            measured.bottlenecks.size() < most_listed) {
            measured.bottlenecks.push_back(root.what);
        }
    }
}

} // namespace durango::detail
