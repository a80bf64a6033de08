#include <durango/scenario/scenario.hpp>

#include <durango/core/quantity.hpp>
#include <durango/scenario/input_file.hpp>
#include <durango/scenario/resource_parser.hpp>
#include <durango/scenario/step_parser.hpp>

#include "durango/scenario/kernel_parser.hpp"
#include <filesystem>

namespace durango::detail {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr Bytes largest_scenario = mebibytes(16);

Variables read_variables(const Fields& top, const std::vector<Setting>& overrides) {
    Variables variables;
    for (const Field& entry : top.entries("vars")) {
        variables[entry.key()] = entry.raw_text();
    }
    for (const Setting& setting : overrides) {
        if (variables.count(setting.name) == 0) {
            throw InputError(setting.place, unknown_name("variable", setting.name, names_of(variables)));
        }
        variables[setting.name] = setting.value;
    }
    return variables;
}

/// `gpu: {clock: X}` means the same as `gpu.clock: X`.
void read_settings(const std::vector<Field>& entries, const std::string& prefix,
                   std::vector<Setting>& settings) {
    for (const Field& entry : entries) {
        const std::string name = prefix + entry.key();
        if (entry.is_map()) {
            read_settings(entry.entries(), name + ".", settings);
            continue;
        }
        if (entry.is_null() && !settings.empty() && entry.key().find_first_of("0123456789") == 0) {
            entry.fail("the comma before this is ambiguous; write a point for decimals");
        }
        for (const Setting& earlier : settings) {
            if (earlier.name == name) {
                entry.fail(in_quotes(name) + " is already set at " + earlier.place);
            }
        }
        settings.push_back({name, entry.text(), entry.place()});
    }
}

void read_platform(const Field& field, Scenario& scenario) {
    const Fields platform = field.fields({"preset", "set"});
    if (const auto preset = platform.find("preset")) {
        scenario.preset = {"preset", preset->text(), preset->place()};
    }
    read_settings(platform.entries("set"), "", scenario.settings);
}

Expectation read_expectation(const Field& entry) {
    if (!entry.is_map()) {
        return {entry.key(), entry.place(), entry.text(), entry.text()};
    }
    const Fields bounds = entry.fields({"min", "max"});
    const auto as_text = [](const std::string& text) { return text; };
    Expectation expectation{entry.key(), entry.place(), bounds.parse("min", as_text),
                            bounds.parse("max", as_text)};
    if (!expectation.min && !expectation.max) {
        entry.fail("expected a value, or 'min' or 'max'");
    }
    return expectation;
}

ExpectedHazard read_expected_hazard(const Field& item, const Scenario& scenario) {
    const Fields fields = item.fields({"kind", "resource", "fix"});
    const std::optional<Field> fix = fields.find("fix");
    return {fields["kind"].choice(hazard_kinds()),
            scenario.resources[find_resource(fields["resource"], scenario.resources)].name,
            fix ? std::optional(fix->choice(fixes())) : std::nullopt, item.place()};
}

} // namespace

Scenario parse_scenario(const std::string& text, const std::string& file,
                        const std::vector<Setting>& variables) {
    const YamlNode::Pointer root = parse_yaml(text, file);
    Scope scope{file, {}};
    const Fields top = Field(*root, scope, "", root->line)
                           .fields({"version", "name", "description", "vars", "platform", "resources",
                                    "kernels", "streams", "expect"});
    if (top["version"].parse(parse_count) != format_version) {
        top["version"].fail("expected " + std::to_string(format_version) + ", the only version there is");
    }
    Scenario scenario;
    scenario.variables = scope.variables = read_variables(top, variables);
    const auto free_text = [&](const std::string& key, const std::string& otherwise) {
        const std::optional<Field> field = top.find(key);
        return field && !field->is_null() ? std::string(trimmed(field->text())) : otherwise;
    };
    scenario.name = free_text("name", std::filesystem::path(file).stem());
    scenario.description = free_text("description", "");
    if (const auto platform = top.find("platform")) {
        read_platform(*platform, scenario);
    }
    for (const Field& entry : top.entries("resources")) {
        scenario.resources.push_back(read_resource(entry, scenario.resources));
    }
    for (const Field& entry : top.entries("kernels")) {
        scenario.kernels.push_back(read_kernel(entry, scenario.resources));
    }
    scenario.streams = read_streams(top["streams"], scenario);
    for (const Field& entry : top.entries("expect")) {
        if (entry.key() != "hazards") {
            scenario.expectations.push_back(read_expectation(entry));
            continue;
        }
        for (const Field& item : entry.items()) {
            scenario.hazards.push_back(read_expected_hazard(item, scenario));
        }
    }
    return scenario;
}

Scenario load_scenario(const std::string& path, const std::vector<Setting>& variables) {
    return parse_scenario(read_whole_file(path, largest_scenario), path == "-" ? standard_input_name : path,
                          variables);
}

} // namespace durango::detail
