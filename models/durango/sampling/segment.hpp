/// A span in which the GPU's queues keep to the same kernels, or to the draws of one step. After a warm-up,
/// it times a window and skips what follows, in turn. A skip ends when the work changes or the error grows
/// too large. The CUs keep their timed groups through a skip of a dispatch, so they do not have to fill
/// again. All times are in GPU clocks.
#pragma once

#include <durango/core/pool.hpp>
#include <durango/sampling/estimator.hpp>
#include <durango/sampling/metered_group.hpp>

namespace durango::detail {

/// The `clocks` of the groups that have ended.
struct GroupSizes {
    std::uint64_t count = 0;
    double sum = 0;
    double largest = 0;
    double longest_wave = 0;
    double squared_steps = 0; // from each group to the next of its queue
    std::map<AgentId, double> newest;

    void add(const MeteredGroup& group);
    double mean() const { return sum / static_cast<double>(std::max<std::uint64_t>(count, 1)); }
    bool are_even() const { return largest <= 1.25 * mean(); }
    /// The variance among neighbours, relative to the square of the mean. A slow trend has almost none.
    double local_variance() const { return squared_steps / 2 / std::max(sum * mean(), 1.0); }
    /// A group that passes it is too unlike these to be estimated.
    double limit() const { return largest * (are_even() ? 1.5 : 4); }
};

class Segment {
public:
    /// What the segment has to know of the GPU.
    struct State {
        double now;
        double deadline; ///< by which the GPU has to have caught up
        const Pool<MeteredGroup>&
            resident;                  ///< the timed groups that have not ended; the others have no clocks
        std::uint64_t groups_left = 0; ///< of the dispatch that will end first, with the next; 0 for draws
        std::uint64_t groups = 0;      ///< of that dispatch
    };

    Segment(Metering& metering, const ScaledCounters& counters, std::vector<Attributes> accounts,
            bool has_draws, double now);

    /// Call it before each group of a dispatch, and regularly during draws.
    void advance(const State& state);
    /// The next group has to be timed after all.
    void end_skip(double now);
    void on_launch() { ++launches_; }
    void on_group_end(const MeteredGroup& group, bool was_timed, double now);
    /// No more groups will start, although some are waiting.
    void on_pause(double now);
    /// Call it once, when the GPU has drained.
    PendingTime conclude(double now);

    bool is_skipping() const { return phase_ == Phase::skip; }
    bool has_skipped() const { return has_skipped_; }
    /// Whether the GPU has to catch up now, if it is to do so before the deadline.
    bool is_due(const State& state) const { return has_skipped_ && !has_time(state, 1); }
    /// So far. It changes a little when the next window has been timed.
    double pending_clocks() const { return pending_.clocks + pending_for_chunks_; }
    const GroupSizes& sizes() const { return sizes_; }

private:
    enum class Phase { warm_up, window, skip };

    struct Mark {
        Work work;
        double time;
        std::uint64_t launches;
    };

    /// A part of a skip, which is estimated as a whole.
    struct Chunk {
        Work work;
        double elapsed;
        double timed; // the part of that in which the blocks counted for themselves
    };

    Mark mark_at(double now) const { return {metering_.meter.total, now, launches_}; }
    bool has_lasted(const State& state, double clocks, double rounds) const;
    void start_window(double now);
    void end_slice(const State& state);
    double error_of_window() const;
    double hidden_error_of_window() const;
    bool has_time(const State& state, double windows) const;
    bool is_safe_to_skip(const State& state, const Work& window);
    bool may_skip(const State& state) const;
    void start_skip(double now);
    bool is_chunk_complete() const;
    bool end_chunk(const Mark& end);
    void estimate_chunks();

    Metering& metering_;
    const ScaledCounters& counters_;
    std::vector<Attributes> accounts_;
    bool has_draws_;
    double started_;
    Phase phase_ = Phase::warm_up;
    Mark mark_; // the start of the warm-up, the slice or the chunk
    std::uint64_t launches_ = 0;
    std::uint64_t round_size_ = 0; // the most groups that have been resident
    GroupSizes sizes_;

    std::vector<Mark> slices_; // where each begins
    ScaledCounters::Values counts_before_;
    Estimator estimator_;
    double clocks_per_group_ = 0; // in the newest window
    double refill_clocks_ = 0;    // that the pipeline of draws needs to become steady after a skip

    unsigned windows_to_wait_ = 0;
    unsigned back_off_ = 1;

    bool has_skipped_ = false;
    bool has_drained_ = false; // in the newest skip, since time passed in it
    Mark last_untimed_;
    std::vector<Chunk> chunks_; // since the newest window
    double pending_for_chunks_ = 0;
    double clocks_of_chunks_ = 0;
    double error_of_chunks_ = 0;
    PendingTime pending_; // for the chunks before those

    std::optional<Mark> paused_;
};

} // namespace durango::detail
