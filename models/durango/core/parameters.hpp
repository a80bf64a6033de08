/// Named, checked access to the fields of config structs.
/// A config's `declare` function is the one place that gives a parameter its name, range, provenance and
/// description. The field's type gives the unit, and its initial value the default.
#pragma once

#include <durango/core/names.hpp>
#include <durango/core/units.hpp>

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace durango {

/// Where a default comes from.
enum class Provenance {
    vendor,   ///< published by the makers
    reported, ///< reported by the press
    proxy,    ///< taken from a related chip
    fitted,   ///< tuned to a measured figure
    assumed,  ///< unpublished; a plausible value
};

std::string to_text(Provenance provenance);

struct Parameter {
    /// Numbers are in base units: bytes, hertz, cycles, bytes or transfers a second.
    using Value = std::variant<bool, std::uint64_t, double, std::string>;

    std::string name;
    std::string unit;
    std::string range;
    Provenance provenance;
    std::string description;
    std::function<Value()> value;
    std::function<std::string()> text;
    std::function<void(std::string_view)> set;
    std::uint64_t least = 0; ///< the range of a numeric parameter, rounded down
    std::uint64_t most = 0;
};

template <class Field>
struct Range {
    Field min;
    Field max;
    bool powers_of_two = false;
};

template <class Field>
Range<Field> powers_of_two(Field min, Field max) {
    return {min, max, true};
}

/// Refers to the fields that it was given, so it must not outlive them.
class Parameters {
public:
    /// For `unsigned`, `Bytes`, `Cycles`, `Frequency`, `Bandwidth` and `DataRate` fields.
    template <class Field>
    void add(const std::string& name, Field& field, Range<Field> range, Provenance provenance,
             const std::string& description);

    void add(const std::string& name, bool& field, Provenance provenance, const std::string& description);

    template <class Field>
    void add_choice(const std::string& name, Field& field, const Choices<Field>& choices,
                    Provenance provenance, const std::string& description) {
        const auto text = [&field, choices] { return detail::name_of(field, choices); };
        const auto set = [&field, choices](std::string_view to) {
            field = detail::choose("value", to, choices);
        };
        all_.push_back(
            {name, "", detail::joined(detail::names_of(choices)), provenance, description, text, text, set});
    }

    /// Throws `InputError` for an unknown name, a wrong unit or a value out of range.
    void set(const std::string& name, std::string_view text) const;

    /// Throws `InputError` if code has put a field out of its range.
    void check_ranges() const;

    const std::vector<Parameter>& all() const { return all_; }

private:
    std::vector<Parameter> all_;
    std::vector<std::function<void()>> range_checks_;
};

/// Returns `config` if all of its parameters are in range, so that a block can check before it builds.
template <class Config>
Config checked(Config config) {
    Parameters parameters;
    config.declare(parameters);
    parameters.check_ranges();
    return config;
}

/// Like `checked`, and also calls the config's `validate` function.
template <class Config>
Config validated(Config config) {
    checked(config).validate();
    return config;
}

} // namespace durango
