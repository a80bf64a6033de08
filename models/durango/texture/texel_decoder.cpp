#include <durango/texture/texel_decoder.hpp>

namespace durango::detail {
namespace {

std::array<float, 256> values_of_bytes(const char* format) {
    std::array<float, 256> values{};
    for (unsigned code = 0; code < values.size(); ++code) {
        const std::array<std::uint8_t, 4> pixel{static_cast<std::uint8_t>(code)};
        values[code] = find_format(format).decode(pixel.data())[0];
    }
    return values;
}

struct DecodedBlock {
    std::array<std::uint64_t, 2> bits;
    Packing packing;
    Format::Encoding numbers;
    BlockTexels texels;
};

constexpr unsigned decoded_block_bits = 10;

} // namespace

TexelDecoder::TexelDecoder(const Format& format, const Pieces& pieces, bool keeps_integers)
    : format_(format), texels_(pieces.texels.data()) {
    static const std::array<float, 256> unorm = values_of_bytes("rgba8");
    static const std::array<float, 256> srgb = values_of_bytes("rgba8_srgb");
    if (format.channels[0].shift == 0 && format.channels[3].bits == 8 &&
        (format.encoding == Format::Encoding::unorm || format.encoding == Format::Encoding::srgb)) {
        colors_ = (format.encoding == Format::Encoding::srgb ? srgb : unorm).data();
        alphas_ = unorm.data();
        way_ = Way::bytes;
    } else if (format.channels[3].bits == 16 && format.encoding == Format::Encoding::real) {
        way_ = Way::halves;
    } else if (format.block_shift() != 0) {
        way_ = Way::blocks;
    } else if (keeps_integers) {
        way_ = Way::integers;
    }
}

[[gnu::noinline]] const BlockTexels& TexelDecoder::decoded(const std::uint8_t* block) const {
    // Entries are found by the block's bits, so none is ever stale.
    static std::array<DecodedBlock, 1U << decoded_block_bits> known{};
    std::array<std::uint64_t, 2> bits{};
    format_.bytes == 8 ? std::memcpy(bits.data(), block, 8) : std::memcpy(bits.data(), block, 16);
    DecodedBlock& entry =
        known[(bits[0] * 0x9E3779B97F4A7C15 + bits[1] * 0xC2B2AE3D27D4EB4F) >> (64 - decoded_block_bits)];
    if (entry.bits[0] != bits[0] || entry.bits[1] != bits[1] || entry.packing != format_.packing ||
        entry.numbers != format_.block_numbers) {
        entry = {bits, format_.packing, format_.block_numbers, decode_block(format_, block)};
    }
    return entry.texels;
}

} // namespace durango::detail
