#include <durango/study/comparison.hpp>

#include <durango/report/format.hpp>
#include <durango/report/page_tables.hpp>
#include <durango/report/table.hpp>
#include <durango/study/metric_catalogue.hpp>

#include <fmt/format.h>

#include <regex>
#include <set>

namespace durango::detail {
namespace {

using RunJson = SavedRun::Json;

constexpr double least_change = 0.02;
constexpr std::size_t most_explanations = 5;

std::optional<double> number_at(const RunJson& object, const std::string& key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_number() ? std::optional(found->get<double>()) : std::nullopt;
}

std::vector<std::string> keys_of_both(const RunJson& one, const RunJson& other) {
    std::vector<std::string> keys;
    std::set<std::string> seen;
    for (const RunJson* object : {&one, &other}) {
        for (const auto& item : object->items()) {
            if (seen.insert(item.key()).second) {
                keys.push_back(item.key());
            }
        }
    }
    return keys;
}

RunJson inputs_of(const RunJson& run) {
    RunJson inputs = run.at("config");
    for (const char* key : {"scenario", "preset", "seed", "status", "tool_version"}) {
        inputs[key] = run.at(key);
    }
    inputs["timing"] = run.value("timing", RunJson::object()).value("mode", "full");
    for (const auto& variable : run.at("vars").items()) {
        inputs["vars." + variable.key()] = variable.value();
    }
    return inputs;
}

std::string cause_name(const RunJson& bottleneck) {
    return bottleneck.at("block").get<std::string>() + " " + bottleneck.at("cause").get<std::string>();
}

/// The cycles that a block has counted for a cause; none for a cause that has no such metric.
std::optional<double> cycles_of(const RunJson& bottleneck, const RunJson& part) {
    const std::string block = bottleneck.at("block");
    const std::string cause = bottleneck.at("cause");
    for (const std::string& group : {block, "agents." + block}) {
        for (const char* kind : {".busy_cycles.", ".stall_cycles."}) {
            if (const auto cycles = number_at(part.at("metrics"), joined({group, cause}, kind))) {
                return cycles;
            }
        }
    }
    return {};
}

/// A figure that grows with the time of a cause. Release 0.1.0 saved only cycles, which also grow with the
/// count of the block's instances and with its clock.
std::optional<double> amount_of(const RunJson& bottleneck, const RunJson& part, bool has_shares) {
    const std::optional<double> cycles = cycles_of(bottleneck, part);
    if (!has_shares || !cycles) {
        return cycles;
    }
    return number_at(part.at("cause_shares"), cause_name(bottleneck)).value_or(0) *
           number_at(part.at("metrics"), "time_ns").value_or(0);
}

/// The time that each of the largest causes accounts for. One that only `other` lists has not vanished, so
/// its time here is that one's, scaled by their amounts.
RunJson cause_times(const RunJson& part, const RunJson& other) {
    const bool has_shares = part.contains("cause_shares") && other.contains("cause_shares");
    RunJson times = RunJson::object();
    for (const RunJson* listing : {&part, &other}) {
        for (const RunJson& one : listing->at("bottlenecks")) {
            const std::string name = cause_name(one);
            const double time =
                one.at("share").get<double>() * listing->at("metrics").at("time_ns").get<double>();
            if (listing == &part) {
                times[name] = time;
            } else if (const auto here = amount_of(one, part, has_shares),
                       there = amount_of(one, other, has_shares);
                       !times.contains(name) && here && there > 0.0) {
                times[name] = time * *here / *there;
            }
        }
    }
    return times;
}

/// The notes of the two verdicts on the run or a step. If they are the same, it stands once.
std::string notes_on_limits(const std::string& step, const RunJson& before, const RunJson& after) {
    const auto paragraph = [&](const char* when, const RunJson& part) {
        const std::string note = note_of(verdict_in(part));
        return note.empty()
                   ? ""
                   : wrapped(fmt::format("{}, the limit of {} is {}. {}", when,
                                         step.empty() ? "the run" : printable(step), limit_in(part), note));
    };
    return paragraph("", before) == paragraph("", after)
               ? paragraph("In both", before)
               : paragraph("Before", before) + paragraph("After", after);
}

class RunComparison {
public:
    RunComparison(const RunJson& before, const RunJson& after, std::size_t most_steps_explained) {
        compare_inputs(inputs_of(before), inputs_of(after));
        Table times("<>>><<", {"Time", "before", "after", "change", "limit before", "after"});
        add_time(times, "", before, after);
        std::multimap<double, std::string, std::greater<>> by_change;
        for (const std::string& step : keys_of_both(before.at("steps"), after.at("steps"))) {
            const RunJson absent{{"metrics", RunJson::object()}, {"verdict", nullptr}};
            by_change.emplace(add_time(times, step, before["steps"].value(step, absent),
                                       after["steps"].value(step, absent)),
                              step);
        }
        text += "\n" + times.text();
        explain("", before, after);
        std::size_t explained = 0;
        for (const auto& [change, step] : by_change) {
            if (change > 0 && explained++ < most_steps_explained) {
                explain(step, before["steps"][step], after["steps"][step]);
            }
        }
    }

