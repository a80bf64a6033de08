#include <durango/surface/hardware_format.hpp>

#include <durango/core/bit_cast.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

using ChannelSource = ImageView::Source;

constexpr unsigned separate_formats = 21;
/// The packed formats have consecutive numbers, in the order of `Packing`.
constexpr unsigned first_packed_format = 34;
constexpr unsigned data_formats = first_packed_format + 8;
constexpr unsigned number_formats = 10;

/// The bits of each channel, from the lowest, by IMG_DATA_FORMAT. Those of buffers have the same numbers.
constexpr std::array<std::array<std::uint8_t, 4>, separate_formats> channel_bits{{{},
                                                                                  {8},
                                                                                  {16},
                                                                                  {8, 8},
                                                                                  {32},
                                                                                  {16, 16},
                                                                                  {11, 11, 10},
                                                                                  {},
                                                                                  {2, 10, 10, 10},
                                                                                  {10, 10, 10, 2},
                                                                                  {8, 8, 8, 8},
                                                                                  {32, 32},
                                                                                  {16, 16, 16, 16},
                                                                                  {32, 32, 32},
                                                                                  {32, 32, 32, 32},
                                                                                  {},
                                                                                  {5, 6, 5},
                                                                                  {5, 5, 5, 1},
                                                                                  {1, 5, 5, 5},
                                                                                  {4, 4, 4, 4},
                                                                                  {24}}};

/// By IMG_NUM_FORMAT.
constexpr std::array<std::optional<Format::Encoding>, number_formats> number_encodings{
    Format::Encoding::unorm,
    Format::Encoding::snorm,
    Format::Encoding::unsigned_scaled,
    Format::Encoding::signed_scaled,
    Format::Encoding::unsigned_integer,
    Format::Encoding::signed_integer,
    std::nullopt,
    Format::Encoding::real,
    std::nullopt,
    Format::Encoding::srgb};

std::optional<Format> make_format(unsigned data, unsigned number) {
    if (data >= separate_formats) {
        const auto named = std::find_if(formats().begin(), formats().end(), [&](const Format& format) {
            const HardwareFormat hardware = hardware_format_of(format);
            return hardware.data == data && hardware.number == number;
        });
        return named != formats().end() ? std::optional(*named) : std::nullopt;
    }
    const std::array<std::uint8_t, 4>& bits = channel_bits[data];
    const std::optional<Format::Encoding> encoding = number_encodings[number];
    const bool has_floats = bits[0] == 11 || bits[0] == 16 || bits[0] == 32;
    const bool has_one_bit = std::count(bits.begin(), bits.end(), 1) > 0;
    if (bits[0] == 0 || !encoding || (encoding == Format::Encoding::real && !has_floats) ||
        (encoding == Format::Encoding::srgb && bits[0] != 8) ||
        (encoding == Format::Encoding::snorm && has_one_bit)) {
        return {};
    }
    Format format{"a descriptor's format", "", 0, *encoding, {}};
    unsigned shift = 0;
    for (unsigned index = 0; index < bits.size() && bits[index] != 0; shift += bits[index++]) {
        format.channels[index] = {static_cast<std::uint8_t>(shift), bits[index]};
    }
    format.bytes = shift == 24 ? 4 : shift / 8;
    return format;
}

std::size_t channel_of(ChannelSource source) {
    return static_cast<std::size_t>(source) - static_cast<std::size_t>(ChannelSource::red);
}

} // namespace

const Format* format_of(unsigned data_format, unsigned number_format) {
    static const auto all = [] {
        std::array<std::optional<Format>, data_formats * number_formats> table;
        for (unsigned index = 0; index < table.size(); ++index) {
            table[index] = make_format(index / number_formats, index % number_formats);
        }
        return table;
    }();
    if (data_format >= data_formats || number_format >= number_formats) {
        return nullptr;
    }
    const std::optional<Format>& format = all[data_format * number_formats + number_format];
    return format ? &*format : nullptr;
}

HardwareFormat hardware_format_of(const Format& format) {
    HardwareFormat result{
        0, 0, {ChannelSource::zero, ChannelSource::zero, ChannelSource::zero, ChannelSource::one}};
    std::array<std::uint8_t, 4> bits{};
    for (unsigned index = 0; index < 4 && format.channels[index].bits != 0; ++index) {
        const auto position =
            std::count_if(format.channels.begin(), format.channels.end(), [&](Format::Channel other) {
                return other.bits != 0 && other.shift < format.channels[index].shift;
            });
        bits[static_cast<std::size_t>(position)] = format.channels[index].bits;
        result.swizzle[index] = static_cast<ChannelSource>(static_cast<int>(ChannelSource::red) + position);
    }
    result.data = format.packing != Packing::separate
                      ? first_packed_format + static_cast<unsigned>(format.packing) -
                            static_cast<unsigned>(Packing::shared_exponent)
                      : static_cast<unsigned>(std::find(channel_bits.begin(), channel_bits.end(), bits) -
                                              channel_bits.begin());
    const Format::Encoding encoding = format.block_shift() != 0 ? format.block_numbers : format.encoding;
    result.number = static_cast<unsigned>(
        std::find(number_encodings.begin(), number_encodings.end(), encoding) - number_encodings.begin());
    return result;
}

ChannelWords undo_swizzle(const ChannelWords& given, const std::array<ChannelSource, 4>& swizzle) {
    ChannelWords stored{};
    for (unsigned index = 4; index-- > 0;) {
        if (swizzle[index] >= ChannelSource::red) {
            stored[channel_of(swizzle[index])] = given[index];
        }
    }
    return stored;
}

} // namespace durango::detail
