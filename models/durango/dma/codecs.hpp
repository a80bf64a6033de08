/// The codecs of the DMA engines, on real data.
/// An LZ chunk is its length as a 32-bit word, then that many bytes of DEFLATE (RFC 1951).
#pragma once

#include <durango/dma/transfer.hpp>

#include <memory>

namespace durango {

/// Of a chunk's uncompressed bytes.
constexpr std::uint64_t largest_lz_chunk = 0x3FFFE0;

/// With a window of 1 KiB and fixed Huffman codes. Both LZ functions throw `InputError` for an address that
/// is not a multiple of 4, and this one for a source that is larger than a chunk.
std::unique_ptr<Transfer> lz_encoding(AddressRange from, AddressRange to);
/// With a window of up to 4 KiB.
std::unique_ptr<Transfer> lz_decoding(AddressRange from, AddressRange to);
/// To the planes Y, U and V, one after the other, subsampled as the picture is.
std::unique_ptr<Transfer> jpeg_decoding(AddressRange from, AddressRange to);

} // namespace durango
