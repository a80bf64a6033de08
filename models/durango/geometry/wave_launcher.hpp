/// Launches the waves of the stages before the rasteriser. For each stage, a shader engine hands over one
/// thread in a clock.
#pragma once

#include <durango/core/delay_line.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/statistics.hpp>
#include <durango/geometry/batch.hpp>
#include <durango/links/group_launch.hpp>

#include <deque>

namespace durango::detail {

class WaveLauncher {
public:
    using Done = std::function<void(Time)>;

    /// `on_end` is called after each wave's own `Done`.
    WaveLauncher(sc_core::sc_object& owner, LaunchInitiatorPort& port, Statistics& statistics,
                 unsigned engines, std::function<void()> on_end);

    /// `io` must last until `done` has been called.
    void launch(WaveKind kind, const ActiveDraw& draw, StageIo& io, Time earliest, Done done);
    /// Sets the batch's `is_shaded` in the end.
    void shade(const std::shared_ptr<Batch>& batch, Time now);

private:
    struct Stage {
        Stage(Statistics& statistics, const char* count_name, const char* count_text, const char* rate_name,
              const char* rate_text)
            : threads(statistics, count_name, "", count_text),
              rate(statistics, rate_name, Cause::Role::busy, rate_text) {}

        Lane lane;
        Counter threads;
        Cause rate;
    };

    LaunchInitiatorPort& port_;
    FineTime thread_time_;
    std::deque<Stage> stages_; // by `WaveKind`
    TransactionPool launches_;
    Pool<Done> callbacks_;
    std::uint64_t launched_ = 0;
    DelayLine<Transaction*>
        due_; // so that a later wave of one stage does not hold up an earlier one of another
    DelayLine<Transaction*> ended_;
};

} // namespace durango::detail
