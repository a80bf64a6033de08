#include <durango/study/placement_search.hpp>

#include <durango/parse/scenario_parser.hpp>
#include <durango/report/output_file.hpp>
#include <durango/scenario/resource_survey.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <iostream>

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
    bool adds_steps;
};

/// No strategy is best for every scenario, so each one is simulated.
constexpr std::array<Strategy, 5> strategies{
    {{"First come, first served", PageOrder::in_order, {1, 1, 0}, false},
     {"Busiest pages", PageOrder::by_page, {1, 1, 0}, true},
     {"Busiest resources", PageOrder::by_resource, {1, 1, 0}, true},
     {"Pages that load a busy DRAM", PageOrder::by_page, {0.01, 0.01, 1}, true},
     {"Busiest pages, no added steps", PageOrder::by_page, {1, 1, 0}, false}}};

class PlacementSearch {
public:
    PlacementSearch(const RunRequest& request, const ScenarioData& scenario, const ScenarioEditor& editor)
        : request_(request), scenario_(scenario), editor_(editor),
          capacity_(request.config_for(scenario).esram.size.value / page_size),
          lifetimes_(find_lifetimes(scenario)) {
        if (capacity_ == 0) {
            throw InputError(request.path, "the machine has no ESRAM to place anything in");
        }
        for (const std::size_t index : ResourceSurvey(scenario).written) {
            const auto life = lifetimes_.resources.find(index);
            if (!lifetimes_.resources.empty() && !scenario.resources[index].is_transient &&
                !scenario.resources[index].driver &&
                (life == lifetimes_.resources.end() || !life->second.last)) {
                outputs_.push_back(index);
            }
        }
    }

    std::vector<PlacementCandidate> candidates(unsigned jobs) {
        std::vector<PlacementCandidate> all = baselines(jobs);
        const SavedRun profile = *all.front().result;
        is_movable_.resize(scenario_.resources.size());
        find_movable(0, is_movable_.size());
        for (const Strategy& strategy : strategies) {
            const std::vector<Placeable> items = placeables_of(profile, strategy);
            const Placement pages = choose_pages(items, capacity_, strategy.order);
            all.push_back(
                {strategy.name, {pages, {lifetimes_.stream, lifetimes_needed(items, pages, capacity_)}}});
        }
        simulate(all, jobs);
        return all;
    }

private:
    Trial trial_of(const EsramPlan& plan) {
        Trial trial{request_};
        trial.request.path = scratch_.path() / fmt::format("candidate{}.yaml", ++files_);
        trial.request.options.detect_hazards = false;
        trial.summed = outputs_;
        OutputFile(trial.request.path).write(editor_.text(plan, scratch_.path()));
        return trial;
    }

    /// Everything in DRAM, with the traffic of each page, and the scenario as it stands, which need not fit.
    std::vector<PlacementCandidate> baselines(unsigned jobs) {
        const EsramPlan in_dram{Placement(scenario_.resources.size()), {}};
        std::vector<Trial> trials{trial_of(in_dram), {request_}};
        if (editor_.text(in_dram, "") == editor_.text({}, "")) {
            trials = {{request_}};
        }
        trials.front().lists_resources = true;
        trials.front().summed = outputs_;
        const std::vector<FinishedTrial> done = run_all(trials, jobs);
        if (done.back().run) {
            std::cerr << done.back().messages;
        }
        if (!done.front().run) {
            std::cerr << boost::replace_all_copy(done.front().messages, trials.front().request.path,
                                                 request_.path);
        }
        std::vector<PlacementCandidate> all(2);
        all[0] = {"Everything in DRAM", in_dram, baseline_of(done.front(), request_.path)};
        all[1].name = "The scenario's own pages";
        all[1].result = done.back().run;
        all[1].remark = done.back().status == bad_input ? "does not fit" : "does not run";
        return all;
    }

