/// The tile protocol: the part of one primitive that lies in one 8x8 tile, sent to a render back end.
#pragma once

#include <durango/links/draw.hpp>

namespace durango {

/// One bit for each pixel of a tile. Four bits in a row are a quad: top left, top right, then the two below.
using PixelMask = std::uint64_t;

constexpr PixelMask whole_tile = ~PixelMask{0};
constexpr unsigned pixels_per_quad = 4;

constexpr unsigned x_in_tile(unsigned pixel) {
    return (pixel & 1) | (pixel >> 1 & 2) | (pixel >> 2 & 4);
}
constexpr unsigned y_in_tile(unsigned pixel) {
    return x_in_tile(pixel >> 1);
}

/// The first pixel of each quad that has any pixel set.
constexpr PixelMask quads_of(PixelMask pixels) {
    return (pixels | pixels >> 1 | pixels >> 2 | pixels >> 3) & 0x1111111111111111;
}

/// Direct3D's standard position of a sample in its pixel, as x and y in sixteenths.
constexpr std::array<int, 2> sample_position(unsigned sample, unsigned samples) {
    constexpr std::array<std::array<int, 2>, 15> positions{{{8, 8},
                                                            {12, 12},
                                                            {4, 4},
                                                            {6, 2},
                                                            {14, 6},
                                                            {2, 10},
                                                            {10, 14},
                                                            {9, 5},
                                                            {7, 11},
                                                            {13, 9},
                                                            {5, 3},
                                                            {3, 13},
                                                            {1, 7},
                                                            {11, 15},
                                                            {15, 1}}};
    return positions[samples - 1 + sample];
}

/// A value that varies linearly over the screen.
struct Gradient {
    float origin = 0;
    float per_x = 0;
    float per_y = 0;

    float at(float x, float y) const { return origin + per_x * x + per_y * y; }
};

struct Tile {
    const RenderState* state = nullptr;
    unsigned x = 0; ///< of its top left pixel
    unsigned y = 0;
    unsigned samples = 1;
    std::array<PixelMask, most_samples> coverage{}; ///< for each sample; the depth test clears bits
    Gradient depth;                                 ///< from the tile's corner
    bool has_own_depths = false;                    ///< whether the shader exported depths
    std::array<float, pixels_per_tile> depths{};
    unsigned exported = 0; ///< a bit for each target that has `colors`
    /// For a target of integers, each float holds the bits of one.
    std::vector<std::array<Color, pixels_per_tile>> colors;
    bool is_front = true;
    /// The DB only clears the coverage that fails, and writes nothing. The tile comes again once it is
    /// shaded.
    bool only_tests = false;
    bool is_one_sample = false; ///< it was shaded for one sample; the others have tiles of their own
    std::array<float, 2> depth_limits{0, 1}; ///< depths are clamped to them before the test
    bool has_own_stencils = false;           ///< whether the shader exported stencil references
    std::array<std::uint8_t, pixels_per_tile> stencils{};

    PixelMask touched() const {
        PixelMask any = 0;
        for (unsigned sample = 0; sample < samples; ++sample) {
            any |= coverage[sample];
        }
        return any;
    }

    PixelMask filled() const {
        PixelMask all = whole_tile;
        for (unsigned sample = 0; sample < samples; ++sample) {
            all &= coverage[sample];
        }
        return all;
    }

    /// Allocates a target's colours, initialised to the draw's colour.
    std::array<Color, pixels_per_tile>& export_to(unsigned target) {
        colors.resize(std::max<std::size_t>(colors.size(), target + 1));
        if ((exported >> target & 1) == 0) {
            colors[target].fill(state->color);
        }
        exported |= 1U << target;
        return colors[target];
    }

    const Color& color_of(unsigned target, unsigned pixel) const {
        return (exported >> target & 1) != 0 ? colors[target][pixel] : state->color;
    }
};

struct TileMessage : Extension<TileMessage> {
    Tile* tile = nullptr;
};

/// The base protocol's phases and rules, with a `TileMessage` on every payload in place of data.
/// Responses come in order.
struct TileProtocol : tlm::tlm_base_protocol_types {
    static bool is_well_formed(const tlm::tlm_generic_payload& payload) {
        return payload.get_extension<TileMessage>() != nullptr;
    }
};

using TileInitiatorPort = BasicInitiatorPort<TileProtocol>;
using TileTargetPort = BasicTargetPort<TileProtocol>;

} // namespace durango
