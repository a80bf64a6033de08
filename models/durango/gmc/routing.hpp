/// The MCD's choice of bus: one pure function of the page and the access.
#pragma once

#include <durango/memory/encryption.hpp>
#include <durango/memory/page_table.hpp>

namespace durango {

enum class Route : std::uint8_t {
    esram,
    garlic,
    onion,
    gds,
    garlic_and_onion, ///< one 32-byte chunk of the line takes GARLIC, and the other ONION
    unmapped,
    read_only, ///< a write that the page forbids
};

/// `bytes` is the access's mask within its line.
[[gnu::always_inline]] constexpr Route route(const Page& page, bool write, ByteMask bytes) {
    if (page.location == Location::unmapped) {
        return Route::unmapped;
    }
    if (write && page.flags.gpu_readonly) {
        return Route::read_only;
    }
    if (page.location != Location::dram) {
        return page.location == Location::esram ? Route::esram : Route::gds;
    }
    if (page.flags.gpu_coherent) {
        return Route::onion;
    }
    if (!write || !page.flags.encrypted() || !splits_cipher_block(bytes)) {
        return Route::garlic;
    }
    // Only the MCT can read, merge and write. It gets every chunk that leaves a cipher block partly written.
    for (const ByteMask chunk : {bytes & first_bytes(bus_chunk_size), bytes & ~first_bytes(bus_chunk_size)}) {
        if (chunk != 0 && !splits_cipher_block(chunk)) {
            return Route::garlic_and_onion;
        }
    }
    return Route::onion;
}

} // namespace durango
