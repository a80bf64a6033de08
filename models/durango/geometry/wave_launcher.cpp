#include <durango/geometry/wave_launcher.hpp>

#include <utility>

namespace durango::detail {

WaveLauncher::WaveLauncher(sc_core::sc_object& owner, LaunchInitiatorPort& port, Statistics& statistics,
                           unsigned engines, std::function<void()> on_end)
    : port_(port), thread_time_(statistics.clock().period() / engines),
      due_(owner,
           [this](Transaction* launch, Time time) {
               launch->extension<GroupLaunch>().group = launched_++;
               port_.send(*launch, time);
           }),
      ended_(owner, [this, on_end = std::move(on_end)](Transaction* launch, Time time) {
          Done& done = *static_cast<Done*>(launch->hop().context);
          launch->release();
          std::exchange(done, nullptr)(time);
          callbacks_.give(done);
          on_end();
      }) {
    stages_.emplace_back(statistics, "vertices", "Vertices shaded", "vertex_rate",
                         "The rasteriser hands vertices to their shader");
    stages_.emplace_back(statistics, "domain_vertices", "Threads of domain shaders", "domain_rate",
                         "The tessellators hand points to the domain shader");
    stages_.emplace_back(statistics, "geometry_threads",
                         "Threads of geometry shaders: primitives times instances", "geometry_rate",
                         "The rasteriser hands primitives to the geometry shader");
    stages_.emplace_back(statistics, "copied_vertices",
                         "Threads of copy shaders, which export what geometry shaders emit", "copy_rate",
                         "The rasteriser hands emitted vertices to the copy shader");
    port.on_response([this](Transaction& launch, Time time) { ended_.push(&launch, time); });
}

void WaveLauncher::launch(WaveKind kind, const ActiveDraw& draw, StageIo& io, Time earliest, Done done) {
    const Pipeline& pipeline = draw.pipeline;
    Stage& stage = stages_[static_cast<std::size_t>(kind)];
    const unsigned threads = count_lanes(io.lanes());
    stage.threads.add(draw.who, threads);
    const Time start = stage.lane.occupy(earliest, thread_time_ * threads);
    stage.rate.add(draw.who, start, stage.lane.free_at());

    Transaction& message = launches_.make_message(draw.who);
    auto& group = message.extension<GroupLaunch>();
    group.shader = kind == WaveKind::vertex   ? draw.call.vertex_shader
                   : kind == WaveKind::domain ? pipeline.tessellation->domain_shader
                                              : pipeline.geometry->shader;
    group.grid.threads = kind == WaveKind::vertex && pipeline.tessellation ? 2 * wave_size : wave_size;
    group.io = &io;
    message.hop().context = &(callbacks_.take() = std::move(done));
    due_.push(&message, stage.lane.free_at());
}

void WaveLauncher::shade(const std::shared_ptr<Batch>& batch, Time now) {
    launch(batch->kind, *batch->draw, *batch, std::max(now, batch->ready_at), [batch](Time /*time*/) {
        batch->is_shaded = true;
        batch->input = nullptr;
    });
}

} // namespace durango::detail
