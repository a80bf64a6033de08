/// Converts between linear values and the bytes of sRGB, by tables.
#pragma once

#include <durango/core/bit_cast.hpp>

#include <array>
#include <cstdint>

namespace durango::detail {

/// The value of each code of a linear channel, such as the alpha of sRGB.
inline constexpr std::array<float, 256> unorm_bytes = [] {
    std::array<float, 256> values{};
    for (unsigned code = 0; code < values.size(); ++code) {
        values[code] = static_cast<float>(code) / 255;
    }
    return values;
}();

class Srgb {
public:
    /// Every value up to this one has the code 0.
    static constexpr float least = 0x1p-13F;

    static const Srgb& tables();

    float decode(std::uint8_t code) const { return values_[code]; }
    /// Gives the nearest code for a value from `least` to 1.
    std::uint32_t encode(float value) const {
        const auto bits = bit_cast<std::uint32_t>(value);
        return (steps_[(bits >> step_bits) - first_step] + bits % (1U << step_bits)) >> step_bits;
    }

private:
    // A step is the floats that differ only in their lowest bits. It is too short to hold more than two
    // codes.
    static constexpr unsigned step_bits = 16;
    static constexpr std::uint32_t first_step = bit_cast<std::uint32_t>(least) >> step_bits;
    static constexpr std::uint32_t last_step = bit_cast<std::uint32_t>(1.0F) >> step_bits;

    Srgb();

    std::array<float, 256> values_{};
    /// A step's first code, above a number that carries into it when a value of the next code is added.
    std::array<std::uint32_t, last_step - first_step + 1> steps_{};
};

} // namespace durango::detail
