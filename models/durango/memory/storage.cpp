#include <durango/memory/storage.hpp>

namespace durango {
namespace {

constexpr LineData zeros{};

bool is_all_zero(const std::uint8_t* data, ByteMask mask) {
    LineData selected{};
    copy_masked(selected.data(), data, mask);
    return selected == zeros;
}

} // namespace

Storage::Chunk* Storage::find(std::uint64_t address) const {
    const std::unique_ptr<Chunk>* chunk = chunks_.find(address / chunk_size);
    return chunk != nullptr ? chunk->get() : nullptr;
}

void Storage::read(std::uint64_t address, std::uint8_t* data, ByteMask mask) const {
    const Chunk* chunk = find(address);
    copy_masked(data, chunk != nullptr ? chunk->data() + address % chunk_size : zeros.data(), mask);
}

void Storage::write(std::uint64_t address, const std::uint8_t* data, ByteMask mask) {
    // Traces without data write zeros, and must not fill the host's memory however long they are.
    if (find(address) != nullptr || !is_all_zero(data, mask)) {
        copy_masked(pointer_to(address), data, mask);
    }
}

std::uint8_t* Storage::pointer_to(std::uint64_t address) {
    std::unique_ptr<Chunk>& chunk = chunks_[address / chunk_size];
    if (!chunk) {
        chunk = std::make_unique<Chunk>();
        ++resident_chunks_;
    }
    return chunk->data() + address % chunk_size;
}

} // namespace durango
