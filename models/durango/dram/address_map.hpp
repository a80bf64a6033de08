/// Maps a channel's addresses to DRAM banks and rows.
#pragma once

#include <durango/core/units.hpp>

namespace durango {

class Parameters;

/// The organisation of one rank, and its address mapping. Every count is a power of two.
struct DramGeometry {
    Bytes bus_width{8};
    unsigned banks = 8;
    unsigned rows = 32768;
    Bytes row_size = kibibytes(8);

    /// The size of a burst gives row:column:bank order, that of a row gives row:bank:column, and that of a
    /// bank gives bank:row:column.
    Bytes bank_interleave = kibibytes(8);
    bool bank_hash = true;

    Bytes capacity() const { return row_size * banks * rows; }
    Bytes burst_size() const;

    void declare(Parameters& parameters);
};

struct DramLocation {
    unsigned bank;
    std::uint32_t row;
};

class AddressMap {
public:
    explicit AddressMap(const DramGeometry& geometry);

    DramLocation locate(std::uint64_t address) const {
        const auto row = static_cast<std::uint32_t>(offset_in_bank(address) >> row_shift_);
        auto bank = static_cast<unsigned>(address >> bank_shift_);
        for (std::uint32_t rest = hashed_ ? row : 0; rest != 0; rest >>= bank_bits_) {
            bank ^= rest;
        }
        return {bank & ((1U << bank_bits_) - 1), row};
    }

    std::uint64_t offset_in_bank(std::uint64_t address) const {
        const std::uint64_t below = address & ((std::uint64_t{1} << bank_shift_) - 1);
        return (address >> (bank_shift_ + bank_bits_) << bank_shift_) | below;
    }

private:
    unsigned bank_shift_;
    unsigned bank_bits_;
    unsigned row_shift_;
    bool hashed_;
};

} // namespace durango
