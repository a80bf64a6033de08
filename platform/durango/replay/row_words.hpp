/// Reads the words of a line of an Accel-Sim kernel trace. Every failure is an `InputError` without a place.
#pragma once

#include <durango/core/names.hpp>

#include <algorithm>
#include <charconv>

namespace durango::detail {

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

class RowWords {
public:
    explicit RowWords(std::string_view line) : rest_(line) {}

    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return rest_.empty();
    }

    std::string_view next(const char* what) {
        if (at_end()) {
            throw InputError(std::string("expected ") + what + ", got the end of the line");
        }
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
        rest_.remove_prefix(word.size());
        return word;
    }

    template <class Number>
    Number number(const char* what, int base = 10) {
        const std::string_view word = next(what);
        const std::string_view digits =
            word.substr(base == 16 && equal_ignoring_case(word.substr(0, 2), "0x") ? 2 : 0);
        Number value{};
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
        if (error != std::errc{} || end != digits.end()) {
            throw InputError(std::string("expected ") + what + ", got " + in_quotes(word));
        }
        return value;
    }

    std::uint64_t address() { return number<std::uint64_t>("a hexadecimal address", 16); }
    /// Modulo 2^64.
    std::uint64_t distance() {
        return static_cast<std::uint64_t>(number<std::int64_t>("a decimal distance"));
    }

private:
    std::string_view rest_;
};

} // namespace durango::detail