    std::string text;
    RunJson json{{"version", 1},
                 {"inputs", RunJson::object()},
                 {"times", RunJson::array()},
                 {"explanations", RunJson::array()}};

private:
    void compare_inputs(const RunJson& before, const RunJson& after) {
        Table table("<>>", {"Input", "before", "after"});
        const auto shown = [](const RunJson& value) {
            return value.is_string() ? value.get<std::string>() : value.is_null() ? "-" : value.dump();
        };
        for (const std::string& key : keys_of_both(before, after)) {
            if (const RunJson old = before.value(key, RunJson()), now = after.value(key, RunJson());
                old != now) {
                table.add({key, shown(old), shown(now)});
                json["inputs"][key] = {{"before", old}, {"after", now}};
            }
        }
        text += json["inputs"].empty() ? "The parameters, variables and seed are the same. Results do not "
                                         "hold the scenario's text.\n"
                                       : table.text();
    }

    /// Returns the size of the change, if it is worth explaining.
    double add_time(Table& table, const std::string& step, const RunJson& before, const RunJson& after) {
        const std::optional<double> old = number_at(before.at("metrics"), "time_ns");
        const std::optional<double> now = number_at(after.at("metrics"), "time_ns");
        table.add({step.empty() ? "the whole run" : step, quantity_of("_ns", old), quantity_of("_ns", now),
                   change_of(old, now), limit_in(before), limit_in(after)});
        json["times"].push_back({{"step", step},
                                 {"before_ns", old ? RunJson(*old) : RunJson()},
                                 {"after_ns", now ? RunJson(*now) : RunJson()},
                                 {"verdict_before", verdict_in(before)},
                                 {"verdict_after", verdict_in(after)}});
        return old && now && std::fabs(*now - *old) > least_change * *old ? std::fabs(*now - *old) : 0;
    }

