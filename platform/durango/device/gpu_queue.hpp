/// Turns commands into packets for one queue of the command processor.
#pragma once

#include <durango/device/command_ring.hpp>
#include <durango/device/driver.hpp>
#include <durango/device/in_order.hpp>

#include <set>

namespace durango::detail {

class GpuQueue final : public AgentQueue {
public:
    GpuQueue(Driver& driver, const Agent& agent, CommandQueue& queue)
        : AgentQueue(driver, agent), ring_(queue, attributes(), driver.resources, driver.back_door, [this] {
              this->driver().fences.check_all();
              on_failed_poll();
          }) {}

    bool has_room() const override { return !ring_.is_half_full(); }
    void stop() override { ring_.queue().halt(); }
    double progress() const override { return ring_.queue().progress(); }
    bool is_blocked() const override { return ring_.queue().only_polls(); }
    void end_reset() override;

    /// Returns the packets of what `submit_lists` submits, for a CPU core to write into a command buffer. A
    /// queue gets all of its packets in this way, or none.
    std::vector<Packet> record(const std::function<void()>& submit_lists);
    /// Starts recorded packets, which are now in memory.
    void ring_doorbell(std::uint64_t address, std::uint64_t packets, ResourceId resource) {
        ring_.queue().submit(address, packets, resource);
    }
    /// Calls `action` when every packet so far has ended.
    void after_all(std::function<void()> action) { order_.after_all(std::move(action)); }

private:
    /// A packet, and the job that lists the memory it uses.
    struct Work {
        Packet packet;
        JobId job = 0;
        Callbacks callbacks = {};
    };

    bool accepts(const Command::Action& action) const override;
    void enqueue(Command command, Callbacks callbacks) override;
    std::vector<Work> work_for(const Command& command);
    Work work_for(const command::Dispatch& dispatch, const CommandOrigin& origin);
    Work work_for(const command::Draw& draw, const CommandOrigin& origin);
    Work work_for(const command::Signal& signal);
    Work work_for(const command::Wait& wait);
    Work work_for(const command::MapEsram& mapping, const CommandOrigin& origin);
    std::vector<Work> work_for(const command::MapPages& mapping, const CommandOrigin& origin);
    std::vector<Work> work_for(const command::Flush& flush, const CommandOrigin& origin);
    void emit(const Work& work, const Callbacks& callbacks);

    CommandRing ring_;
    std::optional<std::vector<Packet>> recorded_;
    std::set<JobId> open_jobs_;
    InOrder order_;
    Time last_wait_end_;
    ArgumentHeap::Blocks invalidated_; // by the barrier that is running
};

} // namespace durango::detail
