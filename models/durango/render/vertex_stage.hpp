/// The first stage of the rasteriser. It takes up one draw after another, and launches a wave for each batch
/// of vertices once the parameter cache has room for what the wave will export. On their way, batches pass
/// the tessellation and geometry stages, and after their wave stream-out.
#pragma once

#include <durango/core/stall_timer.hpp>
#include <durango/geometry/batch_builder.hpp>
#include <durango/geometry/geometry_stage.hpp>
#include <durango/geometry/stream_out.hpp>
#include <durango/geometry/tessellation_stage.hpp>
#include <durango/render/rasteriser.hpp>

namespace durango::detail {

class VertexStage {
public:
    /// `on_shaded` is called when there may be a new batch to take.
    VertexStage(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics,
                std::function<void()> on_shaded);

    /// The oldest batch for the rasteriser, if it has been shaded.
    std::shared_ptr<Batch> take();
    /// Ends one of the batch's `users`. The last frees its part of the parameter cache.
    void release(Batch& batch, unsigned users = 1);

private:
    void advance();
    void start_draw(Time now);
    bool launch_next_batch(Time now);
    void note_stall(Time now);

    Rasteriser& block_;
    Rasteriser::Config config_;
    std::function<void()> on_shaded_;
    IndexFetcher indices_;
    WaveLauncher launcher_;
    L2Client l2_;
    TessellationStage tessellation_;
    GeometryStage geometry_;
    StreamOut stream_out_;

    std::shared_ptr<ActiveDraw> draw_;
    std::optional<BatchBuilder> builder_;
    std::shared_ptr<Batch> next_; // it waits for the parameter cache
    std::deque<std::shared_ptr<Batch>> batches_;
    Bytes parameter_space_used_;

    Counter draws_;
    Cause parameter_cache_full_;
    Cause awaiting_indices_;
    Cause too_many_waves_;
    StallTimer stall_;
    Alarm alarm_;
};

} // namespace durango::detail
