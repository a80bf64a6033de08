/// One primitive's part of a tile, from scan conversion until its render back end has finished with it.
#pragma once

#include <durango/geometry/batch.hpp>
#include <durango/render/interpolator.hpp>

namespace durango::detail {

struct Fragment {
    Tile tile;
    std::array<PixelMask, most_samples>
        scanned{};                  // the primitive's coverage, with the sample mask but before any test
    std::optional<unsigned> sample; // the only one that it covers, if each is shaded by itself
    std::shared_ptr<Batch> batch;
    std::size_t primitive = 0;             // in the batch
    std::array<std::uint8_t, 3> corners{}; // the lanes of its vertices there
    Interpolator interpolator;
    unsigned backend = 0;
    unsigned quads = 0; // before the depth test
    Time scanned_at;
    bool awaits_test = false;       // it is at the DB before shading
    unsigned unshaded = 0;          // quads in waves that have not ended
    std::uint64_t export_bytes = 0; // what it takes of its shader engine's export buffer
    bool has_lent_colors = false;   // its tile's belong to that buffer

    ActiveDraw& draw() const { return *batch->draw; }
};

} // namespace durango::detail
