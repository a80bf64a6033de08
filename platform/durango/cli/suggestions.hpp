/// What shell completion offers for each kind of value. Each function gives all that could stand there, and
/// its caller keeps what starts with the typed text.
#pragma once

#include <durango/core/names.hpp>

#include <functional>

namespace durango::detail {

struct PartialValue {
    std::string typed;
    std::string operand; ///< the command's first, which may name a scenario
};

struct Suggestions {
    enum class Paths { none, files, folders };

    /// Each whole value, with its description. More has to follow one that ends in `=` or `/`.
    Choices<std::string> values;
    Paths paths = Paths::none; ///< what the shell should add
};

using Suggester = std::function<Suggestions(const PartialValue&)>;

Suggestions suggest_words(const std::vector<std::string>& words);
/// The names in a table of choices.
template <class Table>
Suggester suggest_from(Table table) {
    return [table](const PartialValue& /*value*/) { return suggest_words(names_of(table())); };
}

Suggestions suggest_scenarios(const PartialValue& value);
Suggestions suggest_presets(const PartialValue& value);
Suggestions suggest_parameters(const PartialValue& value);
Suggestions suggest_metrics(const PartialValue& value);
/// For `--set`, and for `--vary`.
Suggestions suggest_settings(const PartialValue& value);
Suggestions suggest_variations(const PartialValue& value);
/// For `RESOURCE=FILE`, and for `BUFFER=TYPE`.
Suggestions suggest_resource_files(const PartialValue& value);
Suggestions suggest_memories(const PartialValue& value);

} // namespace durango::detail
