#pragma once

#include <durango/core/units.hpp>

namespace durango {

/// Deals an address space out to channels, 256 bytes at a time. The count need not be a power of two.
class Interleave {
public:
    static constexpr std::uint64_t stripe = 256;

    explicit Interleave(unsigned channels)
        : channels_(channels), shift_(is_power_of_two(channels) ? lowest_bit(channels) : no_shift) {}

    unsigned channels() const { return channels_; }

    unsigned channel_of(std::uint64_t address) const {
        return static_cast<unsigned>(address / stripe - round_of(address) * channels_);
    }

    /// So that an interleave can serve as a routing function.
    unsigned operator()(std::uint64_t address) const { return channel_of(address); }

    /// The address inside its channel.
    std::uint64_t local(std::uint64_t address) const { return round_of(address) * stripe + address % stripe; }

private:
    static constexpr unsigned no_shift = ~0U;

    std::uint64_t round_of(std::uint64_t address) const {
        return shift_ != no_shift ? address / stripe >> shift_ : address / stripe / channels_;
    }

    unsigned channels_;
    unsigned shift_;
};

} // namespace durango
