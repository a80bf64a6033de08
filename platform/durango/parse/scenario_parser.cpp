#include <durango/parse/scenario_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/input/input_file.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/parse/kernel_parser.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/scenario_keys.hpp>
#include <durango/parse/source_parser.hpp>
#include <durango/parse/step_parser.hpp>
#include <durango/races/race.hpp>

#include <filesystem>

namespace durango::detail {
namespace {

constexpr std::uint64_t format_version = 1;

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

void read_resources(const std::vector<Field>& entries, ScenarioDraft& scenario) {
    Resources& resources = scenario.resources;
    // Even an unmapped page takes host memory, for its entry in the page table.
    constexpr Bytes most_addresses = gibibytes(4096);
    Bytes addresses;
    for (const Field& entry : entries) {
        if (scenario.scenes.keep_placement(entry)) {
            continue;
        }
        Resource resource = read_resource(entry, resources);
        addresses += resource.size * resource.buffers;
        if (addresses > most_addresses) {
            entry.fail("with it, the resources are larger than the limit of " + to_text(most_addresses));
        }
        resources.add(std::move(resource));
    }
}

void read_platform(const Field& field, ScenarioData& scenario) {
    const Fields platform = field.fields(platform_keys());
    if (const auto preset = platform.find("preset")) {
        const std::filesystem::path folder =
            names_file(preset->text()) ? std::filesystem::path(field.scope().file).parent_path() : "";
        scenario.preset = {"preset", folder / preset->text(), preset->place()};
    }
    scenario.settings = read_settings(platform.entries("set"));
}

Expectation read_expectation(const Field& entry) {
    if (!entry.is_map()) {
        return {entry.key(), entry.place(), entry.text(), entry.text()};
    }
    const Fields bounds = entry.fields(bound_keys());
    const auto as_text = [](const std::string& text) { return text; };
    Expectation expectation{entry.key(), entry.place(), bounds.parse("min", as_text),
                            bounds.parse("max", as_text)};
    if (!expectation.min && !expectation.max) {
        entry.fail("expected a value, or 'min' or 'max'");
    }
    return expectation;
}

ExpectedHazard read_expected_hazard(const Field& item, const ScenarioData& scenario) {
    const Fields fields = item.fields(expected_hazard_keys());
    const std::optional<Field> fix = fields.find("fix");
    return {fields["kind"].choice(hazard_kinds()),
            scenario.resources[find_resource(fields["resource"], scenario.resources)].name,
            fix ? std::optional(fix->choice(fixes())) : std::nullopt, item.place()};
}

std::vector<ExpectedRace> read_expected_races(const Field& entry, const ScenarioData& scenario) {
    std::vector<ExpectedRace> races;
    for (const Field& item : entry.items()) {
        const Field name = item.fields(expected_race_keys())["resource"];
        const bool is_share = name.text() == lds_name || name.text() == gds_name;
        races.push_back(
            {is_share ? name.text() : scenario.resources[find_resource(name, scenario.resources)].name,
             item.place()});
    }
    return races;
}

} // namespace

ScenarioData parse_scenario(const std::string& text, const std::string& file,
                            const std::vector<Setting>& variables) {
    const YamlNode::Pointer root = parse_yaml(text, file);
    Scope scope{file, {}};
    const Fields top = Field(*root, scope, "", root->line).fields(scenario_keys());
    if (top["version"].parse(parse_count) != format_version) {
        top["version"].fail("expected " + std::to_string(format_version) + ", the only version there is");
    }
    ScenarioDraft scenario;
    scenario.variables = scope.variables = read_variables(top, variables);
    const auto free_text = [&](const std::string& key, const std::string& otherwise) {
        const std::optional<Field> field = top.find(key);
        return field && !field->is_null() ? std::string(trimmed(field->text())) : otherwise;
    };
    scenario.name = free_text("name", std::filesystem::path(file).stem());
    scenario.description = free_text("description", "");
    if (const auto goal = top.find("goal")) {
        scenario.goal = {"goal", goal->text(), goal->place()};
    }
    if (const auto platform = top.find("platform")) {
        read_platform(*platform, scenario);
    }
    read_resources(top.entries("resources"), scenario);
    for (const Field& entry : top.entries("kernels")) {
        scenario.kernels.add(has_source(entry) ? read_source_kernel(entry)
                                               : read_kernel(entry, scenario.resources));
    }
    scenario.streams = read_streams(top["streams"], scenario);
    scenario.scenes.check_placements();
    check_unused_kernels(scenario.kernels);
    for (const Field& entry : top.entries("expect")) {
        if (entry.key() == "hazards") {
            for (const Field& item : entry.items()) {
                scenario.hazards.push_back(read_expected_hazard(item, scenario));
            }
        } else if (entry.key() == "races") {
            scenario.races = read_expected_races(entry, scenario);
        } else {
            scenario.expectations.push_back(read_expectation(entry));
        }
    }
    return std::move(static_cast<ScenarioData&>(scenario));
}

std::vector<std::string> files_named_by(const ScenarioData& scenario) {
    std::vector<std::string> files = scenario.scene_files;
    if (scenario.preset && names_file(scenario.preset->value)) {
        files.push_back(scenario.preset->value);
    }
    for (const Resource& resource : scenario.resources) {
        for (const std::optional<Fill>* fill : {&resource.init, &resource.expected}) {
            if (*fill && std::holds_alternative<FileFill>(**fill) &&
                !std::get<FileFill>(**fill).path.empty()) {
                files.push_back(std::get<FileFill>(**fill).path);
            } else if (*fill && std::holds_alternative<PictureFill>(**fill) &&
                       !std::get<PictureFill>(**fill).path.empty()) {
                files.push_back(std::get<PictureFill>(**fill).path);
            }
        }
    }
    for (const NamedKernel& kernel : scenario.kernels) {
        if (kernel.source) {
            files.push_back(kernel.source->file);
        }
        if (kernel.compiled) {
            const std::vector<std::string>& included = kernel.compiled->code->files;
            std::copy_if(included.begin(), included.end(), std::back_inserter(files),
                         [](const std::string& file) { return std::filesystem::is_regular_file(file); });
        }
    }
    return files;
}

ScenarioData load_scenario(const std::string& path, const std::vector<Setting>& variables) {
    if (is_shader(path)) {
        throw InputError(path, "it is a shader; expected a scenario that names it under 'kernels' (see "
                               "docs/tutorial.md). 'durango compile' takes a shader alone");
    }
    return parse_scenario(read_whole_file(path, largest_yaml_file), path == "-" ? standard_input_name : path,
                          variables);
}

} // namespace durango::detail
