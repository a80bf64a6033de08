/// How a shader sees a surface, and how it filters it.
#pragma once

#include <durango/surface/surface.hpp>

namespace durango::detail {

constexpr unsigned most_layers = 2048;

struct ImageView {
    enum class Shape : std::uint8_t { line, plane, volume, cube };
    /// Where a channel of the result comes from. The numbers are those of the hardware.
    enum class Source : std::uint8_t { zero, one, red = 4, green, blue, alpha };

    const Surface* surface = nullptr; ///< one layer; null reads as zeros
    std::uint64_t base = 0;
    Shape shape = Shape::plane;
    bool is_array = false;
    unsigned first_mip = 0;
    unsigned mips = 1;
    unsigned first_layer = 0;
    unsigned layers = 1; ///< or the depth of a volume, or the faces of cubes
    std::array<Source, 4> swizzle{Source::red, Source::green, Source::blue, Source::alpha};
    std::uint64_t layer_stride = 0; ///< in bytes; 0 for the `layer_pitch` of `surface`
};

/// The axes along which it is filtered.
inline unsigned axes_of(const ImageView& view) {
    return view.shape == ImageView::Shape::line ? 1 : view.shape == ImageView::Shape::volume ? 3 : 2;
}

/// The width, the height, and the layers or depth of a mip, which counts from the view's first.
inline std::array<unsigned, 3> size_of(const ImageView& view, unsigned mip) {
    const unsigned level = view.first_mip + mip;
    return {view.surface->width(level), view.surface->height(level),
            view.shape == ImageView::Shape::volume ? std::max(view.layers >> level, 1U) : view.layers};
}

/// Layers follow each other at this distance. Each has all of its mips.
inline std::uint64_t layer_pitch(const Surface& surface) {
    return divide_up(surface.size().value, Layout::alignment) * Layout::alignment;
}

inline std::uint64_t address_of_layer(const ImageView& view, unsigned layer) {
    return view.base + (view.first_layer + layer) *
                           (view.layer_stride != 0 ? view.layer_stride : layer_pitch(*view.surface));
}

inline const Layout& layout_of(const ImageView& view, unsigned mip) {
    return view.surface->level(view.first_mip + mip);
}

/// The numbers of the enumerators are those of the hardware.
struct Sampler {
    enum class Address : std::uint8_t { wrap, mirror, clamp, mirror_once, border = 6 };
    enum class Filter : std::uint8_t { point, linear };
    enum class MipFilter : std::uint8_t { none, point, linear };
    enum class Compare : std::uint8_t {
        never,
        less,
        equal,
        less_equal,
        greater,
        not_equal,
        greater_equal,
        always
    };
    enum class Border : std::uint8_t { transparent_black, opaque_black, opaque_white };

    std::array<Address, 3> address{};
    Filter magnify = Filter::point;
    Filter minify = Filter::point;
    MipFilter mip = MipFilter::point;
    unsigned anisotropy = 1;
    Compare compare = Compare::never;
    Border border = Border::transparent_black;
    bool is_normalised = true;
    float level_bias = 0;
    float least_level = 0;
    float greatest_level = 15;
};

/// The level of detail after the sampler's bias and limits. A NaN gives the least.
inline float limited_level(const Sampler& sampler, float level) {
    return std::max(sampler.least_level, std::min(level + sampler.level_bias, sampler.greatest_level));
}

} // namespace durango::detail