    /// Asks the parser, which refuses ESRAM for what a CPU or a device uses, and for placed resources.
    /// Parsing may load a scene, so this asks for a range of resources at once, and halves it if that is
    /// refused.
    void find_movable(std::size_t first, std::size_t end) {
        Placement pages(scenario_.resources.size());
        for (std::size_t index = first; index < end; ++index) {
            const Resource& resource = scenario_.resources[index];
            pages[index].assign(resource.pages.size(),
                                !resource.flags.cpu_cached && !resource.flags.gpu_coherent);
        }
        try {
            parse_scenario(editor_.text({pages, {}}, scratch_.path()), scratch_.path() / "trial.yaml");
            for (std::size_t index = first; index < end; ++index) {
                is_movable_[index] = pages[index].front();
            }
        } catch (const InputError&) {
            if (end - first > 1) {
                find_movable(first, (first + end) / 2);
                find_movable((first + end) / 2, end);
            }
        }
    }

    std::vector<Placeable> placeables_of(const SavedRun& profile, const Strategy& strategy) const {
        std::vector<Placeable> items(scenario_.resources.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            const SavedRun::Json& use = profile.json.at("resources").at(index);
            if (!is_movable_[index]) {
                continue;
            }
            items[index].buffers = scenario_.resources[index].buffers;
            for (const std::array<double, 5> page : use.at("pages")) {
                const Weights& weights = strategy.weights;
                items[index].benefit.push_back(weights.read * page[0] + weights.written * page[1] +
                                               weights.contested * page[4]);
            }
            for (const SavedRun::Json& lease : use.at("leases")) {
                items[index].leases.emplace_back(
                    lease.at("from_ns"),
                    lease.at("until_ns").is_null() ? HUGE_VAL : lease.at("until_ns").get<double>());
            }
            if (strategy.adds_steps && lifetimes_.resources.count(index) > 0) {
                items[index].lifetime = lifetimes_.resources.at(index);
            }
        }
        return items;
    }

    /// Why a run cannot stand for the baseline; empty if it can. Pages that a resource takes over hold
    /// another's data in place of zeros, so added steps may change the results.
    std::string fault_of(const SavedRun& run, const EsramPlan& plan, const SavedRun& baseline) const {
        const auto lost = [](const SavedRun& one) {
            return *one["mcd.unmapped_reads"] + *one["mcd.unmapped_writes"];
        };
        for (const std::size_t index :
             plan.lifetimes.resources.empty() ? std::vector<std::size_t>{} : outputs_) {
            const std::string& name = scenario_.resources[index].name;
            if (run["resources." + name + ".checksum"] != baseline["resources." + name + ".checksum"]) {
                return "changes " + name;
            }
        }
        return lost(run) > lost(baseline) ? "uses unmapped pages" : "";
    }

    /// Equal placements run only once.
    void simulate(std::vector<PlacementCandidate>& all, unsigned jobs) {
        constexpr std::size_t first = 2; // after the baselines
        std::map<std::string, std::size_t> trial_for;
        std::vector<std::size_t> trial_numbers;
        std::vector<Trial> trials;
        for (std::size_t index = first; index < all.size(); ++index) {
            const auto [known, is_new] =
                trial_for.try_emplace(editor_.text(all[index].plan, ""), trials.size());
            trial_numbers.push_back(known->second);
            if (is_new) {
                trials.push_back(trial_of(all[index].plan));
            }
        }
        const std::vector<FinishedTrial> done = run_all(trials, jobs);
        for (std::size_t index = first; index < all.size(); ++index) {
            const std::optional<SavedRun>& run = done[trial_numbers[index - first]].run;
            all[index].remark = run ? fault_of(*run, all[index].plan, *all.front().result) : "does not run";
            all[index].result = all[index].remark.empty() ? run : std::nullopt;
        }
    }

    const RunRequest& request_;
    const ScenarioData& scenario_;
    const ScenarioEditor& editor_;
    std::size_t capacity_;
    Lifetimes lifetimes_;
    std::vector<std::size_t> outputs_; // the resources whose final contents added steps must not change
    ScratchFolder scratch_;
    unsigned files_ = 0;
    std::vector<bool> is_movable_;
};

} // namespace

std::vector<PlacementCandidate> try_placements(const RunRequest& request, const ScenarioData& scenario,
                                               const ScenarioEditor& editor, unsigned jobs) {
    return PlacementSearch(request, scenario, editor).candidates(jobs);
}

} // namespace durango::detail
