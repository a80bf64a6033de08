#include <durango/render/pixel_stage.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// Each input of each primitive is three values of four floats.
Bytes lds_for_attributes(const PixelWave& wave) {
    constexpr std::uint64_t per_input = std::uint64_t{3} * 4 * word_size;
    std::uint64_t primitives = 0;
    const Fragment* last = nullptr;
    for (const auto& [fragment, first, end] : wave.parts()) {
        primitives +=
            last == nullptr || last->batch != fragment->batch || last->primitive != fragment->primitive ? 1U
                                                                                                        : 0U;
        last = fragment;
    }
    return Bytes{primitives * wave.draw().pipeline.pixel_inputs.size() * per_input};
}

} // namespace

PixelStage::PixelStage(sc_core::sc_object& owner, Statistics& statistics, unsigned engines,
                       Bytes export_buffer, LaunchInitiatorPort& waves, Handlers handlers)
    : port_(waves), handlers_(std::move(handlers)),
      shaded_quads_(statistics, "shaded_quads", "", "Quads that a pixel shader ran for"),
      export_buffer_full_(statistics, "export_buffer", Cause::Role::backpressure,
                          "A pixel wave waits to export until the render back ends make room"),
      engines_(engines, Engine{{export_buffer, export_buffer_full_}}),
      shaded_(owner, [this](Transaction* launch, Time /*time*/) {
          note_started_waves();
          PixelWave& wave = *static_cast<PixelWave*>(launch->hop().context);
          launch->release();
          for (const PixelWave::Part& part : wave.parts()) {
              part.fragment->unshaded -= part.quads();
          }
          waves_.give(wave);
          handlers_.on_shaded();
      }) {
    waves.on_progress([this] { note_started_waves(); });
    waves.on_response([this](Transaction& launch, Time time) { shaded_.push(&launch, time); });
}

void PixelStage::shade(unsigned engine, Fragment& fragment, Time time) {
    const ActiveDraw& draw = fragment.draw();
    PixelMask quads = draw.call.pixel_shader != nullptr ? quads_of(fragment.tile.touched()) : 0;
    fragment.unshaded = count_lanes(quads);
    fragment.export_bytes = fragment.unshaded * draw.exported_per_quad;
    fragment.batch->users += fragment.unshaded;
    shaded_quads_.add(draw.who, fragment.unshaded);
    PixelWave*& wave = engines_[engine].wave;
    if (quads != 0 && wave != nullptr && &wave->draw() != &draw) {
        launch(engines_[engine]);
    }
    while (quads != 0) {
        if (wave == nullptr) {
            wave = &waves_.take();
            wave->clear();
        }
        quads = wave->add(fragment, quads);
        wave->ready = time;
        if (wave->quads() == PixelWave::capacity) {
            launch(engines_[engine]);
        }
    }
}

void PixelStage::launch_wave_of(unsigned engine, const Fragment& fragment) {
    const PixelWave* wave = engines_[engine].wave;
    if (wave != nullptr &&
        std::any_of(wave->parts().begin(), wave->parts().end(),
                    [&](const PixelWave::Part& part) { return part.fragment == &fragment; })) {
        launch(engines_[engine]);
    }
}

void PixelStage::launch(Engine& engine) {
    PixelWave& wave = *std::exchange(engine.wave, nullptr);
    const ActiveDraw& draw = wave.draw();
    const std::uint64_t per_quad = draw.exported_per_quad;
    wave.export_buffer = &engine.exports;
    wave.ticket = engine.exports.reserve(wave.quads() * per_quad, PixelWave::capacity * per_quad);
    Transaction& message = launches_.make_message(draw.who);
    auto& group = message.extension<GroupLaunch>();
    group.shader = draw.call.pixel_shader;
    group.group = launched_++;
    group.io = group.stage = &wave;
    group.parameter_lds = lds_for_attributes(wave);
    message.hop().context = &wave;
    not_started_.push(&wave);
    port_.send(message, wave.ready);
    note_started_waves();
}

void PixelStage::note_started_waves() {
    while (not_started_.size() > port_.backlog()) {
        for (const PixelWave::Part& part : not_started_.pop()->parts()) {
            handlers_.on_quads_started(*part.fragment->batch, part.quads());
        }
    }
}

} // namespace durango::detail