    /// Lists the causes whose time has changed most, and then the metrics of work that have.
    void explain(const std::string& step, const RunJson& before, const RunJson& after) {
        static const std::regex work(
            R"([a-z_2]+\.((read|write)_bytes|\w*hit_rate|read_latency_ns\.mean|occupancy|hub_share|coalesced|quad_efficiency|read_modify_writes))");
        Table table("<>>>",
                    {"Why, in " + (step.empty() ? "the whole run" : step), "before", "after", "change"});
        const auto add_largest = [&](const RunJson& olds, const RunJson& nows, bool are_causes) {
            std::multimap<double, std::string, std::greater<>> ranked;
            for (const std::string& name : keys_of_both(olds, nows)) {
                const double old = number_at(olds, name).value_or(0);
                const double now = number_at(nows, name).value_or(0);
                const double scale =
                    std::max({old, now, 1.0}); // so that a share changes in percentage points
                const bool is_known = olds.contains(name) && nows.contains(name);
                if (std::fabs(now - old) > least_change * scale &&
                    (are_causes ? is_known : std::regex_match(name, work))) {
                    ranked.emplace(std::fabs(now - old) / (are_causes ? 1 : scale), name);
                }
            }
            ranked.erase(std::next(ranked.begin(),
                                   static_cast<std::ptrdiff_t>(std::min(ranked.size(), most_explanations))),
                         ranked.end());
            for (const auto& [size, name] : ranked) {
                const std::string unit = are_causes ? "_ns" : name;
                table.add({name, quantity_of(unit, number_at(olds, name)),
                           quantity_of(unit, number_at(nows, name)),
                           change_of(number_at(olds, name), number_at(nows, name))});
                json["explanations"].push_back({{"step", step},
                                                {are_causes ? "cause" : "metric", name},
                                                {"before", olds.value(name, RunJson())},
                                                {"after", nows.value(name, RunJson())}});
            }
        };
        add_largest(cause_times(before, after), cause_times(after, before), true);
        add_largest(before.at("metrics"), after.at("metrics"), false);
        const std::string why = table.text() + notes_on_limits(step, before, after);
        text += why.empty() ? "" : "\n" + why;
    }
};

/// What the page shows of a run or a step.
RunJson packed_part(const std::string& name, const RunJson& part, MetricNames& names) {
    RunJson packed{{"name", name}, {"metrics", part.at("metrics")}, {"verdict", verdict_in(part)}};
    names.pack(packed);
    return packed;
}

} // namespace

Comparison::Comparison(const std::vector<std::string>& files)
    : files_(files), runs_(files.begin(), files.end()) {}

StudyReport Comparison::compare_with_first(std::size_t run, std::size_t most_steps_explained) const {
    try {
        const RunComparison comparison(runs_.front().json, runs_[run].json, most_steps_explained);
        return {comparison.text, comparison.json};
    } catch (const RunJson::exception& error) {
        throw InputError(files_.front() + " or " + files_[run],
                         std::string("expected the JSON results of a run; ") + error.what());
    }
}

StudyReport Comparison::report() const {
    constexpr std::size_t most_steps_explained = 4;
    StudyReport all{"", RunJson::object()};
    for (std::size_t run = 1; run < runs_.size(); ++run) {
        StudyReport one = compare_with_first(run, most_steps_explained);
        if (run == 1) {
            all.json = one.json;
            all.json["files"] = files_;
        }
        if (runs_.size() > 2) {
            all.text += fmt::format("{}From {} to {}\n\n", run > 1 ? "\n" : "", files_.front(), files_[run]);
        }
        all.text += one.text;
        one.json.erase("version");
        all.json["comparisons"].push_back(std::move(one.json));
    }
    if (all.text.find("\nWhy, in ") != std::string::npos) {
        all.text += "\nA cause's time is that of the block's busiest instance, so it also grows if work "
                    "spreads less evenly.\n";
    }
    return all;
}

RunJson Comparison::page_data() const {
    RunJson data;
    for (std::size_t run = 1; run < runs_.size(); ++run) {
        data["explanations"].push_back(compare_with_first(run, SIZE_MAX).json["explanations"]);
    }
    MetricNames names;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        const RunJson& saved = runs_[index].json;
        RunJson run = packed_part("", saved, names);
        run.update({{"file", files_[index]},
                    {"goal", runs_[index].goal_name()},
                    {"inputs", inputs_of(saved)},
                    {"expectations", saved.value("expectations", RunJson::array())},
                    {"timing", saved.value("timing", RunJson::object())},
                    {"has_verdicts", saved.contains("verdict")},
                    {"steps", RunJson::array()}});
        for (const auto& step : saved.at("steps").items()) {
            run["steps"].push_back(packed_part(step.key(), step.value(), names));
        }
        data["runs"].push_back(std::move(run));
    }
    Glossary glossary;
    glossary.add(metric_catalogue());
    data.update({{"metric_lists", names.json()}, {"glossary", glossary.json()}});
    return data;
}

} // namespace durango::detail
