#include <durango/render/blender.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/links/target_blend.hpp>
#include <durango/surface/channel_vectors.hpp>

namespace durango::detail {
namespace {

constexpr unsigned alpha_channel = 3;

ColorVector all_channels_of(float value) {
    return ColorVector{value, value, value, value};
}

/// The colours that blend factors are made of.
class BlendOperands {
public:
    BlendOperands(const TileWork& work, const TargetBlend& blend, PixelRange range,
                  const TileColors& destination)
        : range_(range), encoding_(work.surface().format().encoding), destination_(destination),
          constant_(clamped(work.tile->state->blend_constant)) {
        for (unsigned index = 0; index < (uses_second_source(blend) ? 2U : 1U); ++index) {
            for (std::size_t pixel = range.first; pixel < range.end; ++pixel) {
                sources_[index][pixel] =
                    clamped(work.tile->color_of(index == 0 ? work.index : 1, unsigned(pixel)));
            }
        }
    }

    using Vectors = std::array<ColorVector, pixels_per_tile>;

    ColorVector source(std::size_t pixel) const { return sources_[0][pixel]; }
    ColorVector destination(std::size_t pixel) const { return bit_cast<ColorVector>(destination_[pixel]); }

    /// Gives each pixel's factors: three for its colour, and one for its alpha.
    void find_factors(BlendFactor of_color, BlendFactor of_alpha, Vectors& factors) const {
        find_factor(of_color, factors);
        if (of_alpha != of_color) {
            Vectors alphas;
            find_factor(of_alpha, alphas);
            for (std::size_t pixel = range_.first; pixel < range_.end; ++pixel) {
                factors[pixel] = __builtin_shufflevector(factors[pixel], alphas[pixel], 0, 1, 2, 7);
            }
        }
    }

private:
    /// To the range of a fixed-point format, in which NaN is 0.
    ColorVector clamped(const Color& color) const {
        const auto values = bit_cast<ColorVector>(color);
        if (encoding_ == Format::Encoding::real) {
            return values;
        }
        const ColorVector lowest = all_channels_of(encoding_ == Format::Encoding::snorm ? -1 : 0);
        return values >= lowest ? (values > 1 ? 1 : values) : values < lowest ? lowest : 0;
    }

    [[gnu::noinline]] void find_factor(BlendFactor factor, Vectors& factors) const {
        const auto fill = [&](auto function) {
            for (std::size_t pixel = range_.first; pixel < range_.end; ++pixel) {
                factors[pixel] = function(pixel);
            }
        };
        const auto alpha = [](ColorVector color) { return all_channels_of(color[alpha_channel]); };
        const Vectors& second = sources_[1];
        using Factor = BlendFactor;
        using Pixel = std::size_t;
        // clang-format off
        switch (factor) {
        case Factor::zero:                        return fill([&](Pixel) { return all_channels_of(0); });
        case Factor::one:                         return fill([&](Pixel) { return all_channels_of(1); });
        case Factor::source_color:                return fill([&](Pixel at) { return source(at); });
        case Factor::inverse_source_color:        return fill([&](Pixel at) { return 1 - source(at); });
        case Factor::source_alpha:                return fill([&](Pixel at) { return alpha(source(at)); });
        case Factor::inverse_source_alpha:        return fill([&](Pixel at) { return 1 - alpha(source(at)); });
        case Factor::destination_color:           return fill([&](Pixel at) { return destination(at); });
        case Factor::inverse_destination_color:   return fill([&](Pixel at) { return 1 - destination(at); });
        case Factor::destination_alpha:           return fill([&](Pixel at) { return alpha(destination(at)); });
        case Factor::inverse_destination_alpha:   return fill([&](Pixel at) { return 1 - alpha(destination(at)); });
        case Factor::source_alpha_saturate:       return fill([&](Pixel at) { return saturated_alpha(at); });
        case Factor::constant:                    return fill([&](Pixel) { return constant_; });
        case Factor::inverse_constant:            return fill([&](Pixel) { return 1 - constant_; });
        case Factor::second_source_color:         return fill([&](Pixel at) { return second[at]; });
        case Factor::inverse_second_source_color: return fill([&](Pixel at) { return 1 - second[at]; });
        case Factor::second_source_alpha:         return fill([&](Pixel at) { return alpha(second[at]); });
        case Factor::inverse_second_source_alpha: return fill([&](Pixel at) { return 1 - alpha(second[at]); });
        }
        // clang-format on
    }

    ColorVector saturated_alpha(std::size_t pixel) const {
        const float own = source(pixel)[alpha_channel];
        const float room = 1 - destination(pixel)[alpha_channel];
        const float least = std::isnan(room) || own < room ? own : room;
        return ColorVector{least, least, least, 1};
    }

    PixelRange range_;
    Format::Encoding encoding_;
    const TileColors& destination_;
    ColorVector constant_;
    std::array<Vectors, 2> sources_;
};

/// -1 for the channels whose equation has `operation`, and 1 for the others.
ColorVector negated_under(BlendOperation operation, const TargetBlend& blend) {
    const float of_color = blend.color.operation == operation ? -1 : 1;
    return ColorVector{of_color, of_color, of_color, blend.alpha.operation == operation ? -1.0F : 1.0F};
}

ColorVector with_extremes(const TargetBlend& blend, ColorVector source, ColorVector destination,
                          ColorVector sums) {
    for (unsigned channel = 0; channel <= alpha_channel; ++channel) {
        const BlendOperation operation = (channel == alpha_channel ? blend.alpha : blend.color).operation;
        sums[channel] = operation == BlendOperation::min   ? std::fmin(source[channel], destination[channel])
                        : operation == BlendOperation::max ? std::fmax(source[channel], destination[channel])
                                                           : sums[channel];
    }
    return sums;
}

} // namespace

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void blend_colors(const TileWork& work, const TargetBlend& blend, PixelRange range,
                                   TileColors& destination) {
    const BlendOperands operands(work, blend, range, destination);
    BlendOperands::Vectors of_source;
    BlendOperands::Vectors of_destination;
    operands.find_factors(blend.color.source, blend.alpha.source, of_source);
    operands.find_factors(blend.color.destination, blend.alpha.destination, of_destination);
    const ColorVector source_signs = negated_under(BlendOperation::reverse_subtract, blend);
    const ColorVector destination_signs = negated_under(BlendOperation::subtract, blend);
    const bool has_extremes = std::max(blend.color.operation, blend.alpha.operation) >= BlendOperation::min;
    for (std::size_t pixel = range.first; pixel < range.end; ++pixel) {
        const ColorVector source = operands.source(pixel);
        const ColorVector old = operands.destination(pixel);
        const ColorVector sums =
            source * of_source[pixel] * source_signs + old * of_destination[pixel] * destination_signs;
        store_color(has_extremes ? with_extremes(blend, source, old, sums) : sums, destination[pixel]);
    }
}

} // namespace durango::detail
