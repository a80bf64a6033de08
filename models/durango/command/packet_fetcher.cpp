#include <durango/command/packet_fetcher.hpp>

namespace durango::detail {

void PacketFetcher::add_buffer(std::uint64_t address, std::uint64_t packets, ResourceId resource) {
    if (!buffers_.empty() && buffers_.back().resource == resource &&
        buffers_.back().address + buffers_.back().packets * sizeof(Packet) == address) {
        buffers_.back().packets += packets;
    } else if (packets > 0) {
        buffers_.push_back({address, packets, resource});
    }
}

Transaction* PacketFetcher::next_read(TransactionPool& pool, Attributes who) {
    if (buffers_.empty() || fetched_.size() >= depth_) {
        return nullptr;
    }
    Buffer& buffer = buffers_.front();
    const std::uint64_t packets =
        std::min({buffer.packets, (line_size - offset_in_line(buffer.address)) / sizeof(Packet),
                  depth_ - fetched_.size()});
    who.resource = buffer.resource;
    Transaction& read = pool.make(tlm::TLM_READ_COMMAND, buffer.address,
                                  static_cast<unsigned>(packets * sizeof(Packet)), who);
    read.hop().note = popped_ + fetched_.size();
    fetched_.resize(fetched_.size() + packets);
    buffer.address += packets * sizeof(Packet);
    buffer.packets -= packets;
    if (buffer.packets == 0) {
        buffers_.pop_front();
    }
    return &read;
}

void PacketFetcher::receive(const Transaction& response, Time time) {
    for (std::size_t index = 0; index < response.get_data_length() / sizeof(Packet); ++index) {
        Slot& slot = fetched_[response.hop().note - popped_ + index];
        std::memcpy(&slot.packet, response.get_data_ptr() + index * sizeof(Packet), sizeof(Packet));
        slot.arrival = time;
    }
}

Packet PacketFetcher::pop() {
    const Packet packet = front();
    fetched_.pop_front();
    ++popped_;
    return packet;
}

} // namespace durango::detail
