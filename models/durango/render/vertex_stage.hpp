/// The first stage of the rasteriser. It takes up one draw after another, and launches a wave for each batch
/// of vertices once the parameter cache has room for what the wave will export.
#pragma once

#include <durango/core/lane.hpp>
#include <durango/core/statistics.hpp>
#include <durango/geometry/batch_builder.hpp>
#include <durango/render/rasteriser.hpp>

namespace durango::detail {

class VertexStage {
public:
    /// `on_shaded` is called when there may be a new batch to take.
    VertexStage(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics,
                std::function<void()> on_shaded);

    /// The oldest batch, if it has been shaded.
    std::shared_ptr<Batch> take();
    /// Ends one of the batch's `users`. The last frees its part of the parameter cache.
    void release(Batch& batch);

private:
    void advance();
    bool start_draw(Time now);
    bool launch_next_batch(Time now);

    Rasteriser& block_;
    Rasteriser::Config config_;
    Clock clock_;
    std::function<void()> on_shaded_;
    TransactionPool launches_;
    IndexFetcher indices_;

    std::shared_ptr<ActiveDraw> draw_;
    std::optional<BatchBuilder> builder_;
    std::shared_ptr<Batch> next_; // it waits for the parameter cache
    std::deque<std::shared_ptr<Batch>> batches_;
    Bytes parameter_space_used_;
    Time stalled_since_ = never;
    Lane vertex_lane_;
    std::uint64_t launched_ = 0;

    Counter vertices_;
    Cause vertex_rate_;
    Cause parameter_cache_full_;
    Alarm alarm_;
    DelayLine<Transaction*> waves_due_;
};

} // namespace durango::detail
