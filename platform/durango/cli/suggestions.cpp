#include <durango/cli/suggestions.hpp>

#include <durango/cli/options.hpp>
#include <durango/input/field.hpp>
#include <durango/input/input_file.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/input/machine_keys.hpp>
#include <durango/runtime/memory_types.hpp>
#include <durango/soc/presets.hpp>
#include <durango/study/metric_catalogue.hpp>

namespace durango::detail {
namespace {

/// The entries of one of the scenario's maps, with the values of those that have a single one. It compiles
/// nothing, and finds none in a file that is not valid.
Choices<std::string> entries_under(const std::string& key, const std::string& scenario) {
    const Scope scope{find_scenario(scenario), {}};
    Choices<std::string> entries;
    if (std::error_code error; !std::filesystem::is_regular_file(scope.file, error)) {
        return entries;
    }
    try {
        const YamlNode::Pointer root = parse_yaml(read_whole_file(scope.file, largest_yaml_file), scope.file);
        const Field top(*root, scope, "", root->line);
        for (const Field& entry : Fields(top, top.entries()).entries(key)) {
            const bool is_single = !entry.is_map() && !entry.is_list() && !entry.is_null();
            entries.emplace_back(entry.key(), is_single ? entry.raw_text() : "");
        }
    } catch (const InputError&) {
        // A run will say why.
    }
    return entries;
}

Suggestions surrounded(const std::string& before, Suggestions suggestions, const std::string& after) {
    for (auto& value : suggestions.values) {
        value.first.insert(0, before).append(after);
    }
    return suggestions;
}

Suggestions keys_of_settings(const PartialValue& value) {
    Suggestions keys = suggest_parameters(value);
    for (const auto& [name, text] : entries_under("vars", value.operand)) {
        keys.values.emplace_back("vars." + name, "The scenario has " + text);
    }
    return keys;
}

Suggestions values_of_parameter(const std::string& name) {
    SocConfig config;
    Parameters parameters;
    config.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.name == name) {
            return suggest_words(choices_of(parameter));
        }
    }
    return {};
}

} // namespace

Suggestions suggest_words(const std::vector<std::string>& words) {
    Suggestions suggestions;
    for (const std::string& word : words) {
        suggestions.values.emplace_back(word, "");
    }
    return suggestions;
}

Suggestions suggest_scenarios(const PartialValue& value) {
    namespace fs = std::filesystem;
    Suggestions suggestions{{}, Suggestions::Paths::files};
    const std::string folder = value.typed.substr(0, value.typed.rfind('/') + 1);
    if (folder.find_first_of("./") == 0) {
        return suggestions;
    }
    std::error_code error;
    for (const fs::path& path : fs::directory_iterator(shipped_folder() / "scenarios" / folder, error)) {
        if (fs::is_directory(path, error)) {
            suggestions.values.emplace_back(folder + path.filename().string() + "/", "Shipped scenarios");
        } else if (path.extension() == ".yaml") {
            suggestions.values.emplace_back(folder + path.stem().string(), "A shipped scenario");
        }
    }
    return suggestions;
}

Suggestions suggest_presets(const PartialValue& value) {
    Suggestions suggestions{{},
                            names_file(value.typed) ? Suggestions::Paths::files : Suggestions::Paths::none};
    for (const Preset& preset : presets()) {
        suggestions.values.emplace_back(preset.name, preset.description);
    }
    return suggestions;
}

/// Every agent has a priority, but only those that the scenario uses are worth listing.
Suggestions suggest_parameters(const PartialValue& value) {
    SocConfig config;
    for (const auto& stream : entries_under("streams", value.operand)) {
        config.priorities.try_emplace(stream.first, 0);
    }
    Parameters parameters;
    config.declare(parameters);
    Suggestions suggestions;
    for (const Parameter& parameter : parameters.all()) {
        suggestions.values.emplace_back(parameter.name, parameter.description);
    }
    return suggestions;
}

Suggestions suggest_metrics(const PartialValue& /*value*/) {
    Suggestions suggestions;
    for (const Reading& metric : metric_catalogue(SocConfig{})) {
        if (metric.name.find("NAME") == std::string::npos) {
            suggestions.values.emplace_back(metric.name, metric.description);
        }
    }
    return suggestions;
}

Suggestions suggest_settings(const PartialValue& value) {
    const std::size_t equals = value.typed.find('=');
    if (equals == std::string::npos) {
        return surrounded("", keys_of_settings(value), "=");
    }
    const std::string key = value.typed.substr(0, equals);
    return surrounded(key + "=", values_of_parameter(key), "");
}

/// It completes the last key of `KEY:KEY`, or the last value of `KEY=A,B`.
Suggestions suggest_variations(const PartialValue& value) {
    const std::string& typed = value.typed;
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos) {
        Suggestions keys = keys_of_settings(value);
        keys.values.emplace_back("preset", "The machine");
        keys.values.emplace_back("seed", "The seed of the stimulus");
        return surrounded(typed.substr(0, typed.rfind(':') + 1), keys, "=");
    }
    const std::string key = typed.substr(0, equals);
    return surrounded(typed.substr(0, typed.find_last_of("=,") + 1),
                      key == "preset" ? suggest_presets({}) : values_of_parameter(key), "");
}

Suggestions suggest_resource_files(const PartialValue& value) {
    return value.typed.find('=') != std::string::npos
               ? Suggestions{{}, Suggestions::Paths::files}
               : surrounded("", {entries_under("resources", value.operand)}, "=");
}

Suggestions suggest_memories(const PartialValue& value) {
    const std::size_t equals = value.typed.find('=');
    return equals == std::string::npos
               ? suggest_words({"all="})
               : surrounded(value.typed.substr(0, equals + 1), suggest_words(names_of(memory_types())), "");
}

} // namespace durango::detail
