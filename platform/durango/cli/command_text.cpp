#include <durango/cli/command_text.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <cstring>

namespace durango::detail {

std::string shell_quoted(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("-_./=,:%+", letter) != nullptr;
    };
    return !word.empty() && std::all_of(word.begin(), word.end(), is_plain)
               ? word
               : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

std::string shell_line(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::transform(words.begin(), words.end(), quoted.begin(), shell_quoted);
    return joined(quoted, " ");
}

std::vector<std::string> run_options_of(const Options& run) {
    std::vector<std::string> words{"--seed", std::to_string(run.seed)};
    const auto add = [&](bool is_given, std::initializer_list<std::string> more) {
        if (is_given) {
            words.insert(words.end(), more);
        }
    };
    add(run.preset.has_value(), {"--preset", run.preset ? run.preset->value : ""});
    for (const Setting& setting : run.settings) {
        add(true, {"--set", setting.name + "=" + setting.value});
    }
    for (const Setting& variable : run.variables) {
        add(true, {"--set", "vars." + variable.name + "=" + variable.value});
    }
    add(run.max_time.seconds < longest_run.seconds, {"--max-time", to_text(run.max_time)});
    add(run.goal.has_value(), {"--goal", run.goal ? run.goal->value : ""});
    add(run.check, {"--check"});
    add(run.perturb, {"--perturb"});
    add(!run.detect_hazards, {"--no-hazards"});
    return words;
}

std::string command_line_of(const Options& run) {
    return shell_line({run.program, "run", run.operand}) + " " + shell_line(run_options_of(run));
}

} // namespace durango::detail
