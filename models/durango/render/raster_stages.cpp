#include <durango/render/raster_stages.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>

namespace durango::detail {
namespace {

constexpr unsigned quads_scanned_per_clock = 4;

template <class Context>
Context& context_of(Transaction* message) {
    Context& context = *static_cast<Context*>(message->hop().context);
    message->release();
    return context;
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

RasterStages::RasterStages(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics_)
    : block_(block), config_(config), clock_(config.clock), engines_(divide_up(config.backends, 2)),
      in_order_(config.backends),
      primitives_(statistics_, "primitives", "", "Triangles, lines and points drawn"),
      pixels_(statistics_, "pixels", "", "Pixels that they cover"),
      quads_(statistics_, "quads", "", "Quads of 2x2 pixels that they touch"),
      shaded_quads_(statistics_, "shaded_quads", "", "Quads that a pixel shader ran for"),
      quad_efficiency_(statistics_, "quad_efficiency", "",
                       "The share of those quads' pixels that are covered",
                       [this](const Sample& sample) {
                           return sample.sum(pixels_) / sample.sum(quads_) / pixels_per_quad;
                       }),
      fill_rate_(statistics_, "gpixel_per_s", "Gpixel/s", "Covered pixels over the elapsed time",
                 [this](const Sample& sample) { return sample.sum(pixels_) / sample.seconds() / 1e9; }),
      setup_busy_(statistics_, "setup", Cause::Role::busy, "The rasteriser sets up primitives"),
      scan_busy_(statistics_, "scan", Cause::Role::busy,
                 "The rasteriser finds the quads that a primitive touches"),
      alarm_(block, [this] { advance(); }),
      tested_(block,
              [this](Transaction* message, Time time) { on_tested(context_of<Fragment>(message), time); }),
      shaded_(block, [this](Transaction* message,
                            Time /*time*/) { on_shaded(context_of<detail::PixelWave>(message)); }),
      written_(block,
               [this](Transaction* message, Time time) { retire(context_of<Fragment>(message), time); }),
      vertices_(block, statistics_,
                {config.vertex_waves, config.index_lines, static_cast<unsigned>(engines_.size())},
                block_.from_cp, block_.to_memory, block_.vertex_waves, [this] { alarm_.set(Time{}); }) {
    block_.pixel_waves.on_response([this](Transaction& message, Time time) { shaded_.push(&message, time); });
    for (unsigned backend = 0; backend < config.backends; ++backend) {
        block_.to_depth[backend].on_response(
            [this](Transaction& message, Time time) { tested_.push(&message, time); });
        block_.to_color[backend].on_response(
            [this](Transaction& message, Time time) { written_.push(&message, time); });
    }
}

void RasterStages::advance() {
    const Time now = alarm_.now();
    scan(now);
    for (unsigned backend = 0; backend < config_.backends; ++backend) {
        output(backend, now);
        // Launch a partly filled wave if it holds a back end's oldest fragment, and no depth test in flight
        // could add quads to it.
        Engine& engine = engines_[backend / 2];
        const auto is_oldest = [&](const detail::PixelWave::Quad& quad) {
            return quad.fragment == in_order_[backend].front();
        };
        if (engine.wave != nullptr && engine.tests_in_flight == 0 && !in_order_[backend].empty() &&
            std::any_of(engine.wave->quads.begin(), engine.wave->quads.end(), is_oldest)) {
            launch(engine);
        }
    }
}

void RasterStages::scan(Time now) {
    while (quads_in_flight_ < config_.quads_in_flight && (primitive_ || next_primitive(now))) {
        Fragment& fragment = fragments_.take();
        const RenderState& state = batch_->draw->call.state;
        fragment.tile.state = &state;
        fragment.tile.samples = state.surface().description().samples;
        if (primitive_->next_tile(fragment.tile)) {
            start_fragment(fragment, now);
        } else {
            fragments_.give(fragment);
            primitive_.reset();
        }
    }
}

bool RasterStages::next_primitive(Time now) {
    if (batch_ && next_primitive_ == batch_->primitives.size()) {
        std::exchange(batch_, nullptr)->draw->finish_one(std::max(now, setup_.free_at()));
    }
    if (!batch_) {
        batch_ = vertices_.take();
        next_primitive_ = 0;
    }
    if (!batch_ || (late_z_draw_ && late_z_draw_ != batch_->draw && late_z_draw_->unfinished > 0)) {
        return false;
    }
    const DrawCall& call = batch_->draw->call;
    late_z_draw_ = call.tests_depth_late && call.state.depth ? batch_->draw : nullptr;
    primitive_.emplace(*call.geometry, batch_->corners_of(next_primitive_++), call.state.surface().width(),
                       call.state.surface().height());
    const Time start = setup_.occupy(now, clock_.period() / engines_.size());
    setup_busy_.add(batch_->draw->who, start, setup_.free_at());
    primitives_.add(batch_->draw->who, call.state.operation == RenderState::Operation::draw ? 1 : 0);
    return true;
}

void RasterStages::start_fragment(Fragment& fragment, Time now) {
    Tile& tile = fragment.tile;
    tile.exported = 0;
    tile.has_own_depths = false;
    fragment.batch = batch_;
    fragment.primitive = next_primitive_ - 1;
    fragment.interpolator = primitive_->interpolator();
    fragment.backend = pipe_of(tile.x, tile.y, config_.backends);
    fragment.quads = count_lanes(quads_of(tile.touched()));
    fragment.is_tested = false;
    quads_in_flight_ += fragment.quads;
    in_order_[fragment.backend].push(&fragment);

    detail::ActiveDraw& draw = fragment.draw();
    ++draw.unfinished;
    Engine& engine = engine_of(fragment);
    Time time = std::max(now, setup_.free_at());
    if (tile.state->operation == RenderState::Operation::draw) {
        pixels_.add(draw.who, count_lanes(tile.touched()));
        quads_.add(draw.who, fragment.quads);
        const detail::FineTime span = clock_.period() * divide_up(fragment.quads, quads_scanned_per_clock);
        const Time start = mean_scan_.occupy(time, span / engines_.size());
        scan_busy_.add(draw.who, start, mean_scan_.free_at());
        engine.scan.occupy(time, span);
        time = engine.scan.free_at();
    }
    if (tile.state->depth && !draw.call.tests_depth_late) {
        ++engine.tests_in_flight;
        send(block_.to_depth[fragment.backend], fragment, time);
    } else {
        shade(fragment, time);
    }
}

void RasterStages::send(TileInitiatorPort& port, Fragment& fragment, Time time) {
    Transaction& message = tile_messages_.make_message(fragment.draw().who);
    message.extension<TileMessage>().tile = &fragment.tile;
    message.hop().context = &fragment;
    port.send(message, time);
}

void RasterStages::on_tested(Fragment& fragment, Time time) {
    if (fragment.draw().call.tests_depth_late) {
        write_color(fragment, time);
        return;
    }
    --engine_of(fragment).tests_in_flight;
    shade(fragment, time);
    alarm_.set(time);
}

void RasterStages::shade(Fragment& fragment, Time time) {
    const detail::ActiveDraw& draw = fragment.draw();
    const PixelMask quads = draw.call.pixel_shader != nullptr ? quads_of(fragment.tile.touched()) : 0;
    const unsigned runs = draw.call.state.per_sample ? fragment.tile.samples : 1;
    fragment.is_tested = true;
    fragment.unshaded = count_lanes(quads) * runs;
    shaded_quads_.add(draw.who, fragment.unshaded);
    Engine& engine = engine_of(fragment);
    if (quads != 0 && engine.wave != nullptr && &engine.wave->quads.front().fragment->draw() != &draw) {
        launch(engine);
    }
    for (unsigned run = 0; run < runs; ++run) {
        for_each_lane(quads, [&](unsigned first_pixel) {
            if (engine.wave == nullptr) {
                engine.wave = &waves_.take();
                engine.wave->quads.clear();
            }
            engine.wave->quads.push_back({&fragment, first_pixel});
            engine.wave->ready = time;
            if (engine.wave->quads.size() == detail::PixelWave::capacity) {
                launch(engine);
            }
        });
    }
}

void RasterStages::launch(Engine& engine) {
    detail::PixelWave& wave = *std::exchange(engine.wave, nullptr);
    const detail::ActiveDraw& draw = wave.quads.front().fragment->draw();
    Transaction& message = launches_.make_message(draw.who);
    auto& group = message.extension<GroupLaunch>();
    group.shader = draw.call.pixel_shader;
    group.group = launched_++;
    group.io = &wave;
    message.hop().context = &wave;
    block_.pixel_waves.send(message, wave.ready);
}

void RasterStages::on_shaded(detail::PixelWave& wave) {
    for (const detail::PixelWave::Quad& quad : wave.quads) {
        --quad.fragment->unshaded;
    }
    waves_.give(wave);
    alarm_.set(Time{});
}

void RasterStages::output(unsigned backend, Time now) {
    detail::Ring<Fragment*>& queue = in_order_[backend];
    while (!queue.empty() && queue.front()->is_tested && queue.front()->unshaded == 0) {
        Fragment& fragment = *queue.pop();
        if (fragment.tile.state->alpha_to_mask) {
            apply_alpha_to_mask(fragment.tile);
        }
        if (fragment.tile.state->depth && fragment.draw().call.tests_depth_late &&
            fragment.tile.touched() != 0) {
            send(block_.to_depth[backend], fragment, now);
        } else {
            write_color(fragment, now);
        }
    }
}

void RasterStages::write_color(Fragment& fragment, Time now) {
    if (fragment.tile.state->colors.empty() || fragment.tile.touched() == 0) {
        retire(fragment, now);
    } else {
        send(block_.to_color[fragment.backend], fragment, now);
    }
}

void RasterStages::retire(Fragment& fragment, Time now) {
    quads_in_flight_ -= fragment.quads;
    fragments_.give(fragment);
    std::exchange(fragment.batch, nullptr)->draw->finish_one(now);
    alarm_.set(now);
}

} // namespace durango::detail
