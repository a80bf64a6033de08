#include <durango/core/parameters.hpp>

#include <durango/core/quantity.hpp>

#include <algorithm>

namespace durango {
namespace {

template <class Field>
struct Kind;

template <>
struct Kind<unsigned> {
    static constexpr const char* unit = "";
    static std::uint64_t number(unsigned field) { return field; }
    static unsigned parse(std::string_view text) {
        // Saturates, so that the range check refuses what does not fit.
        return static_cast<unsigned>(std::min<std::uint64_t>(parse_count(text), ~0U));
    }
};

template <>
struct Kind<Bytes> {
    static constexpr const char* unit = "B";
    static std::uint64_t number(Bytes field) { return field.value; }
    static constexpr auto parse = parse_bytes;
};

template <>
struct Kind<Cycles> {
    static constexpr const char* unit = "cycles";
    static std::uint64_t number(Cycles field) { return field.value; }
    static constexpr auto parse = parse_cycles;
};

template <>
struct Kind<Frequency> {
    static constexpr const char* unit = "Hz";
    static double number(Frequency field) { return field.hertz; }
    static constexpr auto parse = parse_frequency;
};

template <>
struct Kind<Bandwidth> {
    static constexpr const char* unit = "B/s";
    static double number(Bandwidth field) { return field.bytes_per_second; }
    static constexpr auto parse = parse_bandwidth;
};

template <>
struct Kind<DataRate> {
    static constexpr const char* unit = "T/s";
    static double number(DataRate field) { return field.transfers_per_second; }
    static constexpr auto parse = parse_data_rate;
};

std::string to_text(unsigned count) {
    return std::to_string(count);
}

template <class Field>
std::string describe(const Range<Field>& range) {
    return (range.powers_of_two ? "a power of two, " : "") + to_text(range.min) + " to " + to_text(range.max);
}

template <class Field>
void check(const Field& field, const Range<Field>& range, std::string_view written) {
    const auto number = Kind<Field>::number(field);
    const bool inside = number >= Kind<Field>::number(range.min) && number <= Kind<Field>::number(range.max);
    if (!inside || (range.powers_of_two && !is_power_of_two(static_cast<std::uint64_t>(number)))) {
        throw InputError(detail::in_quotes(written) + " is out of range; expected " + describe(range));
    }
}

} // namespace

std::string to_text(Provenance provenance) {
    return detail::name_of(provenance, {{"vendor", Provenance::vendor},
                                        {"reported", Provenance::reported},
                                        {"proxy", Provenance::proxy},
                                        {"fitted", Provenance::fitted},
                                        {"assumed", Provenance::assumed}});
}

template <class Field>
void Parameters::add(const std::string& name, Field& field, Range<Field> range, Provenance provenance,
                     const std::string& description) {
    const auto value = [&field] { return Kind<Field>::number(field); };
    const auto text = [&field] { return to_text(field); };
    const auto set = [&field, range](std::string_view written) {
        const Field parsed = Kind<Field>::parse(written);
        check(parsed, range, written);
        field = parsed;
    };
    all_.push_back({name, Kind<Field>::unit, describe(range), provenance, description, value, text, set,
                    static_cast<std::uint64_t>(Kind<Field>::number(range.min)),
                    static_cast<std::uint64_t>(Kind<Field>::number(range.max))});
    range_checks_.emplace_back(
        [&field, range, name] { at_place(name, [&] { check(field, range, to_text(field)); }); });
}

template void Parameters::add(const std::string&, unsigned&, Range<unsigned>, Provenance, const std::string&);
template void Parameters::add(const std::string&, Bytes&, Range<Bytes>, Provenance, const std::string&);
template void Parameters::add(const std::string&, Cycles&, Range<Cycles>, Provenance, const std::string&);
template void Parameters::add(const std::string&, Frequency&, Range<Frequency>, Provenance,
                              const std::string&);
template void Parameters::add(const std::string&, Bandwidth&, Range<Bandwidth>, Provenance,
                              const std::string&);
template void Parameters::add(const std::string&, DataRate&, Range<DataRate>, Provenance, const std::string&);

void Parameters::add(const std::string& name, bool& field, Provenance provenance,
                     const std::string& description) {
    all_.push_back({name, "", "true, false", provenance, description, [&field] { return field; },
                    [&field] { return field ? "true" : "false"; },
                    [&field](std::string_view written) { field = parse_flag(written); }});
}

void Parameters::set(const std::string& name, std::string_view text) const {
    std::vector<std::string> names;
    for (const Parameter& parameter : all_) {
        if (parameter.name == name) {
            at_place(name, [&] { parameter.set(text); });
            return;
        }
        names.push_back(parameter.name);
    }
    throw InputError(detail::unknown_name("parameter", name, names));
}

void Parameters::check_ranges() const {
    for (const auto& check_range : range_checks_) {
        check_range();
    }
}

} // namespace durango
