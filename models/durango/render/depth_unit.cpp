#include <durango/render/depth_unit.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/links/lane_words.hpp>
#include <durango/render/depth_stencil.hpp>

#include <utility>

namespace durango::detail {
namespace {

bool has_stencil(const TileWork& work) {
    return work.surface().stencil().has_value();
}

void need_stencil(TileWork& work, ByteMask wanted, ByteMask supplied) {
    for (unsigned sample = 0; sample < work.surface().description().samples; ++sample) {
        work.need(*work.surface().stencil(), whole_tile, sample, wanted, supplied);
    }
}

void fill_samples(TileWork& work, const Layout& layout, std::uint32_t value) {
    for (unsigned sample = 0; sample < layout.shape().planes; ++sample) {
        work.fill(layout, sample, &value);
    }
}

Htile after_clear(const TileWork& work, Htile tile) {
    const float depth = DepthQuantiser(work.surface().format()).clamped(work.target->cleared_to[0]);
    tile.planes = Htile::cleared;
    tile.set_range(depth, depth);
    if (const std::optional<RenderState::Stencil>& stencil = work.tile->state->stencil) {
        tile.is_stencil_uniform = true;
        tile.stencil_bits = stencil->reference;
    }
    return tile;
}

/// The metadata forgets its ranges too, since others may now write the samples.
bool decompress(TileWork& work, Htile& metadata) {
    const Htile stored = std::exchange(metadata, {});
    if (stored.planes != Htile::expanded) {
        DepthTile(work, stored.planes).write({}, nullptr, 0);
    }
    if (stored.is_stencil_uniform) {
        fill_samples(work, *work.surface().stencil(), stored.stencil_bits);
    }
    return stored.planes != Htile::expanded || stored.is_stencil_uniform;
}

/// A depth target may have fewer samples than there are of coverage. Each then stands for several.
PixelMask coverage_of(const Tile& tile, unsigned sample, unsigned samples) {
    PixelMask covered = 0;
    for (unsigned other = sample; other < tile.samples; other += samples) {
        covered |= tile.coverage[other];
    }
    return covered;
}

Depths incoming_depths(const TileWork& work, unsigned sample) {
    const Tile& tile = *work.tile;
    const DepthQuantiser quantise(work.surface().format(), tile.depth_limits);
    return tile.has_own_depths
               ? quantise(tile.depths)
               : quantise(evaluate_plane(tile.depth, sample, work.surface().description().samples));
}

DURANGO_CLONED_FOR("avx2")
PixelMask passing_pixels(Comparison test, const Depths& incoming, const Depths& stored) {
    const auto outcome = [=](std::uint32_t a, std::uint32_t b) {
        return passes(passing_orders(test), a, b) ? ~0U : 0;
    };
    const std::uint32_t if_less = outcome(0, 1);
    const std::uint32_t if_equal = outcome(0, 0);
    const std::uint32_t if_greater = outcome(1, 0);
    LaneWords flags;
    for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
        flags[pixel] = incoming[pixel] < stored[pixel]    ? if_less
                       : incoming[pixel] == stored[pixel] ? if_equal
                                                          : if_greater;
    }
    return pack_mask(flags);
}

/// Tests one sample of every pixel, and sets the depths that pass. `depths` and `stencils` are null if the
/// verdict has no need of them. Returns the pixels that pass both tests.
PixelMask test_sample(const TileWork& work, const DepthVerdict& verdict, unsigned sample, DepthTile* depths,
                      StencilTile* stencils) {
    const PixelMask covered = coverage_of(*work.tile, sample, work.surface().description().samples);
    const Depths incoming = depths != nullptr ? incoming_depths(work, sample) : Depths{};
    PixelMask passed = verdict.depth_test.may_fail ? 0 : covered;
    if (depths != nullptr && verdict.depth_test.is_open()) {
        passed |= covered & passing_pixels(work.tile->state->depth_test, incoming, depths->depths(sample));
    }
    passed &= stencils != nullptr             ? stencils->test(*verdict.stencil, sample, covered, passed)
              : verdict.stencil_test.may_fail ? 0
                                              : whole_tile;
    if (depths != nullptr && verdict.writes_depth) {
        depths->set_depths(sample, passed, incoming);
    }
    return passed;
}

} // namespace

void DepthUnit::plan(TileWork& work) {
    const RenderState& state = *work.tile->state;
    const TileWork* const pending = pending_before(work);
    work.before = pending != nullptr ? pending->after : work.metadata_value();
    if (work.direct != nullptr) {
        return; // nothing is fetched, and no work comes between the plan and its execution
    }
    const Htile before = Htile::from(work.before, has_stencil(work));
    Htile after;
    if (state.operation == RenderState::Operation::draw) {
        const DepthVerdict verdict(work, before);
        after = verdict.bound_after(before, DepthTile::most_planes(work.surface(), plane_limit_));
        DepthTile::need(work, verdict.reads_depth ? before.planes : Htile::cleared,
                        verdict.writes_depth ? after.planes : Htile::cleared);
        if (verdict.reads_stencil && !(before.is_stencil_uniform && after.is_stencil_uniform)) {
            before.is_stencil_uniform ? need_stencil(work, 0, whole_line) : need_stencil(work, whole_line, 0);
        }
    } else if (state.operation == RenderState::Operation::clear) {
        after = after_clear(work, before);
        DepthTile::need(work, Htile::cleared, work.metadata == nullptr ? Htile::expanded : Htile::cleared);
        if (state.stencil && work.metadata == nullptr) {
            need_stencil(work, 0, whole_line);
        }
    } else {
        // Pending work may leave a tile more compressed than its bound says.
        if (before.planes != Htile::expanded || pending != nullptr) {
            DepthTile::need(work, before.planes, Htile::expanded);
        }
        if (before.is_stencil_uniform || (has_stencil(work) && pending != nullptr)) {
            need_stencil(work, 0, before.is_stencil_uniform ? whole_line : 0);
        }
    }
    work.after = after.word(has_stencil(work));
}

