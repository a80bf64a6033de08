/// `durango complete WORDS...`, which the scripts in `platform/completion/` call with a command line up to
/// the cursor. Its first line says whether the shell should add `files`, `folders` or `none`. Each further
/// line has a word that could be the last one, a tab, and a description.
#include <durango/cli/command_line.hpp>

#include <iostream>

namespace durango::detail {
namespace {

using Words = std::vector<std::string>;

const OptionSpec* option_called(const std::string& word, const std::vector<OptionSpec>& options) {
    const auto option = std::find_if(options.begin(), options.end(), [&](const OptionSpec& one) {
        return !one.value.empty() &&
               (word == "--" + one.name || (!one.letter.empty() && word == "-" + one.letter));
    });
    return option == options.end() ? nullptr : &*option;
}

Suggestions values_of_option(const OptionSpec& option, const PartialValue& value) {
    using Paths = Suggestions::Paths;
    return option.suggest ? option.suggest(value)
                          : Suggestions{{},
                                        option.value == "FILE"  ? Paths::files
                                        : option.value == "DIR" ? Paths::folders
                                                                : Paths::none};
}

/// For `--NAME`, or `--NAME=VALUE`.
Suggestions complete_option(const std::vector<OptionSpec>& options, const PartialValue& word) {
    const std::size_t equals = word.typed.find('=');
    Suggestions suggestions;
    if (equals == std::string::npos) {
        suggestions.values.emplace_back("--help", "list the options");
        for (const OptionSpec& option : options) {
            suggestions.values.emplace_back("--" + option.name, option.help);
        }
    } else if (const OptionSpec* option = option_called(word.typed.substr(0, equals), options)) {
        suggestions = values_of_option(*option, {word.typed.substr(equals + 1), word.operand});
        for (auto& value : suggestions.values) {
            value.first.insert(0, word.typed, 0, equals + 1);
        }
    }
    return suggestions;
}

/// `earlier` are the words between the command and the one that is `typed`.
Suggestions complete_argument(const CliCommand& command, const Words& earlier, const std::string& typed) {
    const std::vector<OptionSpec> options = options_of(command.bit);
    const OptionSpec* pending = nullptr; // it waits for its value
    bool takes_options = true;
    Words operands;
    for (const std::string& word : earlier) {
        if (std::exchange(pending, nullptr) != nullptr) {
            continue;
        }
        if (takes_options && word.size() > 1 && word[0] == '-') {
            pending = option_called(word, options);
            takes_options = word != "--";
        } else {
            operands.push_back(word);
        }
    }
    const PartialValue value{typed, operands.empty() ? "" : operands.front()};
    if (pending != nullptr) {
        return values_of_option(*pending, value);
    }
    if (takes_options && (typed.rfind('-', 0) == 0 || operands.size() >= command.most_operands)) {
        return complete_option(options, value);
    }
    return command.suggest ? command.suggest(value) : Suggestions{{}, Suggestions::Paths::files};
}

Suggestions complete_words(const Words& words) {
    if (words.size() == 1 && words.front().rfind('-', 0) == 0) {
        return suggest_words({"--help", "--version"});
    }
    Suggestions commands;
    for (const CliCommand& command : cli_commands()) {
        if (words.size() > 1 && words.front() == command.name) {
            return complete_argument(command, {words.begin() + 1, words.end() - 1}, words.back());
        }
        commands.values.emplace_back(command.name, command.summary);
    }
    return words.size() > 1 ? Suggestions{} : commands;
}

} // namespace

ExitStatus complete_command_line(const Options& options) {
    const Words words(options.arguments.begin() + 1, options.arguments.end());
    const std::string typed = words.empty() ? "" : words.back();
    const Suggestions suggestions = complete_words(words);
    using Paths = Suggestions::Paths;
    std::cout << name_of(suggestions.paths, Choices<Paths>{{"none", Paths::none},
                                                           {"files", Paths::files},
                                                           {"folders", Paths::folders}})
              << '\n';
    for (const auto& [word, description] : suggestions.values) {
        if (word.rfind(typed, 0) == 0 && word.find_first_of("\t\n") == std::string::npos) {
            std::cout << word << '\t' << description.substr(0, description.find('\n')) << '\n';
        }
    }
    return success;
}

} // namespace durango::detail
