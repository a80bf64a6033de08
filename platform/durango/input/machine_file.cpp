#include <durango/input/machine_file.hpp>

#include <durango/input/field.hpp>
#include <durango/input/input_file.hpp>
#include <durango/input/limits.hpp>
#include <durango/input/machine_keys.hpp>
#include <durango/soc/soc_config.hpp>

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <filesystem>

namespace durango::detail {
namespace {

void flatten(const std::vector<Field>& entries, const std::string& prefix, std::vector<Setting>& settings) {
    for (const Field& entry : entries) {
        if (entry.is_map()) {
            flatten(entry.entries(), prefix + entry.key() + ".", settings);
            continue;
        }
        if (entry.is_null() && !settings.empty() && entry.key().find_first_of("0123456789") == 0) {
            entry.fail("the comma before this is ambiguous; write a point for decimals");
        }
        settings.push_back({prefix + entry.key(), entry.text(), entry.place()});
    }
}

/// A config that 0.1.0 dumped describes a whole machine, so it does not get the limits that came later.
void complete_if_dumped_by_0_1(MachineFile& machine, const std::string& path) {
    const auto sets = [&](const char* name) {
        return std::any_of(machine.settings.begin(), machine.settings.end(),
                           [name](const Setting& setting) { return setting.name == name; });
    };
    const bool is_dump = machine.seed && !machine.preset && sets("mcd.tlb_miss_latency");
    for (const auto& [name, unlimited] : {std::pair{"dram.read_tokens", "0"}, {"mcd.walk_limit", "4096"}}) {
        if (is_dump && !sets(name)) {
            machine.settings.push_back({name, unlimited, path});
        }
    }
}

} // namespace

bool names_file(const std::string& preset) {
    return preset.find_first_of("./") != std::string::npos;
}

MachineFile load_machine_file(const std::string& path) {
    const YamlNode::Pointer root = parse_yaml(read_whole_file(path, largest_yaml_file), path);
    const Scope scope{path, {}};
    const Fields top = Field(*root, scope, "", root->line).fields(machine_keys());
    if (!top.find("set") && !top.find("preset")) {
        top.fail("expected the key 'set' or 'preset'");
    }
    if (const auto version = top.find("version")) {
        version->count(1, 1);
    }
    MachineFile machine{top.find("name") ? top["name"].raw_text()
                                         : std::filesystem::path(path).stem().string(),
                        {},
                        {},
                        {},
                        top.parse("seed", parse_count)};
    if (const auto preset = top.find("preset")) {
        machine.preset = {"preset", preset->text(), preset->place()};
    }
    machine.settings = read_settings(top.entries("set"));
    for (const Field& entry : top.entries("vars")) {
        machine.variables.push_back({entry.key(), entry.raw_text(), entry.place()});
    }
    complete_if_dumped_by_0_1(machine, path);
    return machine;
}

std::string machine_file_of(const std::string& name, SocConfig config,
                            const std::map<std::string, std::string>& variables, std::uint64_t seed) {
    YAML::Emitter out;
    out << YAML::BeginMap << "version" << 1 << "name" << name << "seed" << seed << "vars" << YAML::BeginMap;
    for (const auto& [variable, value] : variables) {
        out << variable << value;
    }
    out << YAML::EndMap << "set" << YAML::BeginMap;
    Parameters parameters;
    config.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        // `text()` may round a frequency or a rate, so those are written with all their digits.
        const Parameter::Value value = parameter.value();
        const auto* real = std::get_if<double>(&value);
        out << parameter.name
            << (real != nullptr ? fmt::format("{} {}", *real, parameter.unit) : parameter.text());
    }
    out << YAML::EndMap << YAML::EndMap << YAML::Newline;
    return out.c_str();
}

std::vector<Setting> read_settings(const std::vector<Field>& entries) {
    std::vector<Setting> settings;
    flatten(entries, "", settings);
    std::map<std::string, std::string> places;
    for (const Setting& setting : settings) {
        if (const auto [first, is_new] = places.emplace(setting.name, setting.place); !is_new) {
            throw InputError(setting.place, in_quotes(setting.name) + " is already set at " + first->second);
        }
    }
    return settings;
}

} // namespace durango::detail
