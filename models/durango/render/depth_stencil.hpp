/// The stencil values of one tile, and the stencil test. A tile whose samples are all equal is stored in its
/// metadata alone.
#pragma once

#include <durango/render/depth_tile.hpp>

namespace durango::detail {

class StencilTile {
public:
    StencilTile(TileWork& work, const Htile& metadata);

    /// Tests and updates one sample of the `covered` pixels, of which those `in_front` pass the depth test.
    /// Returns those that pass the stencil test.
    PixelMask test(const RenderState::Stencil& stencil, unsigned sample, PixelMask covered,
                   PixelMask in_front);
    /// Stores what the tests have changed, and sets the stencil's part of the metadata. Returns whether only
    /// the metadata holds the change.
    bool write(Htile& metadata);

private:
    TileWork& work_;
    const Layout& layout_;
    std::array<std::array<std::uint8_t, pixels_per_tile>, most_samples> values_;
    SampleMasks changed_{};
};

} // namespace durango::detail
