#pragma once

#include <durango/core/input_error.hpp>
#include <durango/core/line.hpp>
#include <durango/core/units.hpp>

namespace durango {

/// Interleaves an address space across channels, by default in stripes of 256 bytes. The size of a stripe is
/// a power of two; the number of channels need not be.
class Interleave {
public:
    static constexpr std::uint64_t stripe = stripe_size;

    explicit Interleave(unsigned channels, Bytes size = Bytes{stripe})
        : channels_(channels), size_(size.value) {
        if (channels == 0) {
            throw InputError("the number of channels or slices is 0; expected at least 1");
        }
        if (!is_power_of_two(size_) || size_ < line_size) {
            throw InputError("the interleave is " + std::to_string(size_) +
                             " B; expected a power of two of at least 64 B");
        }
    }

    unsigned channels() const { return static_cast<unsigned>(channels_.value()); }

    unsigned channel_of(std::uint64_t address) const {
        return static_cast<unsigned>(channels_.remainder(address >> lowest_bit(size_)));
    }

    /// So that an interleave can serve as a routing function.
    unsigned operator()(std::uint64_t address) const { return channel_of(address); }

    /// The address inside its channel.
    std::uint64_t local(std::uint64_t address) const {
        return channels_.quotient(address >> lowest_bit(size_)) * size_ + (address & (size_ - 1));
    }

    /// An aligned span that lies in one channel, from any base address that is a multiple of 256.
    std::uint64_t contiguous() const { return size_ < stripe ? size_ : stripe; }

private:
    Divisor channels_;
    std::uint64_t size_;
};

} // namespace durango
