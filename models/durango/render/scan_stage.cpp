#include <durango/render/scan_stage.hpp>

#include <utility>

namespace durango::detail {

ScanStage::ScanStage(const Rasteriser::Config& config, Statistics& statistics, VertexStage& vertices)
    : config_(config), clock_(config.clock), vertices_(vertices), scan_lanes_(config.engines),
      primitives_(statistics, "primitives", "", "Triangles, lines and points drawn"),
      culled_(statistics, "culled_primitives", "",
              "Those that face the wrong way, have no area, or lie wholly outside a clip plane"),
      clipped_(statistics, "clipped_primitives", "", "Those that a clip plane crosses"),
      pixels_(statistics, "pixels", "", "Pixels that they cover"),
      quads_(statistics, "quads", "", "Quads of 2x2 pixels that they touch"),
      quad_efficiency_(statistics, "quad_efficiency", "", "The share of those quads' pixels that are covered",
                       [this](const Sample& sample) {
                           return sample.sum(pixels_) / sample.sum(quads_) / pixels_per_quad;
                       }),
      fill_rate_(statistics, "gpixel_per_s", "Gpixel/s", "Covered pixels over the elapsed time",
                 [this](const Sample& sample) { return sample.sum(pixels_) / sample.seconds() / 1e9; }),
      setup_busy_(statistics, "setup", Cause::Role::busy, "The rasteriser sets up primitives"),
      scan_busy_(statistics, "scan", Cause::Role::busy,
                 "The rasteriser finds the quads that a primitive touches") {}

const ActiveDraw* ScanStage::current_draw(Time now) {
    if (std::exchange(is_batch_done_, false)) {
        vertices_.release(*batch_);
        std::exchange(batch_, nullptr)->draw->finish_one(std::max(now, setup_lane_.free_at()));
    }
    if (!batch_ && (batch_ = vertices_.take())) {
        setup_.emplace(*batch_->draw);
        next_primitive_ = 0;
        tile_.samples = batch_->draw->call.state.surface().description().samples;
    }
    return batch_ ? batch_->draw.get() : nullptr;
}

bool ScanStage::next_fragment(Fragment& fragment, Time now) {
    while (samples_left_ == 0) {
        if (part_ && part_->next_tile(tile_)) {
            scan_tile(now);
        } else if (!next_part(now)) {
            is_batch_done_ = true;
            return false;
        }
    }
    const RenderState& state = batch_->draw->call.state;
    fragment.sample =
        state.per_sample && tile_.samples > 1 ? std::optional(lowest_bit(samples_left_)) : std::nullopt;
    const unsigned samples = fragment.sample ? 1U << *fragment.sample : samples_left_;
    samples_left_ &= ~samples;

    Tile& tile = fragment.tile;
    tile.state = &state;
    tile.x = tile_.x;
    tile.y = tile_.y;
    tile.samples = tile_.samples;
    tile.coverage = {};
    for_each_lane(samples, [&](unsigned sample) { tile.coverage[sample] = tile_.coverage[sample]; });
    tile.depth = interpolator_.depth_over(tile);
    tile.depth_limits = setup_->depth_limits();
    tile.is_front = parts_[next_part_ - 1].is_front;
    tile.is_one_sample = fragment.sample.has_value();
    tile.has_own_depths = tile.has_own_stencils = false;
    tile.exported = 0;
    fragment.scanned = tile_.coverage;
    fragment.batch = batch_;
    fragment.primitive = next_primitive_ - 1;
    fragment.corners = corners_;
    fragment.interpolator = interpolator_;
    fragment.backend = pipe_of(tile.x, tile.y, config_.backends);
    fragment.quads = count_lanes(quads_of(tile.touched()));
    fragment.scanned_at = scanned_at_;
    ++batch_->users;
    ++batch_->draw->unfinished;
    return true;
}

/// A primitive that clipping has cut into several parts takes a clock for each.
bool ScanStage::next_part(Time now) {
    const ActiveDraw& draw = *batch_->draw;
    part_.reset();
    while (next_part_ == parts_.size()) {
        if (next_primitive_ == batch_->primitives()) {
            return false;
        }
        const bool was_clipped = setup_->set_up(*batch_, next_primitive_++, parts_);
        next_part_ = 0;
        const FineTime span = clock_.period() * std::max<std::size_t>(parts_.size(), 1) / config_.engines;
        const Time start = setup_lane_.occupy(now, span);
        setup_busy_.add(draw.who, start, setup_lane_.free_at());
        primitives_.add(draw.who, draw.call.state.operation == RenderState::Operation::draw ? 1 : 0);
        culled_.add(draw.who, parts_.empty() ? 1 : 0);
        clipped_.add(draw.who, was_clipped ? 1 : 0);
    }
    std::copy_n(batch_->corners_of(next_primitive_ - 1), batch_->primitive_size, corners_.begin());
    part_.emplace(parts_[next_part_], setup_->bounds());
    interpolator_ = Interpolator(parts_[next_part_++]);
    return true;
}

void ScanStage::scan_tile(Time now) {
    const ActiveDraw& draw = *batch_->draw;
    for (unsigned sample = 0; sample < tile_.samples; ++sample) {
        tile_.coverage[sample] &= (draw.call.state.sample_mask >> sample & 1) != 0 ? whole_tile : 0;
        samples_left_ |= tile_.coverage[sample] != 0 ? 1U << sample : 0;
    }
    scanned_at_ = std::max(now, setup_lane_.free_at());
    if (draw.call.state.operation != RenderState::Operation::draw) {
        return;
    }
    pixels_.add(draw.who, count_lanes(tile_.touched()));
    quads_.add(draw.who, count_lanes(quads_of(tile_.touched())));
}

Time ScanStage::scan_quads(const Fragment& fragment, Time time) {
    constexpr unsigned quads_per_clock = 4;
    if (fragment.tile.state->operation != RenderState::Operation::draw || fragment.tile.touched() == 0) {
        return time;
    }
    const FineTime span = clock_.period() * divide_up(fragment.quads, quads_per_clock);
    const Time start = mean_scan_.occupy(time, span / config_.engines);
    scan_busy_.add(fragment.draw().who, start, mean_scan_.free_at());
    Lane& lane = scan_lanes_[engine_of(fragment.backend, config_)];
    lane.occupy(time, span);
    return lane.free_at();
}

} // namespace durango::detail
