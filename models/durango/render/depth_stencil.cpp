#include <durango/render/depth_stencil.hpp>

#include <durango/render/depth_verdict.hpp>

namespace durango::detail {

StencilTile::StencilTile(TileWork& work, const Htile& metadata)
    : work_(work), layout_(*work.surface().stencil()) {
    for (unsigned sample = 0; sample < layout_.shape().planes; ++sample) {
        metadata.is_stencil_uniform ? values_[sample].fill(metadata.stencil_bits)
                                    : work.read(layout_, whole_tile, sample, values_[sample].data());
    }
}

PixelMask StencilTile::test(const RenderState::Stencil& stencil, unsigned sample, PixelMask covered,
                            PixelMask in_front) {
    const Tile& tile = *work_.tile;
    const unsigned orders = passing_orders(stencil.test);
    PixelMask passed = 0;
    for_each_lane(covered, [&](unsigned pixel) {
        const PixelMask bit = PixelMask{1} << pixel;
        const std::uint8_t reference = tile.has_own_stencils ? tile.stencils[pixel] : stencil.reference;
        std::uint8_t& value = values_[sample][pixel];
        const bool does_pass = passes(orders, reference & stencil.read_mask, value & stencil.read_mask);
        passed |= does_pass ? bit : 0;
        const auto update = !does_pass              ? stencil.on_fail
                            : (in_front & bit) != 0 ? stencil.on_pass
                                                    : stencil.on_depth_fail;
        if (update != RenderState::Stencil::Update::keep) {
            value = updated_stencil(stencil, update, value, reference);
            changed_[sample] |= bit;
        }
    });
    return passed;
}

bool StencilTile::write(Htile& metadata) {
    if (changed_ == SampleMasks{}) {
        return false;
    }
    std::uint8_t in_any = 0;
    std::uint8_t in_all = 0xFF;
    for (unsigned sample = 0; sample < layout_.shape().planes; ++sample) {
        for (const std::uint8_t value : values_[sample]) {
            in_any |= value;
            in_all &= value;
        }
    }
    const bool is_uniform = in_any == in_all && work_.metadata != nullptr && !work_.tile->has_own_stencils;
    for (unsigned sample = 0; !is_uniform && sample < layout_.shape().planes; ++sample) {
        work_.write(layout_, metadata.is_stencil_uniform ? whole_tile : changed_[sample], sample,
                    values_[sample].data());
    }
    metadata.is_stencil_uniform = is_uniform;
    metadata.stencil_bits = in_any;
    return is_uniform;
}

} // namespace durango::detail
