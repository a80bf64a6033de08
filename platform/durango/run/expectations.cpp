#include <durango/run/expectations.hpp>

#include <durango/core/quantity.hpp>

#include <cctype>

namespace durango::detail {
namespace {

/// A bare number is in the metric's unit.
double parse_bound(const std::string& text, const std::string& unit) {
    const bool is_bare = !text.empty() && std::isdigit(static_cast<unsigned char>(text.back())) != 0;
    if (is_bare) {
        return parse_number(text);
    }
    if (unit == "B") {
        return static_cast<double>(parse_bytes(text).value);
    }
    if (unit == "ns") {
        return parse_duration(text).seconds * 1e9;
    }
    if (unit == "GB/s") {
        return parse_bandwidth(text).bytes_per_second / 1e9;
    }
    if (unit == "cycles") {
        return static_cast<double>(parse_cycles(text).value);
    }
    if (!text.empty() && text.back() == '%') {
        return parse_share(text) * (unit == "%" ? 100 : 1);
    }
    return parse_number(text);
}

ExpectationResult evaluate(const Expectation& expectation, const Reading& reading) {
    const auto bound = [&](const std::optional<std::string>& text) -> std::optional<double> {
        if (!text) {
            return std::nullopt;
        }
        return at_place(expectation.metric, [&] { return parse_bound(*text, reading.unit); });
    };
    ExpectationResult result{expectation.metric, expectation.place, bound(expectation.min),
                             bound(expectation.max), reading.value};
    if (result.min && result.max && *result.min > *result.max) {
        throw InputError(expectation.metric, "expected 'min' to be at most 'max'");
    }
    return result;
}

} // namespace

std::vector<ExpectationResult> evaluate(const std::vector<Expectation>& expectations,
                                        const Measurements& measured) {
    std::vector<ExpectationResult> results;
    results.reserve(expectations.size());
    std::map<std::string_view, const Reading*> overall; // there may be one metric for each resource
    for (const Reading& reading : measured.overall.metrics) {
        overall.emplace(reading.name, &reading);
    }
    for (const Expectation& expectation : expectations) {
        const auto known = overall.find(expectation.metric);
        const std::optional<Reading> reading =
            known != overall.end() ? *known->second : measured.find(expectation.metric);
        if (!reading) {
            throw InputError(expectation.place, measured.unknown_metric(expectation.metric));
        }
        results.push_back(at_place(expectation.place, [&] { return evaluate(expectation, *reading); }));
    }
    return results;
}

void match_hazards(const std::vector<ExpectedHazard>& expected, RunResults& results) {
    for (const ExpectedHazard& wanted : expected) {
        bool occurred = false;
        for (Hazard& hazard : results.hazards) {
            if (hazard.kind == wanted.kind && hazard.resource == wanted.resource &&
                hazard.fix == wanted.fix.value_or(hazard.fix)) {
                hazard.expected = occurred = true;
            }
        }
        if (!occurred) {
            results.missing_hazards.push_back(
                wanted.place + ": there was no " + name_of(wanted.kind, hazard_kinds()) + " of " +
                in_quotes(wanted.resource) +
                (wanted.fix ? " with the fix " + name_of(*wanted.fix, fixes()) : ""));
        }
    }
}

void match_races(const std::vector<ExpectedRace>& expected, RunResults& results) {
    for (const ExpectedRace& wanted : expected) {
        bool occurred = false;
        for (Race& race : results.races) {
            if (race.resource == wanted.resource) {
                race.expected = occurred = true;
            }
        }
        if (!occurred) {
            results.missing_hazards.push_back(wanted.place + ": there was no race on " +
                                              in_quotes(wanted.resource));
        }
    }
    for (Race& race : results.races) {
        race.fails = race.fails || !race.expected;
    }
}

} // namespace durango::detail
