#include <durango/render/raster_stages.hpp>

#include <durango/render/tile_unit.hpp>

#include <utility>

namespace durango::detail {
namespace {

Fragment& fragment_of(Transaction* message) {
    Fragment& fragment = *static_cast<Fragment*>(message->hop().context);
    message->release();
    return fragment;
}

void apply_alpha_to_mask(Tile& tile) {
    for_each_lane(tile.touched(), [&](unsigned pixel) {
        const float kept = tile.color_of(0, pixel)[3] * static_cast<float>(tile.samples);
        for (unsigned sample = 0; sample < tile.samples; ++sample) {
            tile.coverage[sample] &=
                kept > static_cast<float>(sample) + 0.5F ? whole_tile : ~(PixelMask{1} << pixel);
        }
    });
}

} // namespace

void use_untimed_backends(Rasteriser& rasteriser, UntimedBackends backends) {
    rasteriser.stages().use(std::move(backends));
}

RasterStages::RasterStages(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics)
    : block_(block), config_(config), backends_(config.backends), early_tests_(config.engines),
      too_many_quads_(statistics, "quads_in_flight", Cause::Role::window,
                      "The rasteriser has all the quads in flight that it can track"),
      alarm_(block, [this] { advance(); }),
      tested_(block, [this](Transaction* message, Time time) { on_tested(fragment_of(message), time); }),
      written_(block, [this](Transaction* message, Time time) { retire(fragment_of(message), time); }),
      vertices_(block, config, statistics, [this] { alarm_.set(Time{}); }),
      scan_(config, statistics, vertices_),
      pixels_(block, statistics, config.engines, config.export_buffer, block.pixel_waves,
              {[this](Batch& batch, unsigned quads) { vertices_.release(batch, quads); },
               [this] { alarm_.set(Time{}); }}) {
    for (unsigned backend = 0; backend < config.backends; ++backend) {
        block.to_depth[backend].on_response(
            [this](Transaction& message, Time time) { tested_.push(&message, time); });
        block.to_color[backend].on_response(
            [this](Transaction& message, Time time) { written_.push(&message, time); });
    }
}

/// There is no latency to hide, so it keeps only as many quads in flight as stay in the host's cache.
void RasterStages::use(UntimedBackends backends) {
    constexpr unsigned quads_in_flight = 512;
    config_.quads_in_flight = std::min(config_.quads_in_flight, quads_in_flight);
    untimed_.emplace(std::move(backends));
}

void RasterStages::advance() {
    const Time now = alarm_.now();
    scan(now);
    for (unsigned backend = 0; backend < config_.backends; ++backend) {
        output(backend, now);
        // Launch a partly filled wave if it holds a back end's oldest fragment, and no depth test in flight
        // could add quads to it.
        const unsigned engine = engine_of(backend, config_);
        if (early_tests_[engine] == 0 && !backends_[backend].shading.empty()) {
            pixels_.launch_wave_of(engine, *backends_[backend].shading.front());
        }
    }
}

void RasterStages::scan(Time now) {
    while (quads_in_flight_ < config_.quads_in_flight) {
        if (now < scans_from_) {
            alarm_.set(scans_from_);
            return;
        }
        stall_.set(nullptr, {}, now);
        const ActiveDraw* draw = scan_.current_draw(now);
        if (draw == nullptr || !order_.may_start(*draw)) {
            return;
        }
        Fragment& fragment = fragments_.take();
        if (!scan_.next_fragment(fragment, now)) {
            fragments_.give(fragment);
            scans_from_ = untimed_ ? Clock(config_.clock).after(now, Cycles{1}) : now;
        } else if (untimed_) {
            fragment.scanned_at = now;
            const unsigned backend = fragment.backend;
            start_fragment(fragment);
            output(backend,
                   now); // without a shader it is done, so the next one reuses its place in the host's cache
        } else {
            start_fragment(fragment);
        }
    }
}

void RasterStages::start_fragment(Fragment& fragment) {
    quads_in_flight_ += fragment.quads;
    if (quads_in_flight_ >= config_.quads_in_flight) {
        stall_.set(&too_many_quads_, fragment.draw().who, alarm_.now());
    }
    order_.start(fragment.draw());
    backends_[fragment.backend].testing.push(&fragment);
    fragment.awaits_test = TestOrder::tests_early(fragment.draw());
    fragment.tile.only_tests = fragment.awaits_test && TestOrder::tests_late(fragment.draw());
    if (fragment.awaits_test) {
        ++early_tests_[engine_of(fragment.backend, config_)];
        test_depth(fragment, fragment.scanned_at);
    } else {
        shade_tested(fragment.backend, fragment.scanned_at);
    }
}

void RasterStages::send(TileInitiatorPort& port, Fragment& fragment, Time time) {
    Transaction& message = tile_messages_.make_message(fragment.draw().who);
    message.extension<TileMessage>().tile = &fragment.tile;
    message.hop().context = &fragment;
    port.send(message, time);
}

void RasterStages::test_depth(Fragment& fragment, Time time) {
    if (untimed_) {
        TileUnit& unit = untimed_->backends[fragment.backend]->depth_unit();
        unit.perform_untimed(fragment.tile, fragment.draw().who, untimed_->lines);
        on_tested(fragment, time);
    } else {
        send(block_.to_depth[fragment.backend], fragment, time);
    }
}

void RasterStages::on_tested(Fragment& fragment, Time time) {
    if (!std::exchange(fragment.awaits_test, false)) {
        if (--backends_[fragment.backend].late_tests == 0) {
            alarm_.set(time);
        }
        write_color(fragment, time);
        return;
    }
    fragment.tile.only_tests = false;
    --early_tests_[engine_of(fragment.backend, config_)];
    shade_tested(fragment.backend, time);
    alarm_.set(time);
}

void RasterStages::shade_tested(unsigned backend, Time time) {
    Ring<Fragment*>& testing = backends_[backend].testing;
    while (!testing.empty() && !testing.front()->awaits_test) {
        Fragment& fragment = *testing.pop();
        backends_[backend].shading.push(&fragment);
        if (!untimed_) {
            fragment.scanned_at = scan_.scan_quads(fragment, std::max(time, fragment.scanned_at));
        }
        pixels_.shade(engine_of(backend, config_), fragment, fragment.scanned_at);
        vertices_.release(*fragment.batch);
    }
}

void RasterStages::output(unsigned backend, Time now) {
    Ring<Fragment*>& queue = backends_[backend].shading;
    while (!queue.empty() && queue.front()->unshaded == 0) {
        if (queue.front()->scanned_at > now) {
            alarm_.set(queue.front()->scanned_at);
            return;
        }
        const bool tests_late = TestOrder::tests_late(queue.front()->draw());
        if (!tests_late && backends_[backend].late_tests != 0) {
            return; // it would reach the CB ahead of an earlier draw's fragments
        }
        Fragment& fragment = *queue.pop();
        if (fragment.tile.state->alpha_to_mask) {
            apply_alpha_to_mask(fragment.tile);
        }
        if (tests_late) {
            order_.end_late_test();
            alarm_.set(now); // a later draw may be waiting for this
        }
        if (tests_late && fragment.tile.touched() != 0) {
            ++backends_[backend].late_tests;
            test_depth(fragment, now);
        } else {
            write_color(fragment, now);
        }
    }
}

void RasterStages::write_color(Fragment& fragment, Time now) {
    if (fragment.tile.state->colors.empty() || fragment.tile.touched() == 0) {
        retire(fragment, now);
    } else if (untimed_) {
        TileUnit& unit = untimed_->backends[fragment.backend]->color_unit();
        unit.perform_untimed(fragment.tile, fragment.draw().who, untimed_->lines);
        retire(fragment, now);
    } else {
        send(block_.to_color[fragment.backend], fragment, now);
    }
}

void RasterStages::retire(Fragment& fragment, Time now) {
    quads_in_flight_ -= fragment.quads;
    pixels_.free_exports(engine_of(fragment.backend, config_), fragment, now);
    fragments_.give(fragment);
    std::exchange(fragment.batch, nullptr)->draw->finish_one(now);
    alarm_.set(now);
}

} // namespace durango::detail
