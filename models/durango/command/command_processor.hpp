/// The command processor: queues that fetch packets from command buffers in memory and share the CUs.
/// When several queues have a group to start, the highest priority goes first, and likewise for draws.
/// Neither waves nor draws are preempted.
#pragma once

#include <durango/command/command_queue.hpp>
#include <durango/command/wave_source.hpp>
#include <durango/core/block.hpp>

namespace durango {

namespace detail {
class TimingSampler;
}

class Parameters;

class CommandProcessor : public Block<CommandProcessor> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        unsigned prefetched_packets = 32;
        Cycles packet_time{16};
        Cycles wave_interval{2};
        Cycles poll_interval{100};
        Cycles cache_command_latency{50};
        ArbiterFactory arbiter = priority_round_robin();

        unsigned queues = 1;
        unsigned compute_units = 12;
        unsigned write_back_caches = 0;
        unsigned read_caches = 0;
        Cycles register_latency{50};

        void declare(Parameters& parameters);
    };

    InitiatorPort to_memory{"to_memory"};
    sc_core::sc_vector<LaunchInitiatorPort> to_cus;
    DrawInitiatorPort to_rasteriser{"to_rasteriser"};
    LaunchTargetPort vertex_waves{"vertex_waves"};
    LaunchTargetPort pixel_waves{"pixel_waves"};
    sc_core::sc_vector<CacheControlInitiatorPort> to_write_back_caches; ///< a barrier skips these
    sc_core::sc_vector<CacheControlInitiatorPort> to_read_caches;

    CommandProcessor(const sc_core::sc_module_name& name, const Config& config);

    /// Throws `InputError` if there is no such queue.
    CommandQueue& queue(unsigned index);

    /// One more queue, which runs what a host sends through the registers.
    CommandQueue& host_queue() { return queues_.back(); }

    /// Returns the handle by which packets name the shader. A dispatch of an unknown handle does nothing.
    std::uint64_t load(Shader& shader) { return shared_.shaders.emplace(++handles_, &shader).first->first; }
    /// The same for a draw. Throws `InputError` if the rasteriser could not run it.
    std::uint64_t load(const DrawCall& draw);
    void unload(std::uint64_t handle) {
        shared_.shaders.erase(handle);
        shared_.draws.erase(handle);
    }

    void set_sampling(detail::SamplingHooks& hooks) { dispatcher_.set_sampling(hooks); }

    std::uint64_t groups_launched() const { return dispatcher_.launched(); }
    std::uint64_t groups_in_flight() const { return dispatcher_.in_flight(); }

    const Statistics& statistics() const { return statistics_; }

private:
    friend class detail::TimingSampler;

    /// Makes the queues and the dispatcher ask the sampling hooks again.
    void resume();

    detail::CommandStatistics statistics_;
    detail::Dispatcher dispatcher_;
    std::array<detail::WaveSource, 2> graphics_waves_;
    detail::CommandResources shared_;
    std::uint64_t handles_ = 0;
    std::deque<CommandQueue> queues_;
    detail::DelayLine<Transaction*> responses_;
};

} // namespace durango
