#include <durango/render/color_merger.hpp>

#include <durango/links/target_blend.hpp>
#include <durango/render/blender.hpp>
#include <durango/surface/hardware_format.hpp>
#include <durango/surface/pixel_arrays.hpp>

namespace durango::detail {
namespace {

/// The bits of a pixel that the write mask protects.
std::array<std::uint8_t, Format::largest> kept_bits_of(const Format& format, unsigned write_mask) {
    std::array<std::uint64_t, 2> words{};
    for (unsigned index = 0; index < format.channels.size(); ++index) {
        if (const Format::Channel channel = format.channels[index]; (write_mask >> index & 1) == 0) {
            words[channel.shift / 64] |= first_lanes(channel.bits) << channel.shift % 64;
        }
    }
    return bit_cast<std::array<std::uint8_t, Format::largest>>(words);
}

void convert_colors(const TileWork& work, const TargetBlend& blend, PixelRange range, TileBytes& elements) {
    const Tile& tile = *work.tile;
    const Format& format = work.surface().format();
    const bool clears = tile.state->operation == RenderState::Operation::clear;
    const bool is_exported = !clears && (tile.exported >> work.index & 1) != 0;
    std::uint8_t* const first = &elements[range.first * format.bytes];
    if (is_exported && has_integers(format)) {
        for (std::size_t pixel = range.first; pixel < range.end; ++pixel) {
            encode_words(format, bit_cast<ChannelWords>(tile.colors[work.index][pixel]),
                         &elements[pixel * format.bytes]);
        }
    } else if (is_blending(blend)) {
        TileColors colors;
        decode_pixels(format, first, range.count(), &colors[range.first]);
        blend_colors(work, blend, range, colors);
        encode_pixels(format, &colors[range.first], range.count(), first);
    } else if (is_exported) {
        encode_pixels(format, &tile.colors[work.index][range.first], range.count(), first);
    } else {
        format.encode(clears ? work.target->cleared_to : tile.state->color, elements.data());
        repeat_first_element(format.bytes, elements);
    }
}

} // namespace

void merge_colors(const TileWork& work, const TargetBlend& blend, PixelMask pixels, TileBytes& elements) {
    if (pixels == 0) {
        return;
    }
    const PixelRange range{lowest_bit(pixels),
                           pixels_per_tile - static_cast<unsigned>(__builtin_clzll(pixels))};
    if (blend.write_mask == RenderState::all_channels) {
        convert_colors(work, blend, range, elements);
        return;
    }
    const TileBytes old = elements;
    convert_colors(work, blend, range, elements);
    const Format& format = work.surface().format();
    TileBytes kept;
    std::memcpy(kept.data(), kept_bits_of(format, blend.write_mask).data(), Format::largest);
    repeat_first_element(format.bytes, kept);
    for (std::size_t byte = range.first * format.bytes; byte < range.end * format.bytes; ++byte) {
        elements[byte] = static_cast<std::uint8_t>((elements[byte] & ~kept[byte]) | (old[byte] & kept[byte]));
    }
}

} // namespace durango::detail
