#include <durango/study/sensitivity.hpp>

#include <durango/analysis/relief.hpp>
#include <durango/report/format.hpp>
#include <durango/report/table.hpp>

#include <fmt/format.h>

#include <iostream>

namespace durango::detail {
namespace {

/// Parameters that are raised together. Powers of two, capacities and queue depths are doubled.
struct Improvement {
    std::string name;
    double factor;
    std::vector<std::string> parameters;
    std::vector<std::string> used_if; // any of these metrics is above zero
};

const std::vector<Improvement>& improvements() {
    constexpr double more = 1.25;
    const std::vector<std::string> shaders{"shader.waves"};
    const std::vector<std::string> cpu{"cpu.busy_cycles.access_rate"};
    const auto bus = [](const std::string& name) { return std::vector{name + ".gb_per_s"}; };
    static const std::vector<Improvement> all{
        {"Compute units", more, {"gpu.compute_units"}, shaders},
        {"GPU clock", more, {"gpu.clock"}, {"mcd.busy_cycles.request_rate"}},
        {"CPU clock", more, {"cpu.clock"}, cpu},
        {"DRAM speed", more, {"dram.clock"}, bus("dram")},
        {"ONION bandwidth",
         more,
         {"onion.channel_read_bandwidth", "onion.channel_write_bandwidth"},
         bus("onion")},
        {"Northbridge speed", more, {"mct.clock", "mct.coherent_bandwidth"}, bus("mct")},
        {"Render back ends", 2, {"gpu.render_backends"}, bus("rb")},
        {"GARLIC width", 2, {"garlic.width"}, bus("garlic")},
        {"Hub width", 2, {"hub.width"}, bus("hub")},
        {"ESRAM width", 2, {"esram.width"}, bus("esram")},
        {"DMA width", 2, {"dma.width"}, bus("dma")},
        {"TCP size", 2, {"gpu.tcp.size"}, shaders},
        {"TCC size", 2, {"gpu.tcc.slice_size"}, {"tcc.misses", "tcc.hits"}},
        {"CB and DB size", 2, {"gpu.rb.color_cache", "gpu.rb.depth_cache"}, bus("rb")},
        {"CPU L2 size", 2, {"cpu.l2.size"}, cpu},
        {"Registers",
         2,
         {"gpu.cu.vgprs", "gpu.cu.sgprs"},
         {"shader.limited_by.vgprs", "shader.limited_by.sgprs"}},
        {"TCC queues",
         2,
         {"gpu.tcc.miss_limit", "gpu.tcc.waiting_limit", "gpu.tcc.write_back_limit"},
         {"tcc.misses", "tcc.write_backs"}},
        {"MCD queues",
         2,
         {"mcd.read_queue_depth", "mcd.write_queue_depth"},
         {"mcd.busy_cycles.request_rate"}},
        {"DRAM queues", 2, {"dram.queue_depth", "dram.high_watermark"}, bus("dram")},
        {"CPU queues", 2, {"cpu.l1.miss_limit", "cpu.l2.miss_limit"}, cpu}};
    return all;
}

struct Change {
    std::string name;
    std::string size; // in words
    RunRequest run;
};

/// Throws `InputError` if that leaves the parameters' ranges.
Change change_for(const Improvement& improvement, const RunRequest& base, SocConfig config) {
    Change change{improvement.name, "", base};
    Parameters parameters;
    config.declare(parameters);
    for (const std::string& name : improvement.parameters) {
        const Parameter& parameter = *std::find_if(parameters.all().begin(), parameters.all().end(),
                                                   [&](const Parameter& one) { return one.name == name; });
        const Parameter::Value value = parameter.value();
        const std::string before = parameter.text();
        const auto* count = std::get_if<std::uint64_t>(&value);
        const std::string raised = fmt::format(
            "{:.0f}", std::ceil(improvement.factor *
                                (count != nullptr ? static_cast<double>(*count) : std::get<double>(value))));
        parameters.set(name, raised);
        change.run.settings.push_back({name, raised, "sensitivity"});
        change.size = change.size.empty() ? before + " to " + parameter.text() : change.size;
    }
    return change;
}

double dram_commands(const SavedRun& run) {
    double sum = 0;
    for (const char* kind : {"activate", "precharge", "access", "refresh"}) {
        sum += run[std::string("dram.commands.") + kind].value_or(0);
    }
    return sum;
}

/// The change that the verdict proposes.
std::optional<Change> change_for_verdict(const SavedRun& baseline, const RunRequest& base,
                                         const SocConfig& config) {
    const SavedRun::Json verdict = baseline.verdict();
    if (verdict.is_null() || verdict.at("parameter").is_null()) {
        return {};
    }
    const std::string parameter = verdict.at("parameter");
    const std::string value = *Reliefs(config).relieved(parameter);
    Change change{parameter, "to " + value + ", by the verdict", base};
    change.run.settings.push_back({parameter, value, "sensitivity"});
    return change;
}

/// Runs that differ from the baseline in nothing that matters: another seed, and a GPU clock that is a few
/// hundredths of a percent slower, which shifts it against the other clocks.
std::vector<Trial> noise_trials(const RunRequest& base, const SocConfig& config) {
    constexpr unsigned count = 4;
    std::vector<Trial> trials;
    for (unsigned number = 1; number <= count; ++number) {
        RunRequest run = base;
        // With `--perturb`, the seed chooses the machine.
        run.options.seed += base.options.perturb ? 0 : number;
        run.settings.push_back({"gpu.clock",
                                fmt::format("{:.0f}", config.gpu_clock.hertz * (1 - 1e-4 * number)),
                                "sensitivity"});
        trials.push_back({run});
    }
    return trials;
}

/// The range of their goals and the baseline's, as a share of that.
double noise_of(const SavedRun& baseline, const std::vector<FinishedTrial>& others) {
    double least = *baseline.goal();
    double most = least;
    for (const FinishedTrial& other : others) {
        if (const std::optional<double> goal = other.run ? other.run->goal() : std::nullopt) {
            least = std::min(least, *goal);
            most = std::max(most, *goal);
        }
    }
    constexpr double least_noise = 0.001; // what the table can show
    return std::max((most - least) / *baseline.goal(), least_noise);
}

std::vector<Change> changes_to_try(const SavedRun& baseline, const RunRequest& base, const SocConfig& config,
                                   std::vector<std::string>& left_out) {
    std::vector<Change> changes;
    if (const std::optional<Change> change = change_for_verdict(baseline, base, config)) {
        changes.push_back(*change);
    }
    for (const Improvement& improvement : improvements()) {
        if (std::any_of(improvement.used_if.begin(), improvement.used_if.end(),
                        [&](const std::string& metric) { return baseline[metric] > 0.0; })) {
            try {
                changes.push_back(change_for(improvement, base, config));
            } catch (const InputError& error) {
                left_out.push_back(improvement.name + " is left out: " + error.what() + "\n");
            }
        }
    }
    return changes;
}

} // namespace

StudyReport rank_improvements(RunRequest base, unsigned jobs) {
    base.options.detect_hazards = false;
    const SocConfig config = base.config_for(base.load_scenario());
    const FinishedTrial given = run_all({{base}}, jobs).front();
    std::cerr << given.messages;
    const SavedRun& baseline = baseline_of(given, base.path);
    const double noise = noise_of(baseline, run_all(noise_trials(base, config), jobs));

    std::vector<std::string> left_out;
    const std::vector<Change> changes = changes_to_try(baseline, base, config, left_out);
    std::vector<Trial> trials(changes.size());
    std::transform(changes.begin(), changes.end(), trials.begin(),
                   [](const Change& change) { return Trial{change.run}; });
    const std::vector<FinishedTrial> results = run_all(trials, jobs);
    const auto saved_by = [&](std::size_t index) {
        return 1 - *results[index].run->goal() / *baseline.goal();
    };
    std::multimap<double, std::size_t>
        ranked; // those within the noise come last, in the order in which they ran
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (results[index].run && results[index].run->goal()) {
            ranked.emplace(std::abs(saved_by(index)) > noise ? -saved_by(index) : HUGE_VAL, index);
        } else {
            left_out.push_back(changes[index].name + " is left out: " + results[index].messages);
        }
    }

