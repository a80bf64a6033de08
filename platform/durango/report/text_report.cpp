#include <durango/report/text_report.hpp>

#include <durango/report/format.hpp>
#include <durango/report/hazard_text.hpp>
#include <durango/report/profile_text.hpp>
#include <durango/report/race_text.hpp>
#include <durango/report/table.hpp>

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace durango::detail {
namespace {

constexpr std::size_t most_agents = 6;
constexpr std::size_t most_steps = 12;
constexpr std::size_t most_bottlenecks = 3;
constexpr std::size_t most_verdicts = 3;
constexpr std::size_t most_flushes = 4;
constexpr double bar_length = 20;

/// What the tables cover: the step that the goal names, or else the whole run.
struct Subject {
    explicit Subject(const RunResults& results) : measured(results.overall) {
        const auto parts = split_step_metric(results.goal);
        if (const auto index = parts ? results.steps.index_of(parts->first) : std::nullopt) {
            measured = results.steps[*index];
            step = parts->first;
        }
    }

    std::string heading(const std::string& text) const { return step.empty() ? text : text + ", in " + step; }

    Measurement measured;
    std::string step;
};

std::string limit_of(const Verdict& verdict) {
    return verdict.block.empty() ? "" : verdict.block + " " + verdict.cause;
}

std::string buses(const Subject& subject) {
    const Measurement& run = subject.measured;
    Table table("<>>>><", {subject.heading("Bus"), "read", "written", "GB/s", "of peak"});
    for (const auto& [label, group] : Choices<std::string>{{"DRAM", "dram"},
                                                           {"GARLIC", "garlic"},
                                                           {"ONION", "onion"},
                                                           {"ESRAM", "esram"},
                                                           {"hub", "hub"}}) {
        if (run[group + ".read_bytes"]) {
            const std::optional<double> share = run[group + ".share_of_peak"];
            const auto bar =
                static_cast<std::size_t>(std::lround(std::min(share.value_or(0), 1.0) * bar_length));
            table.add({label, size(run[group + ".read_bytes"]), size(run[group + ".write_bytes"]),
                       decimal(run[group + ".gb_per_s"]), percent(share), std::string(bar, '#')});
        }
    }
    return table.text();
}

std::string dram_peak(const Measurement& run) {
    if (!(run["dram.share_of_peak"] > 0.0)) {
        return "";
    }
    const auto lost = [&](const std::string& cause) { return run["dram.peak_lost." + cause]; };
    return fmt::format("The rest of DRAM's peak: refresh {}, turnaround {}, row misses {}, idle {}{}\n",
                       percent(lost("refresh")), percent(lost("turnaround")), percent(lost("row_miss")),
                       percent(lost("idle")),
                       lost("partial_bursts") > 0.0 ? ", partial bursts " + percent(lost("partial_bursts"))
                                                    : "");
}

/// An agent that has no part in the subject is shown for the whole run.
std::string latencies(const RunResults& results, const Subject& subject) {
    Table table("<>>>>>>>>>", {"Latency in ns", "read mean", "p50", "p99", "max", "write mean", "p50", "p99",
                               "max", "GB/s in all"});
    const auto add = [&](const std::string& label, const std::string& group) {
        const Measurement& run = subject.measured[group + ".gb_per_s"] ? subject.measured : results.overall;
        std::vector<std::string> row{label};
        for (const char* metric : {".read_latency_ns.", ".write_latency_ns."}) {
            for (const char* statistic : {"mean", "p50", "p99", "max"}) {
                row.push_back(decimal(run[group + metric + statistic]));
            }
        }
        row.push_back(decimal(run[group + ".gb_per_s"]));
        if (run[group + ".gb_per_s"] > 0.0) {
            table.add(row);
        }
    };
    for (std::size_t index = 0; index < std::min(results.agents.size(), most_agents); ++index) {
        add(results.agents[index], "agents." + results.agents[index]);
    }
    add("inside DRAM", "dram");
    return table.text() + omitted(results.agents.size(), most_agents, "agents");
}

std::string steps(const RunResults& results) {
    Table table("<>>>><<", {"Step", "time", "GB/s", "read ns", "p99", "limit", "relieved by"});
    for (std::size_t index = 0; index < std::min(results.steps.size(), most_steps); ++index) {
        const StepResult step = results.steps[index];
        std::optional<double> rate;
        for (const std::string& agent : step.agents) {
            if (const std::optional<double> part = step["agents." + agent + ".gb_per_s"]) {
                rate = rate.value_or(0) + *part;
            }
        }
        const std::string latency = "agents." + step.agents.front() + ".read_latency_ns.";
        const std::optional<double> iteration = step["iteration_ns.mean"];
        table.add({step.name, iteration ? duration(iteration) + " each" : duration(step["time_ns"]),
                   decimal(rate), decimal(step[latency + "mean"]), decimal(step[latency + "p99"]),
                   limit_of(step.verdict), step.verdict.parameter});
    }
    return table.text() + omitted(results.steps.size(), most_steps, "steps");
}

std::string bottlenecks(const Subject& subject) {
    const Measurement& run = subject.measured;
    Table table("<><", {subject.heading("Bottleneck"), "of time"});
    for (std::size_t index = 0; index < std::min(run.bottlenecks.size(), most_bottlenecks); ++index) {
        const Bottleneck& bottleneck = run.bottlenecks[index];
        table.add(
            {bottleneck.block + " " + bottleneck.cause, percent(bottleneck.share), bottleneck.description});
    }
    return table.text();
}

/// A row for each named step in which shaders ran, or else for the whole run.
std::string shaders(const RunResults& results) {
    Table table("<>>>>>", {"Memory Bandwidth", "GarlicReadMem", "GarlicWriteMem", "OnionReadMem",
                           "OnionWriteMem", "GB/s"});
    const auto add = [&](const std::string& name, const Measurement& part) {
        table.add({name, size(part["pix.GarlicReadMem"]), size(part["pix.GarlicWriteMem"]),
                   size(part["pix.OnionReadMem"]), size(part["pix.OnionWriteMem"]),
                   decimal(part["garlic.gb_per_s"].value_or(0) + part["onion.gb_per_s"].value_or(0))});
    };
    std::size_t count = 0;
    for (std::size_t step = 0; step < results.steps.size(); ++step) {
        if (results.steps.ran_shaders(step) && count++ < most_verdicts) {
            add(results.steps.name_of(step), results.steps[step]);
        }
    }
    if (count == 0 && results.overall.shader_notes) {
        add("shaders", results.overall);
    }
    return table.text() + omitted(count, most_verdicts, "steps with shaders");
}

/// Of the subject, and of the longest of the other steps that the table of steps shows.
std::string verdicts(const RunResults& results, const Subject& subject) {
    const auto paragraph = [](const std::string& name, const Measurement& part) {
        const std::string note = part.verdict.note();
        return part.verdict.block.empty()
                   ? ""
                   : wrapped(fmt::format("The limit of {} is {}. {}{}{}", printable(name),
                                         limit_of(part.verdict), part.verdict.message,
                                         note.empty() ? "" : " " + note, part.shader_notes.value_or("")));
    };
    std::multimap<double, std::string, std::greater<>> by_time;
    for (std::size_t index = 0; index < std::min(results.steps.size(), most_steps); ++index) {
        const StepResult step = results.steps[index];
        const bool is_all =
            results.steps.size() == 1 && limit_of(step.verdict) == limit_of(subject.measured.verdict);
        if (step.name != subject.step && !is_all) {
            by_time.emplace(step["time_ns"].value_or(0), paragraph(step.name, step));
        }
    }
    std::string text = paragraph(subject.step.empty() ? "the run" : subject.step, subject.measured);
    std::size_t count = 0;
    for (const auto& entry : by_time) {
        text += count++ < most_verdicts ? entry.second : "";
    }
    return text;
}

std::string sharing(const RunResults& results) {
    std::string text;
    for (const Hazard& hazard : results.hazards) {
        text += wrapped((hazard.expected ? "Expected hazard: " : "Hazard: ") +
                        explain(hazard, results.cause_of(hazard)));
    }
    for (const Race& race : results.races) {
        text += wrapped((race.expected ? "Expected race: " : "Race: ") + explain(race));
    }
    for (std::size_t index = 0; index < std::min(results.unneeded_flushes.size(), most_flushes); ++index) {
        text += wrapped("Not needed: " + explain(results.unneeded_flushes[index]));
    }
    return text + omitted(results.unneeded_flushes.size(), most_flushes, "flushes");
}

std::string totals(const RunResults& results) {
    std::string text = fmt::format("{} requests issued, {} completed", results.issued, results.completed);
    if (!results.expectations.empty()) {
        const auto met = std::count_if(results.expectations.begin(), results.expectations.end(),
                                       [](const ExpectationResult& one) { return one.passed(); });
        text += fmt::format("; {} of {} expectations met", met, results.expectations.size());
    }
    if (results.transactions_checked > 0) {
        text += fmt::format("\nChecked {} transactions and {} DRAM commands", results.transactions_checked,
                            results.dram_commands_checked);
    }
    return text + "\n";
}

std::string wanted(const ExpectationResult& expectation) {
    if (expectation.min && expectation.max) {
        return expectation.min == expectation.max
                   ? fmt::format("{}", *expectation.min)
                   : fmt::format("{} to {}", *expectation.min, *expectation.max);
    }
    return expectation.min ? fmt::format("at least {}", *expectation.min)
                           : fmt::format("at most {}", expectation.max.value_or(0));
}

std::string sampling_note(const RunResults& results) {
    const std::optional<SamplingSummary> sampling = sampling_of(results.overall);
    if (!sampling) {
        return "";
    }
    const std::string estimate =
        sampling->timed_share < 1
            ? fmt::format("{:.1f}% of the time was timed, and the rest estimated. The 95% interval of the "
                          "time is {} to {}",
                          100 * sampling->timed_share, duration(sampling->least_ns),
                          duration(sampling->most_ns))
            : "100% of the time was timed, since nothing was long and steady enough to be estimated";
    return wrapped("Sampled timing: " + estimate +
                   ". In this mode stale reads cannot be seen, but races can.");
}

} // namespace

std::string text_report(const RunResults& results) {
    const std::size_t races = results.races.size();
    std::string text = fmt::format(
        "{} on {}: {}, {}{}\n", results.scenario, results.preset, name_of(results.status),
        results.timing == Timing::off ? "timing off" : "time " + duration(results.overall["time_ns"]),
        races == 0 ? "" : fmt::format(", with {} race{}", races, races == 1 ? "" : "s"));
    const Subject subject(results);
    for (const std::string& section :
         {sampling_note(results), buses(subject) + dram_peak(subject.measured), latencies(results, subject),
          steps(results), shaders(results), profile_text(results), bottlenecks(subject),
          verdicts(results, subject), sharing(results), totals(results)}) {
        text += section.empty() ? "" : "\n" + section;
    }
    return text;
}

std::string messages_of(const RunResults& results) {
    std::string text;
    for (const std::string& warning : results.warnings) {
        text += fmt::format("warning: {}\n", warning);
    }
    for (const Violation& violation : results.violations) {
        text += fmt::format("error: {}: {}: {}\n", violation.rule, violation.where, violation.detail);
    }
    for (const Hazard& hazard : results.hazards) {
        if (!hazard.expected) {
            text += fmt::format("failed: an unexpected {} of {}\n", name_of(hazard.kind, hazard_kinds()),
                                in_quotes(hazard.resource));
        }
    }
    for (const Race& race : results.races) {
        if (race.fails) {
            text += fmt::format("failed: a race on {}: {}\n", in_quotes(race.resource),
                                name_of(race.kind, race_kinds()));
        }
    }
    for (const std::string& missing : results.missing_hazards) {
        text += fmt::format("failed: {}\n", missing);
    }
    for (const ExpectationResult& expectation : results.expectations) {
        if (!expectation.passed()) {
            text +=
                fmt::format("failed: {}: {} is {}; expected {}\n", expectation.place, expectation.metric,
                            expectation.actual ? fmt::format("{:.10g}", *expectation.actual) : "undefined",
                            wanted(expectation));
        }
    }
    return text;
}

} // namespace durango::detail
