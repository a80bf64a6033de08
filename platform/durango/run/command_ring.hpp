#pragma once

#include <durango/command/command_queue.hpp>
#include <durango/run/performer.hpp>
#include <durango/run/title_memory.hpp>

namespace durango::detail {

/// The driver's end of a GPU queue: it writes packets into a ring in memory, and rings the doorbell.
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

    /// The caller keeps within `capacity` packets of the oldest that has not ended.
    void submit(const Packet& packet, StepHandlers handlers = {}) {
        const VirtualAddress address = base_ + VirtualAddress{submitted_ % capacity * sizeof(Packet)};
        memory_.back_door().write(address, &packet, sizeof(Packet));
        handlers_.emplace(submitted_++, std::move(handlers));
        queue_.submit(address.value, 1);
    }

    CommandQueue& queue() const { return queue_; }

private:
    void on_packet_start(std::uint64_t number) override { handlers_.at(number).on_start(); }
    void on_packet_end(std::uint64_t number) override { handlers_.extract(number).mapped().on_end(); }
    void on_failed_poll() override { on_failed_poll_(); }

    CommandQueue& queue_;
    TitleMemory& memory_;
    VirtualAddress base_;
    std::function<void()> on_failed_poll_;
    std::map<std::uint64_t, StepHandlers> handlers_;
    std::uint64_t submitted_ = 0;
};

} // namespace durango::detail
