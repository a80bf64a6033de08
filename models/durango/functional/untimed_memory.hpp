/// Performs a wave's accesses to memory in no simulated time.
#pragma once

#include <durango/core/initiator_port.hpp>
#include <durango/functional/stripe_cache.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// It uses pointers into the memories' storage. Where a cache may have a say (on a coherent page, or if
/// something else uses the L2), it uses debug transport.
class UntimedMemory {
public:
    InitiatorPort to_l2{"to_l2"};
    /// If set, it takes a debug request for a physical address straight to the DRAM, which is the faster way
    /// to get a pointer.
    std::function<bool(const Transaction&)> to_dram;

    UntimedMemory(const PageTable& pages, bool is_l2_unused);

    /// Returns the lines that it used.
    unsigned perform(LaneAccess& access);

    /// The bytes must lie in one stripe. Returns false if its page is not mapped; it then reads as zeros.
    bool transfer(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size);
    /// A hint that a transfer will follow.
    void prefetch(std::uint64_t address) const { stripes_.prefetch(address); }

    Stripe stripe_of(std::uint64_t address) {
        return stripes_.find(address, [this](std::uint64_t first) { return look_up(first); });
    }
    /// A stripe's pointer is valid until this changes.
    std::uint64_t generation() const { return generation_; }

private:
    Stripe look_up(std::uint64_t address);
    void transport(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size);

    const PageTable& pages_;
    bool is_l2_unused_;
    StripeCache stripes_;
    std::uint64_t generation_ = 0;
    std::shared_ptr<void> remap_handler_;
    TransactionPool pool_;
    TransactionPool direct_requests_; // these keep their extension
    Pieces pieces_;
};

} // namespace durango::detail
