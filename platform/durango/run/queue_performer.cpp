#include <durango/run/queue_performer.hpp>

#include <utility>

namespace durango::detail {

static_assert(2 * Performer::most_ahead <= CommandRing::capacity, "a step takes up to two packets");

void QueuePerformer::open(CommandQueue& queue, const Attributes& who, TitleMemory& memory,
                          const std::vector<VirtualAddress>& code, std::function<void()> on_failed_poll) {
    ring_.emplace(queue, who, memory, std::move(on_failed_poll));
    memory_ = &memory;
    code_ = code;
}

void QueuePerformer::perform(const Step& step, StepId account, StepHandlers handlers) {
    const auto* dispatch = std::get_if<Dispatch>(&step.action);
    const bool isolated = dispatch != nullptr && dispatch->isolate;
    if (std::exchange(has_submitted_, true) && (isolated || last_was_isolated_)) {
        ring_->submit({Packet::Opcode::barrier});
    }
    last_was_isolated_ = isolated;

    Packet packet = packet_for(step.action);
    packet.step = account;
    handlers.on_start = [this, &step, on_start = std::move(handlers.on_start)] {
        newest_started_ = &step;
        on_start();
    };
    ring_->submit(packet, std::move(handlers));
}

Packet QueuePerformer::packet_for(const Step::Action& action) const {
    using Opcode = Packet::Opcode;
    if (const auto* dispatch = std::get_if<Dispatch>(&action)) {
        return {Opcode::dispatch, static_cast<std::uint16_t>(dispatch->grid.threads), 0,
                code_[dispatch->kernel].value, dispatch->grid.groups};
    }
    if (const auto* flush = std::get_if<GpuFlush>(&action)) {
        return flush->extent ? packet_at(Opcode::flush, *flush->extent) : Packet{Opcode::flush};
    }
    if (const auto* fence = std::get_if<Fence>(&action)) {
        Packet packet = packet_at(fence->waits ? Opcode::wait : Opcode::fence, fence->word);
        packet.value = fence->value;
        return packet;
    }
    return {Opcode::barrier};
}

Packet QueuePerformer::packet_at(Packet::Opcode opcode, const Extent& extent) const {
    Packet packet{opcode};
    packet.address = memory_->address_of(extent.resource, extent.offset).value;
    packet.count = extent.size.value;
    packet.resource = TitleMemory::id_of(extent.resource);
    return packet;
}

} // namespace durango::detail
