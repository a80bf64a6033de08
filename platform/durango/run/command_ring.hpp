/// The driver's end of a GPU queue: it rings the doorbell for packets in memory, and hears how they get on.
#pragma once

#include <durango/command/command_queue.hpp>
#include <durango/run/performer.hpp>
#include <durango/run/title_memory.hpp>

namespace durango::detail {

class CommandRing final : private QueueListener {
public:
    static constexpr std::uint64_t capacity = page_size / sizeof(Packet);

    CommandRing(
        CommandQueue& queue, const Attributes& who, TitleMemory& memory,
        std::function<void()> on_failed_poll = [] {})
        : queue_(queue), memory_(memory), base_(memory.allocate(Bytes{page_size}, executable_pages)),
          on_failed_poll_(std::move(on_failed_poll)) {
        queue.open(who, *this);
    }
    CommandRing(const CommandRing&) = delete;
    CommandRing& operator=(const CommandRing&) = delete;

    /// Half of the ring is left for the packets of one step.
    bool has_room() const { return packets_.empty() || announced_ - packets_.begin()->first < capacity / 2; }

    /// Puts a packet into the ring, in no time, and submits it.
    void submit(const Packet& packet, StepHandlers handlers = {}, JobId job = 0) {
        const VirtualAddress address = base_ + VirtualAddress{announced_ % capacity * sizeof(Packet)};
        memory_.back_door().write(address, &packet, sizeof(Packet));
        announce(std::move(handlers), job);
        queue_.submit(address.value, 1);
    }

    /// For the next packet, if it reaches the queue in a command buffer of the caller's.
    void announce(StepHandlers handlers, JobId job) {
        packets_.emplace(announced_++, Entry{std::move(handlers), job});
    }

    CommandQueue& queue() const { return queue_; }

private:
    struct Entry {
        StepHandlers handlers;
        JobId job;
    };

    JobId on_packet_start(std::uint64_t number) override {
        const Entry& entry = packets_.at(number);
        entry.handlers.on_start();
        return entry.job;
    }
    void on_packet_end(std::uint64_t number) override { packets_.extract(number).mapped().handlers.on_end(); }
    void on_failed_poll() override { on_failed_poll_(); }

    CommandQueue& queue_;
    TitleMemory& memory_;
    VirtualAddress base_;
    std::function<void()> on_failed_poll_;
    std::map<std::uint64_t, Entry> packets_;
    std::uint64_t announced_ = 0;
};

} // namespace durango::detail
