#include <durango/cli/output_guard.hpp>

#include <durango/core/names.hpp>

namespace durango::detail {

OutputGuard::OutputGuard(const Options& options) : inputs_(options.operands) {
    inputs_.insert(inputs_.end(), {options.operand, options.preset ? options.preset->value : ""});
}

void OutputGuard::protect(const Scenario& scenario) {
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

OutputFile OutputGuard::open(const std::string& option, const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (const std::string& input : inputs_) {
        if (fs::equivalent(path, input, error)) {
            throw InputError(option, in_quotes(path) + " is the input; expected another file");
        }
    }
    if (!outputs_.insert(fs::weakly_canonical(fs::absolute(path, error), error)).second &&
        !fs::is_character_file(path, error)) {
        throw InputError(option, in_quotes(path) + " is already another output; expected a file of its own");
    }
    return OutputFile(path);
}

} // namespace durango::detail
