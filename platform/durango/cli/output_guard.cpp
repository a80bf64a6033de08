#include <durango/cli/output_guard.hpp>

#include <durango/parse/scenario_parser.hpp>

#include <iostream>

namespace durango::detail {

OutputGuard::OutputGuard(const Options& options) : inputs_(options.operands) {
    inputs_.insert(inputs_.end(), {options.run.path, options.run.preset ? options.run.preset->value : ""});
    for (const Setting& array : options.run.arrays) {
        inputs_.push_back(array.value);
    }
}

void OutputGuard::protect(const ScenarioData& scenario) {
    const std::vector<std::string> named = files_named_by(scenario);
    inputs_.insert(inputs_.end(), named.begin(), named.end());
}

void OutputGuard::protect_scenario(const std::string& path, const std::vector<Setting>& variables) {
    inputs_.push_back(path);
    try {
        protect(load_scenario(path, variables));
    } catch (const InputError&) {
        // Its run will say so.
    }
}

OutputFile OutputGuard::open(const Setting& file) {
    const std::string& path = file.value;
    namespace fs = std::filesystem;
    std::error_code error;
    for (const std::string& input : inputs_) {
        if (fs::equivalent(path, input, error)) {
            throw InputError(file.place, in_quotes(path) + " is the input; expected another file");
        }
    }
    if (!outputs_.insert(fs::weakly_canonical(fs::absolute(path, error), error)).second &&
        !fs::is_character_file(path, error)) {
        throw InputError(file.place,
                         in_quotes(path) + " is already another output; expected a file of its own");
    }
    return OutputFile(path);
}

StudyOutput::StudyOutput(const Options& options) : OutputGuard(options) {
    if (options.takes_variables) {
        protect_scenario(options.run.path, options.run.variables);
    }
    json_ = open_if(options.json);
}

void StudyOutput::write(const StudyReport& report) const {
    if (!json_ || !json_->is_standard_output()) {
        std::cout << report.text;
    }
    if (json_) {
        json_->write(report.json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
    }
}

} // namespace durango::detail
