/// The state behind a `Device`, which its queues share.
#pragma once

#include <durango/device/agent_queue.hpp>
#include <durango/device/device.hpp>
#include <durango/device/device_layout.hpp>
#include <durango/device/draw_builder.hpp>
#include <durango/device/fence_table.hpp>
#include <durango/hazards/hazard_detector.hpp>
#include <durango/runtime/step_registry.hpp>

#include <set>

namespace durango::detail {

class RaceTracker;
class TimingSampler;

struct DriverStatistics : Statistics {
    explicit DriverStatistics(const Clock& clock) : Statistics("driver", clock) {}

    Cause map_stall{*this, "map", Cause::Role::window,
                    "Map stalls the CPU until the GPU is done with the resource"};
    Cause swap_stall{*this, "swap", Cause::Role::window,
                     "The CPU waits for the GPU to give back the driver's next buffer"};
    Counter to_system{*this, "swaps_to_system_memory", "",
                      "Swaps that gave a vertex or command buffer in system memory"};
    Counter to_video{*this, "swaps_to_video_memory", "", "Swaps that gave one in video memory"};
    Counter grown{*this, "buffers_grown", "", "Buffers that were replaced by larger ones"};
};

class Driver {
public:
    using Generators = std::map<Soc::Entry, std::unique_ptr<TrafficGenerator>>;

    /// Builds the SoC and the generators inside `module`, which is being constructed.
    Driver(sc_core::sc_module& module, SocConfig machine, DeviceLayout queues, const DeviceOptions& options);
    ~Driver();

    /// By its index in the layout. The first call allocates its ring, and throws `InputError` if there is no
    /// room.
    AgentQueue& queue(std::size_t index);
    const Generators& generators_of(std::size_t queue) const { return generators_[queue]; }

    /// The host has written the buffer in no simulated time.
    void on_host_write(const Buffer& buffer);

    /// The host will submit work at that time, whatever the GPU does. Sampled timing has to know of it.
    void expect_work_at(Time time);

    void reset(std::function<void()> on_done);
    bool is_resetting() const { return is_resetting_; }

    /// The time of the model, which may be ahead of the kernel's.
    Time now() const { return event_queue_->now(); }

    /// Does part of a command, and passes an `InputError` to `on_error`: none may be thrown through the
    /// kernel.
    template <class Action>
    void attempt(CommandOrigin origin, Action action) const {
        try {
            action();
        } catch (const InputError& error) {
            on_error(InputError(std::string(origin.place), error.what()));
        }
    }

    /// Opens the job of a flush or a write barrier, whose cost and need the hazard detector tracks.
    JobId open_flush(const std::string& kind, const CommandOrigin& origin, const Agent& agent,
                     const std::optional<Buffer>& buffer, Job job);
    void close_job(JobId job, Time duration);

    sc_core::sc_module& owner;
    const SocConfig config;
    const DeviceLayout layout;
    Soc soc;
    BackDoor back_door;
    Jobs jobs;
    Mappings mappings{jobs};
    HazardDetector hazards;
    ResourceTable resources;
    KernelLoader kernels;
    ProgramLoader programs;
    DrawBuilder draws;
    FenceTable fences;
    StepRegistry steps;
    DriverStatistics statistics;
    std::unique_ptr<RaceTracker> races;     // null, or set before the first queue is opened
    std::shared_ptr<TimingSampler> sampler; // null unless timing is sampled

    /// A command could not run. By default it raises an `SC_ERROR`.
    std::function<void(const InputError&)> on_error;
    std::function<void()> on_command_end = [] {};
    bool may_reset;

private:
    std::unique_ptr<AgentQueue> create_queue(std::size_t index);
    Time quiet_until() const;

    std::shared_ptr<EventQueue> event_queue_;
    bool is_resetting_ = false;
    unsigned first_gpu_queue_; // those before it are the host's
    std::vector<Generators> generators_;
    std::vector<std::unique_ptr<AgentQueue>> queues_;
    std::set<Time> expected_work_;
};

} // namespace durango::detail
