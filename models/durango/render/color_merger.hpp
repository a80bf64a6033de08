/// The arithmetic of the CB: it blends a tile's colours with one target's pixels, converts them to its
/// format, and applies the write mask. It follows chapter 17 of Direct3D 11.3's functional specification.
#pragma once

#include <durango/render/tile_work.hpp>

namespace durango::detail {

class ColorMerger {
public:
    ColorMerger(const TileWork& work, const TargetBlend& blend);

    /// Updates the elements of `pixels`. Their old values matter only under blending or a write mask.
    void merge(PixelMask pixels, TileBytes& elements) const;

private:
    /// A blend factor is `bias + sign * operands[operand]`.
    struct Factor {
        unsigned operand = 0;
        float bias = 0;
        float sign = 0;
    };
    struct Channel {
        Factor source;
        Factor destination;
        BlendOperation operation = BlendOperation::add;
    };

    static Factor factor_of(BlendFactor factor, unsigned channel);
    template <unsigned Size>
    void merge_elements(PixelMask pixels, TileBytes& elements) const;
    const Color& source_of(unsigned pixel) const;
    Color clamped(const Color& color) const;
    Color blended(unsigned pixel, const Color& destination) const;

    const TileWork& work_;
    const Format& format_;
    bool blends_;
    bool has_second_source_;
    bool has_integer_source_;
    bool has_mask_ = false;
    std::array<std::uint64_t, 2> kept_bits_{}; // of a pixel
    std::array<Channel, 4> channels_;
    Color constant_{};
};

} // namespace durango::detail
