#pragma once

#include <durango/run/command_ring.hpp>

namespace durango::detail {

/// Turns one strand's steps into packets for a GPU queue.
class QueuePerformer final : public Performer {
public:
    /// `code` holds the address of each kernel.
    void open(CommandQueue& queue, const Attributes& who, TitleMemory& memory,
              const std::vector<VirtualAddress>& code, std::function<void()> on_failed_poll);

    bool has_room() const override { return true; }
    void perform(const Step& step, StepId account, StepHandlers handlers) override;
    void stop() override { ring_->queue().halt(); }
    double progress() const override { return ring_->queue().progress(); }
    const Step* polling() const override { return ring_->queue().only_polls() ? newest_started_ : nullptr; }

private:
    Packet packet_for(const Step::Action& action) const;
    Packet packet_at(Packet::Opcode opcode, const Extent& extent) const;

    std::optional<CommandRing> ring_;
    const TitleMemory* memory_ = nullptr;
    std::vector<VirtualAddress> code_;
    const Step* newest_started_ = nullptr;
    bool has_submitted_ = false;
    bool last_was_isolated_ = false;
};

} // namespace durango::detail
