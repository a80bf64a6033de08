#include <durango/study/placement_study.hpp>

#include <durango/parse/scenario_parser.hpp>
#include <durango/report/format.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/table.hpp>
#include <durango/study/scenario_editor.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// The benefit of moving a byte of each kind of traffic to ESRAM.
struct Weights {
    double read;
    double written;
    double contested;
};

struct Strategy {
    const char* name;
    PageOrder order;
    Weights weights;
};

/// No strategy is best for every scenario, so each one is simulated.
constexpr std::array<Strategy, 6> strategies{
    {{"First come, first served", PageOrder::in_order, {1, 1, 0}},
     {"Busiest resources", PageOrder::by_resource, {1, 1, 0}},
     {"Busiest pages", PageOrder::by_page, {1, 1, 0}},
     {"Busiest pages, writes first", PageOrder::by_page, {1, 3, 0}},
     {"Resources that load a busy DRAM", PageOrder::by_resource, {0.01, 0.01, 1}},
     {"Pages that load a busy DRAM", PageOrder::by_page, {0.01, 0.01, 1}}}};

class PlacementSearch {
public:
    PlacementSearch(const RunRequest& request, unsigned jobs)
        : request_(request), jobs_(jobs), scenario_(request.load_scenario()),
          capacity_(request.config_for(scenario_).esram.size.value / page_size), editor_(request, scenario_) {
        if (capacity_ == 0) {
            throw InputError(request.path, "the machine has no ESRAM to place anything in");
        }
    }

    struct Candidate {
        std::string name;
        Placement placement;
        std::optional<SavedRun> result;
    };

    /// Simulates every placement. The first has everything in DRAM.
    std::vector<Candidate> candidates() {
        std::vector<Candidate> all{{"Everything in DRAM", Placement(scenario_.resources.size()), {}}};
        all[0].result = run_baseline({request_, run_of(all[0].placement)}, jobs_, true);

        Placement given;
        for (const Resource& resource : scenario_.resources) {
            given.emplace_back();
            for (const Location page : resource.pages) {
                given.back().push_back(page == Location::esram);
            }
            is_movable_.push_back(may_move(given.size() - 1));
        }
        all.push_back({"The scenario's own pages", given, {}});
        for (const Strategy& strategy : strategies) {
            all.push_back(
                {strategy.name,
                 choose_pages(placeables_of(*all[0].result, strategy.weights), capacity_, strategy.order),
                 {}});
        }
        simulate(all);
        return all;
    }

    std::string text_of(const Placement& placement, const std::filesystem::path& folder) const {
        return editor_.text(placement, folder);
    }
    const ScenarioData& scenario() const { return scenario_; }

private:
    RunRequest run_of(const Placement& placement) {
        RunRequest run = request_;
        run.path = scratch_.path() / fmt::format("candidate{}.yaml", ++files_);
        run.options.detect_hazards = false;
        OutputFile(run.path).write(editor_.text(placement, scratch_.path()));
        return run;
    }

    /// Asks the parser, which refuses ESRAM for what a CPU or a device uses, and for placed resources.
    bool may_move(std::size_t index) const {
        const Resource& resource = scenario_.resources[index];
        Placement alone(scenario_.resources.size());
        alone[index].assign(resource.pages.size(), true);
        try {
            parse_scenario(editor_.text(alone, scratch_.path()), scratch_.path() / "trial.yaml");
        } catch (const InputError&) {
            return false;
        }
        return !resource.flags.cpu_cached && !resource.flags.gpu_coherent;
    }

    std::vector<Placeable> placeables_of(const SavedRun& profile, Weights weights) const {
        std::vector<Placeable> items(scenario_.resources.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            const SavedRun::Json& use = profile.json.at("resources").at(index);
            if (!is_movable_[index]) {
                continue;
            }
            items[index].buffers = scenario_.resources[index].buffers;
            for (const std::array<double, 5> page : use.at("pages")) {
                items[index].benefit.push_back(weights.read * page[0] + weights.written * page[1] +
                                               weights.contested * page[4]);
            }
            for (const SavedRun::Json& lease : use.at("leases")) {
                items[index].lifetimes.emplace_back(
                    lease.at("from_ns"),
                    lease.at("until_ns").is_null() ? HUGE_VAL : lease.at("until_ns").get<double>());
            }
        }
        return items;
    }

