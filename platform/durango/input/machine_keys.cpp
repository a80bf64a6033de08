#include <durango/input/machine_keys.hpp>

#include <durango/soc/presets.hpp>

#include <set>
#include <sstream>

namespace durango::detail {
namespace {

Form form_of(const Parameter& parameter) {
    const std::vector<std::string> choices = choices_of(parameter);
    return std::holds_alternative<bool>(parameter.value()) ? form::flag()
           : choices.empty()                               ? form::number()
                                                           : form::one_of(choices);
}

Form parameters_under(const std::string& prefix);

/// A name may be split into nested maps at any of its dots.
Keys parameter_keys_under(const std::string& prefix) {
    SocConfig config;
    config.priorities = {{"*", 0}};
    Parameters parameters;
    config.declare(parameters);
    Keys keys;
    std::set<std::string> groups;
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.name.rfind(prefix, 0) != 0) {
            continue;
        }
        const std::string rest = parameter.name.substr(prefix.size());
        keys.emplace_back(rest, form_of(parameter),
                          parameter.description + " (" + parameter.range + "; the Xbox One has " +
                              parameter.text() + ")");
        for (std::size_t dot = rest.find('.'); dot != std::string::npos; dot = rest.find('.', dot + 1)) {
            groups.insert(rest.substr(0, dot));
        }
    }
    for (const std::string& group : groups) {
        const std::string start = prefix + group + ".";
        keys.emplace_back(group, parameters_under(start), "The parameters whose names start with " + start);
    }
    return keys;
}

Form parameters_under(const std::string& prefix) {
    return form::named("set." + prefix, [prefix] { return form::map(parameter_keys_under(prefix)); });
}

Form preset_name_or_file() {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        names.push_back(preset.name);
    }
    return form::either({form::one_of(names), form::text()});
}

} // namespace

const Keys& machine_keys() {
    static const Keys keys{
        {"version", form::one_of({"1"}), "The version of this format"},
        {"name", form::text(), "What the results call the machine; by default, its file's name"},
        {"description", form::either({form::text(), form::nothing()}), "Free text"},
        {"preset", form::named("preset", preset_name_or_file), "The machine to start from"},
        {"set", parameters_under(""), "Parameters, as 'durango params' lists them"},
        {"vars", form::map({}, form::text()), "Values for a scenario's variables; only --config reads them"},
        {"seed", form::number(), "The seed of the stimulus; only --config reads it"}};
    return keys;
}

std::vector<std::string> choices_of(const Parameter& parameter) {
    const Parameter::Value value = parameter.value();
    std::vector<std::string> choices;
    if (std::holds_alternative<bool>(value) || std::holds_alternative<std::string>(value)) {
        std::istringstream range(parameter.range);
        for (std::string choice; std::getline(range >> std::ws, choice, ',');) {
            choices.push_back(choice);
        }
    }
    return choices;
}

} // namespace durango::detail
