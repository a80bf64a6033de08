#include <durango/surface/block_fields.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

/// The texels of a block to be encoded. A block of one colour has only one.
struct GivenTexels {
    BlockCodes codes;
    unsigned count;

    const TexelCodes& operator[](unsigned texel) const { return codes[texel < count ? texel : 0]; }
};

/// A line between two endpoints, in some of the channels.
class EndpointLine {
public:
    /// It ends at the texel that is furthest from the first, and starts at the one that is furthest from
    /// that. So the first texel lies in its first half, as BC6H and BC7 need.
    EndpointLine(const GivenTexels& texels, unsigned first_channel, unsigned end_channel)
        : first_channel_(first_channel), end_channel_(end_channel) {
        const auto furthest_from = [&](const TexelCodes& origin) {
            return *std::max_element(texels.codes.begin(), texels.codes.begin() + texels.count,
                                     [&](const TexelCodes& a, const TexelCodes& b) {
                                         return product(origin, a, a) < product(origin, b, b);
                                     });
        };
        end = furthest_from(texels[0]);
        start = furthest_from(end);
        length_ = product(start, end, end);
    }

    /// The nearest of the points that cut the line into `steps` equal parts. A tie goes to the start.
    int step_of(const TexelCodes& texel, int steps) const {
        return length_ == 0 ? 0
                            : static_cast<int>(
                                  (std::clamp<std::int64_t>(product(start, end, texel), 0, length_) * steps +
                                   (length_ - 1) / 2) /
                                  length_);
    }

    TexelCodes start{};
    TexelCodes end{};

private:
    /// The dot product of the vectors from `origin` to the other two.
    std::int64_t product(const TexelCodes& origin, const TexelCodes& one, const TexelCodes& other) const {
        std::int64_t sum = 0;
        for (unsigned channel = first_channel_; channel < end_channel_; ++channel) {
            sum += std::int64_t{one[channel] - origin[channel]} * (other[channel] - origin[channel]);
        }
        return sum;
    }

    unsigned first_channel_;
    unsigned end_channel_;
    std::int64_t length_ = 0;
};

int narrowed_byte(int code, unsigned bits) {
    return (code * ((1 << bits) - 1) + UINT8_MAX / 2) / UINT8_MAX;
}

int word_of_565(const TexelCodes& color) {
    return narrowed_byte(color[0], 5) << 11 | narrowed_byte(color[1], 6) << 5 | narrowed_byte(color[2], 5);
}

/// BC1 to BC5 number the endpoints first, and then the steps between them.
int index_of_step(int step, int steps) {
    return step == 0 ? 0 : step == steps ? 1 : step + 1;
}

void put_colors(const GivenTexels& texels, bool is_bc1, BlockBits& bits) {
    const auto is_transparent = [&](const TexelCodes& texel) { return is_bc1 && texel[3] <= UINT8_MAX / 2; };
    const bool has_three =
        std::any_of(texels.codes.begin(), texels.codes.begin() + texels.count, is_transparent);
    EndpointLine line(texels, 0, 3);
    if ((word_of_565(line.start) > word_of_565(line.end)) == has_three) {
        std::swap(line.start, line.end);
    }
    const int first = word_of_565(line.start);
    const int second = word_of_565(line.end);
    bits.put(first, 16);
    bits.put(second, 16);
    const int steps = has_three ? 2 : 3;
    for (unsigned texel = 0; texel < texels_per_block; ++texel) {
        const int step = first == second ? 0 : line.step_of(texels[texel], steps);
        bits.put(is_transparent(texels[texel]) ? 3 : index_of_step(step, steps), 2);
    }
}

void put_one_channel(const GivenTexels& texels, unsigned channel, BlockBits& bits) {
    EndpointLine line(texels, channel, channel + 1);
    if (line.start[channel] < line.end[channel]) {
        std::swap(line.start, line.end);
    }
    bits.put(line.start[channel], 8);
    bits.put(line.end[channel], 8);
    for (unsigned texel = 0; texel < texels_per_block; ++texel) {
        bits.put(index_of_step(line.step_of(texels[texel], 7), 7), 3);
    }
}

void put_rising_indices(const GivenTexels& texels, const EndpointLine& line, unsigned width,
                        BlockBits& bits) {
    for (unsigned texel = 0; texel < texels_per_block; ++texel) {
        bits.put(line.step_of(texels[texel], (1 << width) - 1), texel == 0 ? width - 1 : width);
    }
}

/// The mode with two endpoints of ten bits.
void put_bc6h(const GivenTexels& texels, bool is_signed, BlockBits& bits) {
    const EndpointLine line(texels, 0, 3);
    bits.put(3, 5);
    for (const TexelCodes& endpoint : {line.start, line.end}) {
        for (unsigned channel = 0; channel < 3; ++channel) {
            bits.put(endpoint[channel] / (is_signed ? 62 : 31), 10);
        }
    }
    put_rising_indices(texels, line, 4, bits);
}

/// Mode 5, without a rotation.
void put_bc7(const GivenTexels& texels, BlockBits& bits) {
    const EndpointLine color(texels, 0, 3);
    const EndpointLine alpha(texels, 3, 4);
    bits.put(1 << 5, 8);
    for (unsigned channel = 0; channel < 3; ++channel) {
        bits.put(narrowed_byte(color.start[channel], 7), 7);
        bits.put(narrowed_byte(color.end[channel], 7), 7);
    }
    bits.put(alpha.start[3], 8);
    bits.put(alpha.end[3], 8);
    put_rising_indices(texels, color, 2, bits);
    put_rising_indices(texels, alpha, 2, bits);
}

/// Signed codes are negative numbers here. BC6H has only finite halves.
TexelCodes codes_of(const Format& format, const Color& color) {
    constexpr int largest_half = 0x7BFF;
    const bool is_signed = format.block_numbers == Format::Encoding::snorm;
    const Format& plain = texel_format_of(format);
    std::array<std::uint8_t, 8> bytes{};
    plain.encode(color, bytes.data());
    BlockBits bits(bytes.data(), plain.bytes);
    TexelCodes codes{};
    for (unsigned channel = 0; channel < codes.size(); ++channel) {
        if (format.packing == Packing::bc6h) {
            const int size = std::min(bits.take(15), std::isnan(color[channel]) ? 0 : largest_half);
            codes[channel] = bits.take(1) == 0 ? size : is_signed ? -size : 0;
        } else {
            codes[channel] = is_signed ? with_sign_of(bits.take(8), 8) : bits.take(8);
        }
    }
    return codes;
}

} // namespace

void encode_block(const Format& format, const Color* texels, unsigned count, std::uint8_t* block) {
    GivenTexels given{{}, count};
    std::transform(texels, texels + count, given.codes.begin(),
                   [&](const Color& color) { return codes_of(format, color); });
    BlockBits bits;
    switch (format.packing) {
    case Packing::bc1:
        put_colors(given, true, bits);
        break;
    case Packing::bc2:
        for (unsigned texel = 0; texel < texels_per_block; ++texel) {
            bits.put(narrowed_byte(given[texel][3], 4), 4);
        }
        put_colors(given, false, bits);
        break;
    case Packing::bc3:
        put_one_channel(given, 3, bits);
        put_colors(given, false, bits);
        break;
    case Packing::bc6h:
        put_bc6h(given, format.block_numbers == Format::Encoding::snorm, bits);
        break;
    case Packing::bc7:
        put_bc7(given, bits);
        break;
    default:
        put_one_channel(given, 0, bits);
        if (format.packing == Packing::bc5) {
            put_one_channel(given, 1, bits);
        }
    }
    bits.store(block);
}

} // namespace durango::detail
