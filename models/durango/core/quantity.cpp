#include <durango/core/quantity.hpp>

#include <durango/core/names.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

namespace durango {
namespace {

using detail::in_quotes;

/// Long doubles hold every 64-bit count exactly.
using Units = Choices<long double>;

constexpr long double kibi = 1024.0L;
constexpr long double mebi = kibi * kibi;
constexpr long double gibi = mebi * kibi;

const Units binary_sizes{{"B", 1}, {"KiB", kibi}, {"MiB", mebi}, {"GiB", gibi}, {"TiB", gibi* kibi}};
const Units other_sizes{{"", 1},      {"byte", 1},        {"bytes", 1}, {"KB", kibi}, {"MB", mebi},
                        {"GB", gibi}, {"TB", gibi* kibi}, {"K", kibi},  {"M", mebi},  {"G", gibi}};
const Units frequencies{{"Hz", 1}, {"kHz", 1e3L}, {"MHz", 1e6L}, {"GHz", 1e9L}};
const Units rates{{"B/s", 1}, {"KB/s", 1e3L}, {"MB/s", 1e6L}, {"GB/s", 1e9L}, {"TB/s", 1e12L}};
const Units other_rates{{"", 1},         {"KBps", 1e3L},  {"MBps", 1e6L}, {"GBps", 1e9L},
                        {"KiB/s", kibi}, {"MiB/s", mebi}, {"GiB/s", gibi}};
const Units data_rates{{"T/s", 1}, {"MT/s", 1e6L}};
const Units durations{{"fs", 1e-15L}, {"ps", 1e-12L}, {"ns", 1e-9L}, {"us", 1e-6L}, {"ms", 1e-3L}, {"s", 1}};
const Units other_durations{{"\u00b5s", 1e-6L}, {"\u03bcs", 1e-6L}, {"sec", 1}};
const Units no_unit{{"", 1}};

/// Splits a text into a number and a unit. `expected` describes the valid input, for error messages.
class QuantityText {
public:
    QuantityText(std::string_view text, std::string_view expected) : text_(text), expected_(expected) {
        if (text.find(',') != std::string_view::npos) {
            refuse("a comma is ambiguous; write a point for decimals and nothing between thousands");
        }
        std::string compact = without_separators(detail::trimmed(text));
        const bool negative = compact.rfind('-', 0) == 0;
        compact.erase(0, negative || compact.rfind('+', 0) == 0 ? 1 : 0);
        unit_ = detail::trimmed(read_number(compact));
        number_ = negative ? -number_ : number_;
    }

    long double number() const { return number_; }

    std::optional<long double> in(const Units& units) const {
        for (const auto& [name, scale] : units) {
            if (detail::equal_ignoring_case(name, unit_)) {
                return number_ * scale;
            }
        }
        return std::nullopt;
    }

    /// The value in base units, which must not be negative.
    long double amount(const Units& usual, const Units& others = {}) const {
        const std::optional<long double> value = in(usual) ? in(usual) : in(others);
        if (!value) {
            refuse(unit_.empty() ? "the unit is missing" : "wrong unit " + in_quotes(unit_));
        }
        if (*value < 0) {
            refuse("it is negative");
        }
        return *value;
    }

    std::uint64_t whole(const Units& usual, const Units& others = {}) const {
        const long double value = amount(usual, others);
        if (value > static_cast<long double>(std::numeric_limits<std::uint64_t>::max())) {
            refuse("it is too large");
        }
        if (value != std::floor(value)) {
            refuse("it is not a whole number");
        }
        return static_cast<std::uint64_t>(value);
    }

    /// `Gb/s` and `Gbps` are bits, which matching in any letter case would read as bytes.
    void refuse_bits() const {
        if (unit_.size() > 1 && std::isupper(static_cast<unsigned char>(unit_[0])) != 0 && unit_[1] == 'b') {
            refuse("a small 'b' means bits; write bytes, with a capital 'B'");
        }
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError("expected " + std::string(expected_) + ", got " + in_quotes(text_) + ": " + cause);
    }

private:
    /// Drops the underscores of `1_000`, and turns the no-break spaces of pasted text into plain ones.
    static std::string without_separators(std::string_view text) {
        std::string plain(text);
        plain.erase(std::remove(plain.begin(), plain.end(), '_'), plain.end());
        for (const std::string_view space : {"\u00a0", "\u202f"}) {
            if (const std::size_t at = plain.find(space); at != std::string::npos) {
                plain.replace(at, space.size(), " ");
            }
        }
        return plain;
    }

