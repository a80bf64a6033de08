/// CB, the colour block. It takes a quad a clock, or two if it blends more than 64 bits a pixel.
/// With metadata, a tile is either cleared and in no need of memory, or uses so many of its stored samples;
/// with more than one, a fragment mask says for each pixel which sample has which.
#pragma once

#include <durango/render/tile_unit.hpp>

namespace durango::detail {

class ColorUnit final : public TileUnit {
public:
    ColorUnit(sc_core::sc_object& owner, const Clock& clock, const Shape& shape, TargetEnd& input,
              const TileCache::Send& send)
        : TileUnit(owner, "cb", clock, shape, input, send) {}

private:
    const RenderTarget* target_of(const RenderState& state, unsigned index) const override {
        return index < state.colors.size() ? &state.colors[index] : nullptr;
    }
    void plan(TileWork& work) override;
    unsigned execute(TileWork& work) override;

    Counter quads_{statistics_, "quads", "", "Quads written, once for each target"};
    Counter fast_clears_{statistics_, "fast_cleared_tiles", "", "Tiles cleared in their metadata alone"};
    Counter uncompressed_{statistics_, "multisampled_tiles", "",
                          "Tiles written that need more than one stored sample"};
};

} // namespace durango::detail
