#include <durango/results/run_results.hpp>

#include <cmath>

namespace durango::detail {

std::optional<std::pair<std::string, std::string>> split_step_metric(const std::string& metric) {
    const std::string prefix = "steps.";
    const std::size_t dot = metric.find('.', prefix.size());
    if (metric.rfind(prefix, 0) != 0 || dot == std::string::npos) {
        return std::nullopt;
    }
    return std::pair{metric.substr(prefix.size(), dot - prefix.size()), metric.substr(dot + 1)};
}

std::optional<Reading> Measurements::find(const std::string& metric) const {
    const auto find_in = [](const Measurement& measured, const std::string& name) {
        const Reading* reading = find_reading(measured.metrics, name);
        return reading != nullptr ? std::optional(*reading) : std::nullopt;
    };
    const auto parts = split_step_metric(metric);
    const std::optional<std::size_t> step = parts ? steps.index_of(parts->first) : std::nullopt;
    return step ? find_in(steps[*step], parts->second) : find_in(overall, metric);
}

std::string Measurements::unknown_metric(const std::string& metric) const {
    constexpr std::size_t most_steps_searched = 100;
    std::vector<std::string> names;
    const auto add = [&](const std::string& prefix, const Measurement& measured) {
        for (const Reading& reading : measured.metrics) {
            names.push_back(prefix + reading.name);
        }
    };
    add("", overall);
    const auto parts = split_step_metric(metric);
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (step < most_steps_searched || (parts && steps.name_of(step) == parts->first)) {
            add("steps." + steps.name_of(step) + ".", steps[step]);
        }
    }
    return unknown_name("metric", metric, names);
}

bool ExpectationResult::passed() const {
    // A decimal bound and a computed value may differ in their last binary digits.
    const auto slack = [](double bound) { return std::fabs(bound) * 1e-13; };
    return actual && (!min || *actual >= *min - slack(*min)) && (!max || *actual <= *max + slack(*max));
}

bool RunResults::fails_on_races() const {
    return std::any_of(races.begin(), races.end(), [](const Race& race) { return race.fails; });
}

const Race* RunResults::cause_of(const Hazard& hazard) const {
    const auto is_cause = [&hazard](const Race& race) {
        const Race::Party& first = race.first ? *race.first : race.second;
        const bool has_parties = std::minmax(first.agent, race.second.agent) ==
                                 std::minmax(hazard.writer.agent, hazard.other.agent);
        return (first.resource == hazard.resource || race.second.resource == hazard.resource) &&
               (race.kind == RaceKind::not_mapped || race.kind == RaceKind::feedback ||
                (is_unordered(race.kind) && has_parties));
    };
    const auto found = std::find_if(races.begin(), races.end(), is_cause);
    return found != races.end() && hazard.kind != HazardKind::readonly_write ? &*found : nullptr;
}

const Choices<Timing>& timing_modes() {
    static const Choices<Timing> all{
        {"full", Timing::full}, {"sampled", Timing::sampled}, {"off", Timing::off}};
    return all;
}

std::optional<SamplingSummary> sampling_of(const Measurement& overall) {
    const std::optional<double> share = overall[SamplingSummary::share_metric];
    if (!share) {
        return std::nullopt;
    }
    const double time = overall["time_ns"].value_or(0);
    const double error = overall[SamplingSummary::error_metric].value_or(0);
    return SamplingSummary{*share, std::max(time - error, 0.0), time + error};
}

bool is_about_data(const std::string& metric) {
    const std::string last = metric.substr(metric.rfind('.') + 1);
    return !split_step_metric(metric) && (last == "wrong_words" || last == "wrong_reads");
}

std::string name_of(RunStatus status) {
    return name_of(status, {{"passed", RunStatus::passed},
                            {"failed", RunStatus::failed},
                            {"error", RunStatus::error},
                            {"interrupted", RunStatus::interrupted}});
}

} // namespace durango::detail
