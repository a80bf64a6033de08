/// DB, the depth block. It tests one quad per clock, with up to four samples per pixel. A tile's metadata can
/// accept or reject the whole tile in one clock, by depth (Hi-Z) or by stencil. Depth and stencil are stored
/// and compressed apart.
///
/// How a tile is stored is known only once its samples have been tested, but its lines are fetched earlier.
/// So a work's `before` and `after` are metadata that bound the real one, and only `execute` writes that.
#pragma once

#include <durango/render/depth_verdict.hpp>
#include <durango/render/tile_unit.hpp>

namespace durango::detail {

class DepthUnit final : public TileUnit {
public:
    DepthUnit(sc_core::sc_object& owner, const Clock& clock, const Shape& shape, TargetEnd& input,
              const TileCache::Send& send)
        : TileUnit(owner, "db", clock, shape, input, send), plane_limit_(shape.depth_planes) {}

private:
    const RenderTarget* target_of(const RenderState& state, unsigned index) const override {
        return index == 0 && state.depth ? &*state.depth : nullptr;
    }
    void plan(TileWork& work) override;
    unsigned execute(TileWork& work) override;

    // These update the metadata, and return whether they worked on samples.
    bool clear(TileWork& work, Htile& metadata);
    bool draw(TileWork& work, Htile& metadata);
    void test_samples(TileWork& work, const DepthVerdict& verdict, Htile& metadata);
    void count_compressed(TileWork& work, unsigned planes);

    unsigned plane_limit_;
    Counter rejected_{statistics_, "hiz_rejected_tiles", "", "Tiles that Hi-Z rejected whole"};
    Counter stencil_rejected_{statistics_, "stencil_rejected_tiles", "",
                              "Other tiles that hierarchical stencil rejected whole"};
    Counter failed_{statistics_, "failed_quads", "",
                    "Other quads in which every sample failed the depth or stencil test"};
    Counter compressed_{statistics_, "compressed_tiles", "",
                        "Tiles whose depths were written as a clear or as planes"};
    Counter planes_{statistics_, "planes", "", "The plane equations that those tiles held"};
    Counter expanded_{statistics_, "expanded_tiles", "", "Tiles whose depths lost their compression"};
};

} // namespace durango::detail
