/// Formats as buffer and image descriptors number them: a data format for the bits, and a number format for
/// their meaning.
#pragma once

#include <durango/core/bit_cast.hpp>
#include <durango/surface/image_view.hpp>

namespace durango::detail {

/// Four channels, as a shader's registers hold them: floats, or integers if the format has integers.
using ChannelWords = std::array<std::uint32_t, 4>;

struct HardwareFormat {
    unsigned data = 0;
    unsigned number = 0;
    std::array<ImageView::Source, 4> swizzle{};
};

/// The format of the bytes in memory, before any swizzle. Null if it is not supported.
const Format* format_of(unsigned data_format, unsigned number_format);
HardwareFormat hardware_format_of(const Format& format);

bool has_integers(const Format& format);
/// Missing channels read as 0, and a missing alpha as 1.
ChannelWords decode_words(const Format& format, const std::uint8_t* pixel);
void encode_words(const Format& format, const ChannelWords& words, std::uint8_t* pixel);

/// What a load gives for the channels in memory.
inline ChannelWords apply_swizzle(const ChannelWords& stored, const std::array<ImageView::Source, 4>& swizzle,
                                  bool are_integers) {
    const std::uint32_t one = are_integers ? 1 : bit_cast<std::uint32_t>(1.0F);
    const std::array<std::uint32_t, 8> by_source{0, one, 0, 0, stored[0], stored[1], stored[2], stored[3]};
    const auto channel = [&](unsigned index) { return by_source[static_cast<unsigned>(swizzle[index])]; };
    return {channel(0), channel(1), channel(2), channel(3)};
}
/// The channels that a store writes to memory.
ChannelWords undo_swizzle(const ChannelWords& given, const std::array<ImageView::Source, 4>& swizzle);

} // namespace durango::detail
