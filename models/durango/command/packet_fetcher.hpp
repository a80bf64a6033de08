/// Reads one queue's command buffers from memory, a few packets ahead of their execution.
#pragma once

#include <durango/command/packet.hpp>
#include <durango/core/initiator_port.hpp>

#include <deque>

namespace durango::detail {

class PacketFetcher {
public:
    explicit PacketFetcher(unsigned depth) : depth_(depth) {}

    /// `address` is a multiple of a packet's size.
    void add_buffer(std::uint64_t address, std::uint64_t packets, ResourceId resource);

    /// For a packet that needs no fetch. No buffer may be waiting.
    void add_packet(const Packet& packet) { fetched_.push_back({packet, Time{}}); }

    /// The next read to send, or null. Leave its `hop().note` unchanged, and pass the response to `receive`.
    Transaction* next_read(TransactionPool& pool, Attributes who);
    void receive(const Transaction& response, Time time);

    /// When the next packet arrives, or `never` if that is not known yet.
    Time ready_at() const { return fetched_.empty() ? never : fetched_.front().arrival; }
    bool has_packets() const { return !fetched_.empty(); }
    const Packet& front() const { return fetched_.front().packet; }
    Packet pop();
    /// No read may be in flight.
    void clear() { *this = PacketFetcher(depth_); }

private:
    struct Buffer {
        std::uint64_t address;
        std::uint64_t packets;
        ResourceId resource;
    };

    struct Slot {
        Packet packet;
        Time arrival = never;
    };

    unsigned depth_;
    std::deque<Buffer> buffers_;
    std::deque<Slot> fetched_;
    std::uint64_t popped_ = 0;
};

} // namespace durango::detail
