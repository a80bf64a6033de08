#include <durango/render/color_merger.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/links/target_blend.hpp>
#include <durango/surface/hardware_format.hpp>

namespace durango::detail {
namespace {

/// Where a blend's operands are: four colours, and then two numbers.
enum BlendOperand : unsigned {
    source_operand = 0,
    destination_operand = 4,
    constant_operand = 8,
    second_operand = 12,
    zero_operand = 16,
    saturate_operand,
    blend_operands
};

constexpr unsigned alpha_channel = 3;

} // namespace

ColorMerger::ColorMerger(const TileWork& work, const TargetBlend& blend)
    : work_(work), format_(work.surface().format()), blends_(is_blending(blend)),
      has_second_source_(uses_second_source(blend)),
      has_integer_source_(has_integers(format_) && (work.tile->exported >> work.index & 1) != 0) {
    for (unsigned index = 0; index < channels_.size(); ++index) {
        if (const Format::Channel channel = format_.channels[index];
            (blend.write_mask >> index & 1) == 0 && channel.bits != 0) {
            kept_bits_[channel.shift / 64] |= first_lanes(channel.bits) << channel.shift % 64;
            has_mask_ = true;
        }
        if (const BlendEquation& equation = index == alpha_channel ? blend.alpha : blend.color; blends_) {
            channels_[index] = {factor_of(equation.source, index), factor_of(equation.destination, index),
                                equation.operation};
        }
    }
    constant_ = clamped(work.tile->state->blend_constant);
}

ColorMerger::Factor ColorMerger::factor_of(BlendFactor factor, unsigned channel) {
    const auto plain = [](unsigned operand) {
        return Factor{operand, -0.0F, 1};
    }; // it keeps the sign of a zero
    const auto inverse = [](unsigned operand) { return Factor{operand, 1, -1}; };
    switch (factor) {
    case BlendFactor::zero:
        return plain(zero_operand);
    case BlendFactor::one:
        break;
    case BlendFactor::source_color:
        return plain(source_operand + channel);
    case BlendFactor::inverse_source_color:
        return inverse(source_operand + channel);
    case BlendFactor::source_alpha:
        return plain(source_operand + alpha_channel);
    case BlendFactor::inverse_source_alpha:
        return inverse(source_operand + alpha_channel);
    case BlendFactor::destination_color:
        return plain(destination_operand + channel);
    case BlendFactor::inverse_destination_color:
        return inverse(destination_operand + channel);
    case BlendFactor::destination_alpha:
        return plain(destination_operand + alpha_channel);
    case BlendFactor::inverse_destination_alpha:
        return inverse(destination_operand + alpha_channel);
    case BlendFactor::source_alpha_saturate:
        return channel == alpha_channel ? inverse(zero_operand) : plain(saturate_operand);
    case BlendFactor::constant:
        return plain(constant_operand + channel);
    case BlendFactor::inverse_constant:
        return inverse(constant_operand + channel);
    case BlendFactor::second_source_color:
        return plain(second_operand + channel);
    case BlendFactor::inverse_second_source_color:
        return inverse(second_operand + channel);
    case BlendFactor::second_source_alpha:
        return plain(second_operand + alpha_channel);
    case BlendFactor::inverse_second_source_alpha:
        return inverse(second_operand + alpha_channel);
    }
    return inverse(zero_operand);
}

const Color& ColorMerger::source_of(unsigned pixel) const {
    const Tile& tile = *work_.tile;
    return tile.state->operation == RenderState::Operation::clear ? work_.target->cleared_to
                                                                  : tile.color_of(work_.index, pixel);
}

/// To the range of a fixed-point format, in which NaN is 0.
Color ColorMerger::clamped(const Color& color) const {
    if (format_.encoding == Format::Encoding::real) {
        return color;
    }
    const float lowest = format_.encoding == Format::Encoding::snorm ? -1 : 0;
    Color result;
    std::transform(color.begin(), color.end(), result.begin(),
                   [lowest](float value) { return std::isnan(value) ? 0 : std::clamp(value, lowest, 1.0F); });
    return result;
}

/// A NaN passes through every factor, even zero; but `min` and `max` prefer a number to it.
Color ColorMerger::blended(unsigned pixel, const Color& destination) const {
    const Color source = clamped(source_of(pixel));
    const Color second = has_second_source_ ? clamped(work_.tile->color_of(1, pixel)) : Color{};
    std::array<float, blend_operands> operands;
    std::copy(source.begin(), source.end(), &operands[source_operand]);
    std::copy(destination.begin(), destination.end(), &operands[destination_operand]);
    std::copy(constant_.begin(), constant_.end(), &operands[constant_operand]);
    std::copy(second.begin(), second.end(), &operands[second_operand]);
    operands[zero_operand] = 0;
    const float room = 1 - destination[alpha_channel];
    operands[saturate_operand] =
        std::isnan(room) || source[alpha_channel] < room ? source[alpha_channel] : room;
    const auto value_of = [&](const Factor& factor) {
        return factor.bias + factor.sign * operands[factor.operand];
    };

    Color result;
    for (unsigned index = 0; index < result.size(); ++index) {
        const Channel& channel = channels_[index];
        const float added = source[index] * value_of(channel.source);
        const float kept = destination[index] * value_of(channel.destination);
        result[index] = channel.operation == BlendOperation::add                ? added + kept
                        : channel.operation == BlendOperation::subtract         ? added - kept
                        : channel.operation == BlendOperation::reverse_subtract ? kept - added
                        : channel.operation == BlendOperation::min
                            ? std::fmin(source[index], destination[index])
                            : std::fmax(source[index], destination[index]);
    }
    return result;
}

template <unsigned Size>
void ColorMerger::merge_elements(PixelMask pixels, TileBytes& elements) const {
    using Words = std::array<std::uint64_t, 2>;
    // Format conversion is most of the host's cost, so a pixel with the last one's inputs reuses its result.
    bool may_reuse = false;
    Words last_source{};
    Words last_old{};
    Words result{};
    for_each_lane(pixels, [&](unsigned pixel) {
        std::uint8_t* const element = &elements[pixel * Size];
        const Color& source = source_of(pixel);
        const auto bits = bit_cast<Words>(source);
        Words old{};
        if (blends_ || has_mask_) {
            std::memcpy(old.data(), element, Size);
        }
        if (!may_reuse || ((bits[0] ^ last_source[0]) | (bits[1] ^ last_source[1]) | (old[0] ^ last_old[0]) |
                           (old[1] ^ last_old[1])) != 0) {
            has_integer_source_
                ? encode_words(format_, bit_cast<ChannelWords>(source), element)
                : format_.encode(blends_ ? blended(pixel, format_.decode(element)) : source, element);
            std::memcpy(result.data(), element, Size);
            for (unsigned word = 0; word < divide_up(Size, 8); ++word) {
                result[word] ^= (result[word] ^ old[word]) & kept_bits_[word];
            }
            last_source = bits;
            last_old = old;
            may_reuse = !has_second_source_;
        }
        std::memcpy(element, result.data(), Size);
    });
}

void ColorMerger::merge(PixelMask pixels, TileBytes& elements) const {
    switch (format_.bytes) {
    case 1:
        return merge_elements<1>(pixels, elements);
    case 2:
        return merge_elements<2>(pixels, elements);
    case 4:
        return merge_elements<4>(pixels, elements);
    case 8:
        return merge_elements<8>(pixels, elements);
    default:
        return merge_elements<16>(pixels, elements);
    }
}

} // namespace durango::detail
