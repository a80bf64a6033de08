#include <durango/surface/srgb.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {
namespace {

float linear_value_of(double code) {
    const double encoded = code / 255;
    return static_cast<float>(encoded <= 0.04045 ? encoded / 12.92
                                                 : std::pow((encoded + 0.055) / 1.055, 2.4));
}

} // namespace

const Srgb& Srgb::tables() {
    static const Srgb tables;
    return tables;
}

Srgb::Srgb() {
    for (unsigned code = 0; code < values_.size(); ++code) {
        values_[code] = linear_value_of(code);
    }
    const auto start_of_next = [](unsigned code) {
        return bit_cast<std::uint32_t>(linear_value_of(code + 0.5));
    };
    unsigned code = 0;
    for (std::uint32_t step = first_step; step <= last_step; ++step) {
        const std::uint32_t end = (step + 1) << step_bits;
        const std::uint32_t of_next_code = end - std::min(start_of_next(code), end);
        steps_[step - first_step] = (code << step_bits) + of_next_code;
        code += of_next_code != 0 ? 1 : 0;
    }
}

} // namespace durango::detail
