/// How a colour target combines a pixel shader's colour (the source) with its own (the destination).
#pragma once

#include <cstdint>

namespace durango::detail {

/// The second source is the colour that the shader exports to target 1. It needs a draw with one target.
enum class BlendFactor : std::uint8_t {
    zero,
    one,
    source_color,
    inverse_source_color,
    source_alpha,
    inverse_source_alpha,
    destination_color,
    inverse_destination_color,
    destination_alpha,
    inverse_destination_alpha,
    source_alpha_saturate,
    constant,
    inverse_constant,
    second_source_color,
    inverse_second_source_color,
    second_source_alpha,
    inverse_second_source_alpha,
};

/// `min` and `max` ignore the factors.
enum class BlendOperation : std::uint8_t { add, subtract, reverse_subtract, min, max };

/// The default replaces the destination.
struct BlendEquation {
    BlendFactor source = BlendFactor::one;
    BlendFactor destination = BlendFactor::zero;
    BlendOperation operation = BlendOperation::add;
};

struct TargetBlend {
    BlendEquation color = {};
    BlendEquation alpha = {};
    unsigned write_mask = 0xF; ///< a bit for each of red, green, blue and alpha
};

} // namespace durango::detail
