#include <durango/study/placement_study.hpp>

#include <durango/report/format.hpp>
#include <durango/report/table.hpp>
#include <durango/study/placement_search.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// `owner` is empty for the run, or `steps.NAME.`.
double traffic_on(const std::string& bus, const SavedRun& run, const std::string& owner = "") {
    return run[owner + bus + ".read_bytes"].value_or(0) + run[owner + bus + ".write_bytes"].value_or(0);
}

std::string candidates_text(const std::vector<PlacementCandidate>& candidates, SavedRun::Json& json) {
    const SavedRun& baseline = *candidates.front().result;
    const std::string goal = baseline.goal_name();
    Table table("<>>>", {"Placement", goal, "change", "DRAM traffic"});
    for (const auto& [name, plan, run, remark] : candidates) {
        const std::optional<double> value = run ? run->goal() : std::nullopt;
        table.add({name,
                   !run    ? remark
                   : value ? quantity_of(goal, value)
                           : "undefined",
                   change_of(baseline.goal(), value), run ? size(traffic_on("dram", *run)) : "-"});
        json["candidates"][name] = value ? SavedRun::Json(*value) : SavedRun::Json();
    }
    return table.text();
}

/// Its name, or else its line.
std::string label_of_step(const Steps& steps, const StepPath& path) {
    const Step* step = &steps[path.front()];
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        step = &std::get<Repeat>(step->action).bodies.front()[path[depth]];
    }
    return step->name.empty() ? "line " + step->place.substr(step->place.rfind(':') + 1) : step->name;
}

std::string pages_text(const ScenarioData& scenario, const EsramPlan& plan, const SavedRun& baseline,
                       SavedRun::Json& json) {
    Table table("<>>><", {"In ESRAM", "size", "of its pages", "their traffic", "mapped"});
    json["pages"] = SavedRun::Json::object();
    json["mapped"] = SavedRun::Json::object();
    for (std::size_t index = 0; index < scenario.resources.size(); ++index) {
        const Resource& resource = scenario.resources[index];
        const SavedRun::Json& uses = baseline.json.at("resources").at(index).at("pages");
        double pages = 0;
        double traffic = 0;
        for (std::size_t page = 0; page < std::min(resource.pages.size(), uses.size()); ++page) {
            if (plan.pages.empty() ? resource.pages[page] == Location::esram
                                   : page < plan.pages[index].size() && plan.pages[index][page]) {
                ++pages;
                traffic += uses[page][0].get<double>() + uses[page][1].get<double>();
            }
        }
        if (pages == 0) {
            continue;
        }
        std::string mapped = resource.is_transient ? "by the scenario's steps" : "always";
        if (const auto life = plan.lifetimes.resources.find(index); life != plan.lifetimes.resources.end()) {
            const Steps& steps = scenario.streams[plan.lifetimes.stream].steps;
            const std::string first = label_of_step(steps, life->second.first);
            const std::string last = life->second.last ? label_of_step(steps, *life->second.last) : "the end";
            mapped = fmt::format("from {} to {}", first, last);
            json["mapped"][resource.name] = {{"from", first}, {"to", last}};
        }
        table.add({resource.name, size(pages * page_size * resource.buffers),
                   percent(pages / static_cast<double>(resource.pages.size())), size(traffic), mapped});
        json["pages"][resource.name] = static_cast<std::uint64_t>(pages);
    }
    return table.text();
}

/// What the placement does to the run, and to the steps whose times change most.
std::string effects_text(const SavedRun& before, const SavedRun& after, SavedRun::Json& json) {
    constexpr std::size_t most_steps = 12;
    std::vector<std::pair<std::string, std::string>> owners{{"the run", ""}};
    for (const auto& step : before.json.at("steps").items()) {
        owners.emplace_back(step.key(), "steps." + step.key() + ".");
    }
    const auto change = [&](const auto& owner) {
        return std::abs(before[owner.second + "time_ns"].value_or(0) -
                        after[owner.second + "time_ns"].value_or(0));
    };
    std::stable_sort(owners.begin() + 1, owners.end(),
                     [&](const auto& one, const auto& other) { return change(one) > change(other); });
    owners.resize(std::min(owners.size(), 1 + most_steps));
    Table table("<>>>><<", {"Why", "time", "placed", "DRAM traffic", "placed", "limit", "placed"});
    for (const auto& [name, owner] : owners) {
        const std::string time = owner + "time_ns";
        table.add({printable(name), duration(before[time]), duration(after[time]),
                   size(traffic_on("dram", before, owner)), size(traffic_on("dram", after, owner)),
                   before.limit(time), after.limit(time)});
        const auto side = [&, &prefix = owner](const SavedRun& run) {
            return SavedRun::Json{{"time_ns", run[time].value_or(0)},
                                  {"dram_bytes", traffic_on("dram", run, prefix)},
                                  {"limit", run.limit(time)}};
        };
        json["effects"].push_back({{"of", name}, {"before", side(before)}, {"after", side(after)}});
    }
    return table.text();
}

} // namespace

BestPlacement find_best_placement(const RunRequest& request, unsigned jobs, const std::string& out) {
    const ScenarioData scenario = request.load_scenario();
    const ScenarioEditor editor(request, scenario);
    const std::vector<PlacementCandidate> candidates = try_placements(request, scenario, editor, jobs);
    const SavedRun& baseline = *candidates.front().result;
    const PlacementCandidate* best = candidates.data();
    for (const PlacementCandidate& candidate : candidates) {
        const std::optional<SavedRun>& run = candidate.result;
        best = run && run->goal() && run->goal() < best->result->goal() ? &candidate : best;
    }
    const SavedRun& placed = *best->result;
    const std::string goal = baseline.goal_name();
    SavedRun::Json json{
        {"version", 1}, {"goal", goal}, {"baseline", *baseline.goal()}, {"best", *placed.goal()}};
    std::string text = candidates_text(candidates, json) + "\n";
    text += pages_text(scenario, best->plan, baseline, json) + "\n";
    text += effects_text(baseline, placed, json) + "\n";
    text += wrapped(fmt::format(
        "{} has the best of these: {} is {}{}, which is {:.1f}% less than with everything in DRAM. DRAM "
        "moves {} "
        "in place of {}.{}",
        out, goal, quantity_of(goal, placed.goal()),
        request.options.seed == 1 ? "" : " with --seed " + std::to_string(request.options.seed),
        100 * (1 - *placed.goal() / *baseline.goal()), size(traffic_on("dram", placed)),
        size(traffic_on("dram", baseline)),
        json["mapped"].empty() ? ""
                               : " A resource that the new steps unmap has lost its contents at the end."));
    std::vector<std::string> failed;
    for (const SavedRun::Json& expectation : placed.json.at("expectations")) {
        if (expectation.at("passed") == false) {
            failed.push_back(expectation.at("metric"));
        }
    }
    return {{text, json}, editor.text(best->plan, std::filesystem::path(out).parent_path()), failed};
}

} // namespace durango::detail
