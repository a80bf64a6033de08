#include <durango/study/sweep_plan.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <regex>
#include <set>

namespace durango::detail {
namespace {

constexpr std::string_view variable_prefix = "vars.";
constexpr std::size_t longest_range = 200;

std::vector<std::string> parts_of(const std::string& text, char separator) {
    std::vector<std::string> parts;
    boost::split(parts, text, [separator](char letter) { return letter == separator; });
    for (std::string& part : parts) {
        part = trimmed(part);
        if (part.empty()) {
            throw InputError(in_quotes(text) + " has an empty part");
        }
    }
    return parts;
}

[[noreturn]] void refuse_size() {
    throw InputError("there are more points than the limit of " + std::to_string(SweepPlan::most_points));
}

/// `FIRST..LAST`, with `+STEP` or `*FACTOR`; anything else stands for itself.
std::vector<std::string> expand(const std::string& item) {
    static const std::string quantity = R"((\d+(?:\.\d+)?) *([A-Za-z/%]*) *)";
    static const std::regex range(quantity + R"(\.\. *)" + quantity + "(?:([+*]) *" + quantity + ")?");
    std::smatch match;
    if (item.find("..") == std::string::npos || std::isdigit(static_cast<unsigned char>(item[0])) == 0) {
        return {item};
    }
    if (item.size() > longest_range || !std::regex_match(item, match, range)) {
        throw InputError(in_quotes(item) +
                         " is not a range; expected FIRST..LAST, FIRST..LAST+STEP or FIRST..LAST*FACTOR");
    }
    std::set<std::string> units{match[2], match[4], match[7]};
    units.erase("");
    const bool multiplies = match[5] == "*";
    const double first = parse_number(match.str(1));
    const double last = parse_number(match.str(3));
    const double step = match[6].matched ? parse_number(match.str(6)) : 1;
    if (units.size() > 1 || last < first || step <= (multiplies ? 1 : 0) || (multiplies && first == 0)) {
        throw InputError(in_quotes(item) +
                         " is not a range; expected one unit throughout, and values that rise");
    }
    std::vector<std::string> values;
    for (double value = first; value <= last * (1 + 1e-12);
         value = multiplies ? value * step : first + step * static_cast<double>(values.size())) {
        values.push_back(fmt::format("{:.15g}{}", value, units.empty() ? "" : *units.begin()));
        if (values.size() > SweepPlan::most_points) {
            refuse_size();
        }
    }
    return values;
}

void refuse_decimal_comma(const std::string& before, const std::string& after) {
    const std::size_t unit = after.find_first_not_of("0123456789");
    const bool is_bare = before.find_first_not_of("0123456789") == std::string::npos && before != "0";
    if (is_bare && unit != 0 && unit != std::string::npos &&
        std::regex_match(after.substr(unit, longest_range),
                         std::regex(" *([kmg]i?b(/s)?|[kmg]hz|[pnum]s|%)", std::regex::icase))) {
        throw InputError(in_quotes(before + "," + after) +
                         " is ambiguous; write a point for decimals, or give each value its unit");
    }
}

/// A JSON list of strings, or for several keys, of lists of strings.
void read_quoted_rows(const Setting& vary, SweepPlan::Axis& axis) {
    const std::string expected =
        in_quotes(vary.value) + " does not fit " + in_quotes(vary.name) +
        "; expected a JSON list of strings, or for several keys, of lists with a string for each";
    try {
        for (const nlohmann::json& row : nlohmann::json::parse(vary.value)) {
            axis.rows.push_back(row.is_array() ? row.get<std::vector<std::string>>()
                                               : std::vector{row.get<std::string>()});
            if (axis.rows.back().size() != axis.keys.size()) {
                throw InputError(expected);
            }
        }
    } catch (const nlohmann::json::exception&) {
        throw InputError(expected);
    }
}

void read_plain_rows(const Setting& vary, SweepPlan::Axis& axis) {
    std::string previous = "0";
    for (const std::string& item : parts_of(vary.value, ',')) {
        refuse_decimal_comma(std::exchange(previous, item), item);
        const std::vector<std::string> parts = axis.keys.size() > 1 ? parts_of(item, ':') : std::vector{item};
        std::vector<std::vector<std::string>> columns(parts.size());
        std::transform(parts.begin(), parts.end(), columns.begin(), expand);
        if (parts.size() != axis.keys.size() ||
            std::any_of(columns.begin(), columns.end(),
                        [&](const auto& column) { return column.size() != columns[0].size(); })) {
            throw InputError(in_quotes(item) + " does not fit " + in_quotes(vary.name) +
                             "; expected as many values for each key, with ':' between them");
        }
        for (std::size_t row = 0; row < columns[0].size(); ++row) {
            axis.rows.emplace_back();
            for (const auto& column : columns) {
                axis.rows.back().push_back(column[row]);
            }
        }
        if (axis.rows.size() > SweepPlan::most_points) {
            refuse_size();
        }
    }
}

SweepPlan::Axis read_axis(const Setting& vary) {
    SweepPlan::Axis axis{parts_of(vary.name, ':'), {}};
    const std::size_t first = vary.value.find_first_not_of("[ ");
    const bool is_quoted = first > 0 && first != std::string::npos && vary.value[first] == '"';
    (is_quoted ? read_quoted_rows : read_plain_rows)(vary, axis);
    if (std::set(axis.rows.begin(), axis.rows.end()).size() < axis.rows.size()) {
        throw InputError("a value of " + in_quotes(vary.name) + " stands twice");
    }
    return axis;
}

void apply(const std::string& key, const std::string& value, RunRequest& run) {
    if (key == "preset") {
        run.preset = {key, value, "--vary"};
    } else if (key == "seed") {
        run.options.seed = parse_count(value);
    } else if (key.rfind(variable_prefix, 0) == 0) {
        run.variables.push_back({key.substr(variable_prefix.size()), value, "--vary"});
    } else {
        run.settings.push_back({key, value, "--vary"});
    }
}

std::vector<std::string> keys_of(const RunRequest& request) {
    const ScenarioData scenario = request.load_scenario();
    SocConfig config = request.config_for(scenario);
    Parameters parameters;
    config.declare(parameters);
    std::vector<std::string> keys{"preset", "seed"};
    for (const Parameter& parameter : parameters.all()) {
        keys.push_back(parameter.name);
    }
    for (const auto& variable : scenario.variables) {
        keys.push_back(std::string(variable_prefix) + variable.first);
    }
    return keys;
}

} // namespace

SweepPlan::SweepPlan(RunRequest base, const std::vector<Setting>& varied) : base_(std::move(base)) {
    if (varied.empty()) {
        throw InputError("expected --vary KEY=A,B,C");
    }
    const std::vector<std::string> known = keys_of(base_);
    std::set<std::string> taken;
    at_place("--vary", [&] {
        for (const Setting& vary : varied) {
            const Axis& axis = axes_.emplace_back(read_axis(vary));
            for (std::size_t index = 0; index < axis.keys.size(); ++index) {
                const std::string& key = axis.keys[index];
                if (std::count(known.begin(), known.end(), key) == 0 || !taken.insert(key).second) {
                    throw InputError(taken.count(key) > 0 ? in_quotes(key) + " is varied twice"
                                                          : unknown_name("key", key, known));
                }
                for (const std::vector<std::string>& row : axis.rows) {
                    RunRequest ignored;
                    apply(key, row[index], ignored);
                }
            }
            size_ *= axis.rows.size();
            if (size_ > most_points) {
                refuse_size();
            }
        }
    });
}

std::vector<std::vector<std::string>> SweepPlan::values_at(std::size_t point) const {
    std::vector<std::vector<std::string>> values(axes_.size());
    for (std::size_t axis = axes_.size(); axis-- > 0; point /= axes_[axis].rows.size()) {
        values[axis] = axes_[axis].rows[point % axes_[axis].rows.size()];
    }
    return values;
}

RunRequest SweepPlan::run_at(std::size_t point) const {
    RunRequest run = base_;
    const std::vector<std::vector<std::string>> values = values_at(point);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        for (std::size_t key = 0; key < values[axis].size(); ++key) {
            apply(axes_[axis].keys[key], values[axis][key], run);
        }
    }
    return run;
}

} // namespace durango::detail