    /// Returns what follows the number.
    std::string_view read_number(std::string_view text) {
        const char* const end = text.data() + text.size();
        std::from_chars_result result{};
        if (detail::equal_ignoring_case(text.substr(0, 2), "0x")) {
            std::uint64_t value = 0;
            result = std::from_chars(text.data() + 2, end, value, 16);
            number_ = static_cast<long double>(value);
        } else {
            result = std::from_chars(text.data(), end, number_);
        }
        if (result.ec == std::errc::result_out_of_range || std::fabs(number_) > 1e100L) {
            refuse("it is too large");
        }
        if (result.ec != std::errc{} || std::isnan(number_) || std::signbit(number_)) {
            refuse("it does not start with a number");
        }
        return {result.ptr, static_cast<std::size_t>(end - result.ptr)};
    }

    std::string_view text_;
    std::string_view expected_;
    long double number_ = 0;
    std::string unit_;
};

/// Writes `value` in the largest of `units` that it reaches.
std::string in_best_unit(double value, const Units& units) {
    auto best = units.begin();
    for (auto unit = units.begin(); unit != units.end(); ++unit) {
        best = value >= static_cast<double>(unit->second) ? unit : best;
    }
    std::array<char, 32> digits{};
    const auto scaled = static_cast<double>(value / best->second);
    char* const end = std::to_chars(digits.begin(), digits.end(), scaled, std::chars_format::general, 7).ptr;
    return std::string(digits.begin(), end) + " " + best->first;
}

} // namespace

std::uint64_t parse_count(std::string_view text) {
    return QuantityText(text, "a whole number").whole(no_unit);
}

double parse_number(std::string_view text) {
    const QuantityText quantity(text, "a number");
    if (!quantity.in(no_unit)) {
        quantity.refuse("it takes no unit");
    }
    return static_cast<double>(quantity.number());
}

bool parse_flag(std::string_view text) {
    return detail::choose<bool>("truth value", text,
                                {{"true", true},
                                 {"false", false},
                                 {"yes", true},
                                 {"no", false},
                                 {"on", true},
                                 {"off", false},
                                 {"1", true},
                                 {"0", false}});
}

double parse_share(std::string_view text) {
    const QuantityText quantity(text, "a share such as 60% or 0.6");
    const auto share = static_cast<double>(quantity.amount({{"%", 0.01L}}, no_unit));
    if (share > 1) {
        quantity.refuse("it is more than the whole");
    }
    return share;
}

Bytes parse_bytes(std::string_view text) {
    return Bytes{QuantityText(text, "a size such as 64 B, 4 KiB or 2 MiB").whole(binary_sizes, other_sizes)};
}

Cycles parse_cycles(std::string_view text) {
    const Units names{{"cycle", 1}, {"cycles", 1}, {"clock", 1}, {"clocks", 1}, {"clk", 1}};
    return Cycles{QuantityText(text, "a number of cycles").whole(no_unit, names)};
}

Frequency parse_frequency(std::string_view text) {
    const QuantityText quantity(text, "a frequency such as 853 MHz, or a period such as 937.5 ps");
    if (const std::optional<long double> period = quantity.in(durations); period && *period > 0) {
        return {static_cast<double>(1 / *period)};
    }
    return {static_cast<double>(quantity.amount(frequencies, no_unit))};
}

Bandwidth parse_bandwidth(std::string_view text) {
    const QuantityText quantity(text, "a rate such as 4 GB/s or 500 MB/s");
    quantity.refuse_bits();
    return {static_cast<double>(quantity.amount(rates, other_rates))};
}

DataRate parse_data_rate(std::string_view text) {
    const QuantityText quantity(text, "a data rate such as 2133 MT/s or 5.5 GT/s");
    return {static_cast<double>(quantity.amount(data_rates, {{"", 1}, {"GT/s", 1e9L}}))};
}

Duration parse_duration(std::string_view text) {
    const QuantityText quantity(text, "a time such as 200 ns, 10 us or 1 ms");
    if (quantity.in(no_unit) == 0.0L) {
        return {};
    }
    return {static_cast<double>(quantity.amount(durations, other_durations))};
}

std::string to_text(Bytes size) {
    return in_best_unit(static_cast<double>(size.value), binary_sizes);
}

std::string to_text(Cycles count) {
    return std::to_string(count.value);
}

std::string to_text(Frequency frequency) {
    return in_best_unit(frequency.hertz, frequencies);
}

std::string to_text(Bandwidth rate) {
    return in_best_unit(rate.bytes_per_second, rates);
}

std::string to_text(DataRate rate) {
    return in_best_unit(rate.transfers_per_second, data_rates);
}

std::string to_text(Duration span) {
    return span.seconds == 0 ? "0 s" : in_best_unit(span.seconds, durations);
}

} // namespace durango
