#include <durango/cli/command_text.hpp>

#include <durango/core/names.hpp>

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

std::string run_command_of(const std::string& program, const RunRequest& run) {
    return shell_line({program, "run", run.path}) + " " + shell_line(run_options_of(run));
}

std::string reproduction_of(const std::string& program, const RunRequest& run) {
    return "Reproduce it with: " + run_command_of(program, run) + "\n";
}

} // namespace durango::detail
