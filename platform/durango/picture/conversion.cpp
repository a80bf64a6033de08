/// Changes a picture's format.
#include <durango/picture/picture.hpp>
#include <durango/surface/blocks.hpp>
#include <durango/surface/hardware_format.hpp>

#include <algorithm>
#include <functional>

namespace durango::detail {
namespace {

Format without_srgb(Format format) {
    for (Format::Encoding* encoding : {&format.encoding, &format.block_numbers}) {
        *encoding = *encoding == Format::Encoding::srgb ? Format::Encoding::unorm : *encoding;
    }
    return format;
}

bool hold_the_same(const Format& one, const Format& other) {
    const auto is_same = [](Format::Channel a, Format::Channel b) {
        return a.shift == b.shift && a.bits == b.bits;
    };
    return one.bytes == other.bytes && one.encoding == other.encoding && one.packing == other.packing &&
           one.block_numbers == other.block_numbers &&
           std::equal(one.channels.begin(), one.channels.end(), other.channels.begin(), is_same);
}

/// Between integers and a UNORM format, the integers are that format's codes.
Color scale_between(const Format& from, const Format& to) {
    Color scale{1, 1, 1, 1};
    const Format& unorm = texel_format_of(has_integers(from) ? to : from);
    if (has_integers(from) == has_integers(to) ||
        (unorm.encoding != Format::Encoding::unorm && unorm.encoding != Format::Encoding::srgb)) {
        return scale;
    }
    for (unsigned channel = 0; channel < scale.size(); ++channel) {
        if (from.channels[channel].bits != 0 && unorm.channels[channel].bits != 0) {
            const auto largest = static_cast<float>((1U << unorm.channels[channel].bits) - 1);
            scale[channel] = has_integers(from) ? 1 / largest : largest;
        }
    }
    return scale;
}

/// Reads or writes one layer of a mip in squares of 4x4 texels, whether or not its format has blocks.
struct TexelSquares {
    const Format& format;
    std::uint8_t* bytes;
    std::size_t row_bytes;
    unsigned width;
    unsigned height;

    /// Past the edge, it is the last texel.
    std::uint8_t* element(unsigned x, unsigned y) const {
        return bytes + (std::min(y, height - 1) >> format.block_shift()) * row_bytes +
               std::size_t{std::min(x, width - 1) >> format.block_shift()} * format.bytes;
    }

    BlockTexels read(unsigned x, unsigned y) const {
        if (format.block_shift() != 0) {
            return decode_block(format, element(x, y));
        }
        BlockTexels texels;
        for (unsigned index = 0; index < texels.size(); ++index) {
            texels[index] = format.decode(element(x + index % block_edge, y + index / block_edge));
        }
        return texels;
    }

    void write(unsigned x, unsigned y, const BlockTexels& texels) const {
        if (format.block_shift() != 0) {
            encode_block(format, texels.data(), texels_per_block, element(x, y));
            return;
        }
        // Backwards, so that a texel within the edge is written after those past it.
        for (unsigned index = texels_per_block; index-- > 0;) {
            format.encode(texels[index], element(x + index % block_edge, y + index / block_edge));
        }
    }
};

TexelSquares squares_of(Picture& picture, const Format& format, unsigned mip, unsigned layer) {
    return {format, reinterpret_cast<std::uint8_t*>(&picture.mips[mip][layer * picture.layer_bytes(mip)]),
            picture.row_bytes(mip), picture.size_of(mip)[0], picture.size_of(mip)[1]};
}

void convert_layer(const TexelSquares& from, const TexelSquares& to) {
    const Color scale = scale_between(from.format, to.format);
    for (unsigned y = 0; y < from.height; y += block_edge) {
        for (unsigned x = 0; x < from.width; x += block_edge) {
            BlockTexels texels = from.read(x, y);
            for (Color& texel : texels) {
                std::transform(texel.begin(), texel.end(), scale.begin(), texel.begin(), std::multiplies<>());
            }
            to.write(x, y, texels);
        }
    }
}

} // namespace

void convert_picture(Picture& picture, const Format& format) {
    const Format from = without_srgb(*picture.format);
    const Format to = without_srgb(format);
    if (hold_the_same(from, to)) {
        picture.format = &format;
        return;
    }
    Picture result{picture.width, picture.height, &format, picture.layers, picture.is_volume};
    result.check(static_cast<unsigned>(picture.mips.size()));
    for (unsigned mip = 0; mip < picture.mips.size(); ++mip) {
        result.mips.emplace_back(result.layer_bytes(mip) * result.size_of(mip)[2], '\0');
        for (unsigned layer = 0; layer < result.size_of(mip)[2]; ++layer) {
            convert_layer(squares_of(picture, from, mip, layer), squares_of(result, to, mip, layer));
        }
    }
    picture = std::move(result);
}

} // namespace durango::detail