    /// Equal placements run only once. One with more accesses to unmapped pages than the baseline gets no
    /// result.
    void simulate(std::vector<Candidate>& all) {
        std::map<std::string, std::size_t> run_for{{text_of(all[0].placement, ""), ~std::size_t{0}}};
        std::vector<RunRequest> runs;
        for (const Candidate& candidate : all) {
            if (run_for.try_emplace(text_of(candidate.placement, ""), runs.size()).second) {
                runs.push_back(run_of(candidate.placement));
            }
        }
        std::vector<std::string> messages;
        const std::vector<std::optional<SavedRun>> results = run_all(runs, jobs_, messages);
        const auto lost = [](const SavedRun& run) {
            return *run["mcd.unmapped_reads"] + *run["mcd.unmapped_writes"];
        };
        const SavedRun baseline = *all[0].result;
        for (Candidate& candidate : all) {
            const std::size_t run = run_for.at(text_of(candidate.placement, ""));
            const std::optional<SavedRun>& result = run < results.size() ? results[run] : baseline;
            candidate.result = result && lost(*result) <= lost(baseline) ? result : std::nullopt;
        }
    }

    const RunRequest& request_;
    unsigned jobs_;
    ScenarioData scenario_;
    std::size_t capacity_;
    ScenarioEditor editor_;
    ScratchFolder scratch_;
    unsigned files_ = 0;
    std::vector<bool> is_movable_;
};

} // namespace

BestPlacement find_best_placement(const RunRequest& request, unsigned jobs, const std::string& out) {
    PlacementSearch search(request, jobs);
    const std::vector<PlacementSearch::Candidate> candidates = search.candidates();

    const SavedRun& baseline = *candidates[0].result;
    const std::string goal = baseline.goal_name();
    const PlacementSearch::Candidate* best = candidates.data();
    Table table("<>>>", {"Placement", goal, "change", "DRAM traffic"});
    SavedRun::Json json{{"version", 1}, {"goal", goal}, {"baseline", *baseline.goal()}};
    for (const PlacementSearch::Candidate& candidate : candidates) {
        const std::optional<SavedRun>& run = candidate.result;
        table.add({candidate.name,
                   !run          ? "does not run"
                   : run->goal() ? quantity_of(goal, run->goal())
                                 : "undefined",
                   change_of(baseline.goal(), run ? run->goal() : std::nullopt),
                   run ? size(*(*run)["dram.read_bytes"] + *(*run)["dram.write_bytes"]) : "-"});
        json["candidates"][candidate.name] =
            run && run->goal() ? SavedRun::Json(*run->goal()) : SavedRun::Json();
        best = run && run->goal() && run->goal() < best->result->goal() ? &candidate : best;
    }
    Table chosen("<>>", {"In ESRAM", "size", "of its pages"});
    json.update({{"best", *best->result->goal()}, {"pages", SavedRun::Json::object()}});
    for (std::size_t index = 0; index < best->placement.size(); ++index) {
        const Resource& resource = search.scenario().resources[index];
        if (const auto pages = static_cast<double>(
                std::count(best->placement[index].begin(), best->placement[index].end(), true));
            pages > 0) {
            chosen.add({resource.name, size(pages * page_size * resource.buffers),
                        percent(pages / static_cast<double>(resource.pages.size()))});
            json["pages"][resource.name] = static_cast<std::uint64_t>(pages);
        }
    }
    std::vector<std::string> failed;
    for (const SavedRun::Json& expectation : best->result->json.at("expectations")) {
        if (expectation.at("passed") == false) {
            failed.push_back(expectation.at("metric"));
        }
    }
    const std::string verdict = fmt::format(
        "{} has the best of these: {} is {}{}, which is {:.1f}% less than with everything in DRAM.", out,
        goal, quantity_of(goal, best->result->goal()),
        request.options.seed == 1 ? "" : " with --seed " + std::to_string(request.options.seed),
        100 * (1 - *best->result->goal() / *baseline.goal()));
    return {{table.text() + "\n" + chosen.text() + "\n" + wrapped(verdict), json},
            search.text_of(best->placement, std::filesystem::path(out).parent_path()),
            failed};
}

} // namespace durango::detail