unsigned DepthUnit::execute(TileWork& work) {
    const Tile& tile = *work.tile;
    const RenderState::Operation operation = tile.state->operation;
    const unsigned samples = tile.is_one_sample ? 1 : work.surface().description().samples;
    const unsigned clocks =
        count_lanes(quads_of(tile.touched())) * static_cast<unsigned>(divide_up(samples, 4));
    Htile metadata = Htile::from(work.metadata_value(), has_stencil(work));
    const bool was_compressed = metadata.planes != Htile::expanded;
    const bool has_used_samples = operation == RenderState::Operation::draw    ? draw(work, metadata)
                                  : operation == RenderState::Operation::clear ? clear(work, metadata)
                                                                               : decompress(work, metadata);
    expanded_.add(work.who, was_compressed && metadata.planes == Htile::expanded ? 1 : 0);
    if (!tile.only_tests) {
        work.set_metadata(metadata.word(has_stencil(work)));
    }
    return has_used_samples ? clocks : 1;
}

void DepthUnit::count_compressed(TileWork& work, unsigned planes) {
    compressed_.add(work.who);
    planes_.add(work.who, planes);
    work.note_compressed_write(work.surface().level());
}

bool DepthUnit::clear(TileWork& work, Htile& metadata) {
    const Surface& surface = work.surface();
    const std::optional<RenderState::Stencil>& stencil = work.tile->state->stencil;
    if (work.metadata == nullptr) {
        fill_samples(work, surface.level(), DepthQuantiser(surface.format())(work.target->cleared_to[0]));
        if (stencil) {
            fill_samples(work, *surface.stencil(), stencil->reference);
        }
        return true;
    }
    metadata = after_clear(work, metadata);
    count_compressed(work, Htile::cleared);
    if (stencil) {
        work.note_compressed_write(*surface.stencil());
    }
    return false;
}

bool DepthUnit::draw(TileWork& work, Htile& metadata) {
    Tile& tile = *work.tile;
    const DepthVerdict verdict(work, Htile::from(work.before, has_stencil(work)));
    const bool writes_plane = verdict.replaces_depth && verdict.is_planar;
    const bool uses_samples =
        verdict.reads_depth || verdict.reads_stencil || (verdict.writes_depth && !writes_plane);
    const unsigned quads = count_lanes(quads_of(tile.touched()));
    if (uses_samples) {
        test_samples(work, verdict, metadata);
    }
    if (writes_plane) {
        metadata.planes = 1;
        metadata.nearest = verdict.incoming.nearest;
        metadata.farthest = verdict.incoming.farthest;
        count_compressed(work, 1);
        DepthTile::write_plane(work, tile.depth);
    }
    if (verdict.uniform_stencil) {
        metadata.is_stencil_uniform = true;
        metadata.stencil_bits = *verdict.uniform_stencil;
        work.note_compressed_write(*work.surface().stencil());
    }
    if (!verdict.depth_test.may_pass || !verdict.stencil_test.may_pass) {
        (verdict.depth_test.may_pass ? stencil_rejected_ : rejected_).add(work.who);
        tile.coverage = {};
    } else {
        failed_.add(work.who, quads - count_lanes(quads_of(tile.touched())));
    }
    return uses_samples;
}

void DepthUnit::test_samples(TileWork& work, const DepthVerdict& verdict, Htile& metadata) {
    Tile& tile = *work.tile;
    const unsigned samples = work.surface().description().samples;
    std::optional<DepthTile> depths;
    if (verdict.reads_depth || (verdict.writes_depth && !verdict.is_planar)) {
        depths.emplace(work, verdict.reads_depth ? std::optional(metadata.planes) : std::nullopt);
    }
    std::optional<StencilTile> stencils;
    if (verdict.reads_stencil) {
        stencils.emplace(work, metadata);
    }
    SampleMasks passed{};
    for (unsigned sample = 0; sample < samples; ++sample) {
        passed[sample] =
            test_sample(work, verdict, sample, depths ? &*depths : nullptr, stencils ? &*stencils : nullptr);
    }
    for (unsigned sample = 0; sample < tile.samples; ++sample) {
        tile.coverage[sample] &= passed[sample % samples];
    }
    if (stencils && verdict.writes_stencil && !verdict.uniform_stencil && stencils->write(metadata)) {
        work.note_compressed_write(*work.surface().stencil());
    }
    if (!depths) {
        return;
    }
    const bool changes = verdict.writes_depth && tile.touched() != 0;
    if (changes) {
        depths->write(passed, verdict.is_planar ? &tile.depth : nullptr,
                      DepthTile::most_planes(work.surface(), plane_limit_));
    }
    depths->describe(metadata);
    if (changes && metadata.planes != Htile::expanded) {
        count_compressed(work, metadata.planes);
    }
}

} // namespace durango::detail
