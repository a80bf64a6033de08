#include <durango/render/depth_verdict.hpp>

#include <durango/render/depth_tile.hpp>

namespace durango::detail {
namespace {

using Update = RenderState::Stencil::Update;

constexpr unsigned order_less = 0b001;
constexpr unsigned order_equal = 0b010;
constexpr unsigned order_greater = 0b100;
constexpr unsigned any_order = 0b111;

DepthVerdict::Outcomes outcomes_of(Comparison test, unsigned possible_orders) {
    return {(passing_orders(test) & possible_orders) != 0, (~passing_orders(test) & possible_orders) != 0};
}

/// How the reference can compare with a sample that has no bits but the tile's.
unsigned stencil_orders(const RenderState::Stencil& stencil, const Htile& stored) {
    const unsigned reference = stencil.reference & stencil.read_mask;
    const unsigned highest = stored.stencil_bits & stencil.read_mask;
    const unsigned lowest = stored.is_stencil_uniform ? highest : 0;
    return (reference < highest ? order_less : 0) | (reference > lowest ? order_greater : 0) |
           (reference >= lowest && (reference & ~highest) == 0 ? order_equal : 0);
}

} // namespace

std::uint8_t updated_stencil(const RenderState::Stencil& stencil, Update update, std::uint8_t stored,
                             std::uint8_t reference) {
    const std::array<int, 8> results{
        stored,  reference,  0,         std::min(stored + 1, 255), std::max(stored - 1, 0),
        ~stored, stored + 1, stored - 1};
    return static_cast<std::uint8_t>((results[static_cast<unsigned>(update)] & stencil.write_mask) |
                                     (stored & ~stencil.write_mask));
}

DepthVerdict::DepthVerdict(const TileWork& work, const Htile& stored)
    : depth_orders_(passing_orders(work.tile->state->depth_test)) {
    const Tile& tile = *work.tile;
    const RenderState& state = *tile.state;
    judge_depth(work, stored);
    if (const auto& face = !tile.is_front && state.back_stencil ? state.back_stencil : state.stencil) {
        stencil = &*face;
        judge_stencil(work, stored);
    }
    writes_depth = state.writes_depth && !tile.only_tests && depth_test.may_pass && stencil_test.may_pass;
    replaces_depth =
        writes_depth && !depth_test.may_fail && !stencil_test.may_fail && tile.filled() == whole_tile;
    reads_depth = (stencil_test.may_pass && depth_test.is_open()) || (writes_depth && !replaces_depth);
}

void DepthVerdict::judge_depth(const TileWork& work, const Htile& stored) {
    const Tile& tile = *work.tile;
    const Gradient& plane = tile.depth;
    const auto edge = static_cast<float>(tile_edge);
    const float lowest = plane.at(plane.per_x < 0 ? edge : 0, plane.per_y < 0 ? edge : 0);
    const float highest = plane.at(plane.per_x < 0 ? 0 : edge, plane.per_y < 0 ? 0 : edge);
    const bool has_plane = !tile.has_own_depths && std::isfinite(lowest) && std::isfinite(highest);
    const DepthQuantiser limited(work.surface().format(), tile.depth_limits);
    const float nearest = limited.clamped(has_plane ? lowest : 0);
    const float farthest = limited.clamped(has_plane ? highest : 1);
    incoming.set_range(nearest, farthest);
    // A stored plane is clamped only to the range from 0 to 1.
    is_planar = has_plane && work.metadata != nullptr && !tile.has_own_stencils &&
                nearest == std::clamp(lowest, 0.0F, 1.0F) && farthest == std::clamp(highest, 0.0F, 1.0F);
    depth_test = outcomes_of(tile.state->depth_test, incoming.farthest < stored.nearest   ? order_less
                                                     : incoming.nearest > stored.farthest ? order_greater
                                                                                          : any_order);
}

void DepthVerdict::judge_stencil(const TileWork& work, const Htile& stored) {
    const Tile& tile = *work.tile;
    stencil_test =
        outcomes_of(stencil->test, tile.has_own_stencils ? any_order : stencil_orders(*stencil, stored));
    std::optional<Update> first;
    bool has_one_update = true;
    for (const auto& [may_happen, update] :
         {std::pair{stencil_test.may_fail, stencil->on_fail},
          std::pair{stencil_test.may_pass && depth_test.may_fail, stencil->on_depth_fail},
          std::pair{stencil_test.may_pass && depth_test.may_pass, stencil->on_pass}}) {
        if (!may_happen) {
            continue;
        }
        has_one_update = has_one_update && first.value_or(update) == update;
        first = update;
        writes_stencil = writes_stencil || update != Update::keep;
        stencil_bits_set_ |= update == Update::keep || update == Update::zero      ? std::uint8_t{0}
                             : update == Update::replace && !tile.has_own_stencils ? stencil->reference
                                                                                   : stencil->write_mask;
    }
    writes_stencil = writes_stencil && stencil->write_mask != 0 && !tile.only_tests;
    const bool ignores_stored =
        stencil->write_mask == 0xFF && (first == Update::replace || first == Update::zero);
    if (writes_stencil && has_one_update && (stored.is_stencil_uniform || ignores_stored) &&
        work.metadata != nullptr && !tile.has_own_stencils && tile.filled() == whole_tile) {
        uniform_stencil = updated_stencil(*stencil, *first, stored.stencil_bits, stencil->reference);
    }
    reads_stencil = (stencil_test.is_open() && depth_test.may_pass) || (writes_stencil && !uniform_stencil);
}

Htile DepthVerdict::bound_after(const Htile& stored, unsigned most_planes) const {
    Htile after = stored;
    if (writes_depth) {
        const unsigned planes = replaces_depth ? 1 : std::max(stored.planes, 1U) + 1;
        after.planes = is_planar && planes <= most_planes ? planes : Htile::expanded;
        after.nearest = replaces_depth                      ? incoming.nearest
                        : (depth_orders_ & order_less) != 0 ? std::min(incoming.nearest, stored.nearest)
                                                            : stored.nearest;
        after.farthest = replaces_depth                         ? incoming.farthest
                         : (depth_orders_ & order_greater) != 0 ? std::max(incoming.farthest, stored.farthest)
                                                                : stored.farthest;
    }
    if (writes_stencil) {
        after.is_stencil_uniform = uniform_stencil.has_value();
        after.stencil_bits = uniform_stencil.value_or(stored.stencil_bits | stencil_bits_set_);
    }
    return after;
}

} // namespace durango::detail
