/// The VGPRs that a pixel wave can start with, numbered as the bits of SPI_PS_INPUT_ADDR. A wave gets those
/// whose bits are set, in this order.
#pragma once

namespace durango::detail::pixel_register {

enum Input : unsigned {
    perspective_weights = 0, ///< one input for each `Place`
    weights_over_w = 3,      ///< at the centre, and then 1 / w
    linear_weights = 4,      ///< one input for each `Place`
    line_stipple = 7,
    position_x = 8, ///< y, z and w follow
    front_face = 12,
    ancillary, ///< bits 8 to 11 have the sample's number
    coverage,
    whole_position, ///< x and y, in 16 bits each
    input_count,
};

enum Place : unsigned { at_sample, at_centre, at_centroid };

constexpr unsigned registers_of(unsigned input) {
    return input == weights_over_w ? 3 : input < line_stipple ? 2 : 1;
}

} // namespace durango::detail::pixel_register