    const std::string goal = baseline.goal_name();
    Table table("<<>>>><", {"Change", "", goal, "saved", "more SRAM", "DRAM commands", "then the limit is"});
    SavedRun::Json json{{"version", 1},
                        {"goal", goal},
                        {"baseline", *baseline.goal()},
                        {"limit", baseline.limit()},
                        {"verdict", baseline.verdict()},
                        {"noise", noise},
                        {"changes", SavedRun::Json::array()},
                        {"left_out", left_out}};
    std::vector<std::string> unranked;
    for (const auto& [rank, index] : ranked) {
        const Change& change = changes[index];
        const SavedRun& run = *results[index].run;
        const double sram = *run["sram_bytes"] - *baseline["sram_bytes"];
        if (std::isinf(rank)) {
            unranked.push_back(change.name);
        } else {
            table.add({change.name, change.size, quantity_of(goal, run.goal()),
                       fmt::format("{:.1f}%", saved_by(index) * 100), sram > 0 ? size(sram) : "-",
                       change_of(dram_commands(baseline), dram_commands(run)), run.limit()});
        }
        SavedRun::Json entry{{"name", change.name},
                             {"value", *run.goal()},
                             {"saved", saved_by(index)},
                             {"within_noise", std::isinf(rank)},
                             {"sram_bytes", *run["sram_bytes"]},
                             {"dram_commands", dram_commands(run)},
                             {"limit", run.limit()}};
        for (std::size_t setting = base.settings.size(); setting < change.run.settings.size(); ++setting) {
            entry["set"][change.run.settings[setting].name] = change.run.settings[setting].value;
        }
        json["changes"].push_back(entry);
    }
    const std::string message = baseline.verdict().is_null() ? "" : baseline.verdict().at("message");
    const std::string note = note_of(baseline.verdict());
    return {
        wrapped(fmt::format("{} is {}, and the limit is {}. {}{}", goal, quantity_of(goal, baseline.goal()),
                            baseline.limit(), message, note.empty() ? "" : " " + note)) +
            "\n" + table.text() +
            wrapped(fmt::format(
                "The noise is {:.1f}%.{}", 100 * noise,
                unranked.empty() ? "" : " Within it, and so not ranked: " + joined(unranked) + ".")) +
            joined(left_out, ""),
        json};
}

} // namespace durango::detail
