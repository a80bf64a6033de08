#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace durango::detail {

/// A long array that takes memory only for the chunks that have been written.
template <class Item, std::size_t ChunkSize>
class SparseArray {
public:
    /// Null if nothing near `index` was ever written.
    const Item* find(std::uint64_t index) const {
        const std::uint64_t chunk = index / ChunkSize;
        return chunk < chunks_.size() && chunks_[chunk] ? &(*chunks_[chunk])[index % ChunkSize] : nullptr;
    }

    Item& operator[](std::uint64_t index) {
        const std::uint64_t chunk = index / ChunkSize;
        if (chunk >= chunks_.size()) {
            chunks_.resize(chunk + 1);
        }
        if (!chunks_[chunk]) {
            chunks_[chunk] = std::make_unique<Chunk>();
        }
        return (*chunks_[chunk])[index % ChunkSize];
    }

private:
    using Chunk = std::array<Item, ChunkSize>;

    std::vector<std::unique_ptr<Chunk>> chunks_;
};

} // namespace durango::detail
