#include <durango/parse/list_fill_parser.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/parse/expression_parser.hpp>

#include <cmath>

namespace durango::detail {
namespace {

std::uint32_t read_listed_number(const Field& field, bool is_float, unsigned size) {
    const long double number = read_number(field, is_float);
    if (is_float) {
        return bit_cast<std::uint32_t>(static_cast<float>(number));
    }
    const long double count = std::ldexp(1.0L, static_cast<int>(8 * size));
    if (number != std::floor(number) || number < -count / 2 || number >= count) {
        field.fail("expected a whole number that fits " + std::to_string(8 * size) + " bits, got " +
                   in_quotes(field.text()));
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

void append_listed(const Field& field, unsigned size, std::string& bytes) {
    for (const Field& item : field.items()) {
        if (item.is_list()) {
            append_listed(item, size, bytes);
        } else {
            const std::uint32_t word = read_listed_number(item, item.key() == "floats", size);
            bytes.append(reinterpret_cast<const char*>(&word), size);
        }
    }
}

const Choices<unsigned>& sizes_of_listed() {
    static const Choices<unsigned> all{{"words", 4}, {"shorts", 2}, {"bytes", 1}, {"floats", 4}};
    return all;
}

} // namespace

std::optional<std::string> read_list_fill(const Field& fill) {
    const Fields fields(fill, fill.is_map() ? fill.entries() : std::vector<Field>{});
    for (const auto& [kind, size] : sizes_of_listed()) {
        if (const std::optional<Field> list = fields.find(kind)) {
            std::string bytes;
            append_listed(*list, size, bytes);
            if (bytes.empty()) {
                list->fail("expected at least one number");
            }
            return bytes;
        }
    }
    return std::nullopt;
}

} // namespace durango::detail
