/// BC1 to BC5, and the conversion of any decoded block to colours.
#include <durango/surface/block_fields.hpp>
#include <durango/surface/pixel_arrays.hpp>

namespace durango::detail {
namespace {

TexelCodes bytes_of_565(int word) {
    return {widened_to_byte(word >> 11, 5), widened_to_byte(word >> 5 & 63, 6), widened_to_byte(word & 31, 5),
            UINT8_MAX};
}

/// Only in BC1 do endpoints in rising order mean three colours and transparent black.
BlockCodes decode_colors(const std::uint8_t* block, bool is_bc1) {
    BlockBits bits(block, 8);
    const int first = bits.take(16);
    const int second = bits.take(16);
    const bool has_four = first > second || !is_bc1;
    std::array<TexelCodes, 4> palette{bytes_of_565(first), bytes_of_565(second)};
    for (unsigned channel = 0; channel < 4; ++channel) {
        const int sum = palette[0][channel] + palette[1][channel];
        palette[2][channel] = has_four ? (sum + palette[0][channel]) / 3 : sum / 2;
        palette[3][channel] = has_four ? (sum + palette[1][channel]) / 3 : 0;
    }
    BlockCodes texels;
    for (TexelCodes& texel : texels) {
        texel = palette[static_cast<std::size_t>(bits.take(2))];
    }
    return texels;
}

/// A block of BC4.
void decode_one_channel(const std::uint8_t* block, bool is_signed, unsigned channel, BlockCodes& texels) {
    BlockBits bits(block, 8);
    const int first = is_signed ? with_sign_of(bits.take(8), 8) : bits.take(8);
    const int second = is_signed ? with_sign_of(bits.take(8), 8) : bits.take(8);
    std::array<int, 8> palette{
        first, second, 0, 0, 0, 0, is_signed ? INT8_MIN : 0, is_signed ? INT8_MAX : UINT8_MAX};
    for (int step = 1; step < (first > second ? 7 : 5); ++step) {
        palette[static_cast<std::size_t>(step) + 1] = first > second
                                                          ? (first * (7 - step) + second * step) / 7
                                                          : (first * (5 - step) + second * step) / 5;
    }
    for (TexelCodes& texel : texels) {
        texel[channel] = palette[static_cast<std::size_t>(bits.take(3))] & UINT8_MAX;
    }
}

BlockCodes decode_codes(const Format& format, const std::uint8_t* block) {
    const bool is_signed = format.block_numbers == Format::Encoding::snorm;
    BlockCodes texels{};
    switch (format.packing) {
    case Packing::bc1:
        return decode_colors(block, true);
    case Packing::bc2: {
        texels = decode_colors(block + 8, false);
        BlockBits alphas(block, 8);
        for (TexelCodes& texel : texels) {
            texel[3] = widened_to_byte(alphas.take(4), 4);
        }
        return texels;
    }
    case Packing::bc3:
        texels = decode_colors(block + 8, false);
        decode_one_channel(block, false, 3, texels);
        return texels;
    case Packing::bc6h:
        return decode_bc6h(block, is_signed);
    case Packing::bc7:
        return decode_bc7(block);
    default:
        texels.fill({0, 0, 0, is_signed ? INT8_MAX : UINT8_MAX});
        decode_one_channel(block, is_signed, 0, texels);
        if (format.packing == Packing::bc5) {
            decode_one_channel(block + 8, is_signed, 1, texels);
        }
        return texels;
    }
}

} // namespace

const Format& texel_format_of(const Format& format) {
    static const Format& halves = find_format("rgba16f");
    static const Format& srgb = find_format("rgba8_srgb");
    static const Format& snorm = find_format("rgba8_snorm");
    static const Format& unorm = find_format("rgba8");
    return format.block_shift() == 0                         ? format
           : format.packing == Packing::bc6h                 ? halves
           : format.block_numbers == Format::Encoding::srgb  ? srgb
           : format.block_numbers == Format::Encoding::snorm ? snorm
                                                             : unorm;
}

void expand_block(const Format& format, const std::uint8_t* block, std::uint8_t* texels) {
    const BlockCodes codes = decode_codes(format, block);
    const auto store = [&](auto narrow) {
        std::array<decltype(narrow), std::size_t{4} * texels_per_block> channels;
        for (unsigned index = 0; index < channels.size(); ++index) {
            channels[index] = static_cast<decltype(narrow)>(codes[index / 4][index % 4]);
        }
        std::memcpy(texels, channels.data(), sizeof(channels));
    };
    format.packing == Packing::bc6h ? store(std::uint16_t{}) : store(std::uint8_t{});
}

BlockTexels decode_block(const Format& format, const std::uint8_t* block) {
    std::array<std::uint8_t, std::size_t{texels_per_block} * Format::largest> bytes;
    expand_block(format, block, bytes.data());
    BlockTexels texels;
    decode_pixels(texel_format_of(format), bytes.data(), texels_per_block, texels.data());
    return texels;
}

} // namespace durango::detail
