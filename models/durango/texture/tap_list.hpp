/// Turns the texels that a filter wants into addresses, and lists them as the taps and lines of a fetch.
#pragma once

#include <durango/surface/halves.hpp>
#include <durango/texture/footprint_lines.hpp>
#include <durango/texture/texel_places.hpp>
#include <durango/texture/texel_spans.hpp>

namespace durango::detail {

/// The nearest of the first `count`.
inline unsigned nearest_layer(double coordinate, unsigned count) {
    return coordinate > 0 ? static_cast<unsigned>(std::lrint(std::min<double>(coordinate, count - 1))) : 0;
}

/// In the order in which a gather returns the texels: counter-clockwise from the lower left.
inline ColorVector weights_of_square(const TexelSpan& x, const TexelSpan& y, float weight) {
    const auto shares = [](float second) { return ColorVector{second, second, second, second}; };
    const ColorVector across = __builtin_shufflevector(1 - shares(x.weight), shares(x.weight), 0, 5, 6, 3);
    const ColorVector down = __builtin_shufflevector(1 - shares(y.weight), shares(y.weight), 4, 5, 2, 3);
    return weight * across * down;
}

/// A negative coordinate stands for the border.
class TapList {
public:
    /// No lane may add more than `taps_of_lane`.
    TapList(const ImageRequest& request, Pieces& pieces, FootprintLines& lines, unsigned taps_of_lane)
        : view_(request.view), lines_(lines), places_(view_.surface->format()),
          shift_(view_.surface->format().block_shift()), layer_address_(address_of_layer(view_, 0)) {
        pieces.taps.resize(
            request.is_wanted ? std::max(pieces.taps.size(), std::size_t{wave_size} * taps_of_lane) : 0);
        next_ = request.is_wanted ? pieces.taps.data() : nullptr;
    }

    /// The two choose where the following texels lie.
    void use_mip(unsigned mip) { layout_ = &layout_of(view_, mip); }
    void use_layer(unsigned layer) {
        if (layer != layer_) {
            layer_ = layer;
            layer_address_ = address_of_layer(view_, layer);
        }
    }
    /// Null if the result is not wanted.
    const Tap* end() const { return next_; }

    void add_texel(int x, int y, float weight, unsigned plane = 0) {
        const std::uint32_t place =
            (x | y) < 0 ? Tap::border : places_.place_of(lines_.add(address_of(x, y, plane)), x, y);
        if (next_ != nullptr) {
            *next_++ = {place, weight};
        }
    }

    void add_square(const TexelSpan& x, const TexelSpan& y, float weight) {
        const ColorVector weights = weights_of_square(x, y, weight);
        if ((x.first | x.second | y.first | y.second) < 0) {
#pragma GCC unroll 1
            for (unsigned corner = 0; corner < 4; ++corner) {
                add_texel(corner % 3 == 0 ? x.first : x.second, corner < 2 ? y.second : y.first,
                          weights[corner]);
            }
            return;
        }
        const std::array<std::uint64_t, 4> addresses{
            address_of(x.first, y.second), address_of(x.second, y.second), address_of(x.second, y.first),
            address_of(x.first, y.first)};
        const std::array<std::uint32_t, 4> offsets{lines_.add(addresses[0]), lines_.add(addresses[1]),
                                                   lines_.add(addresses[2]), lines_.add(addresses[3])};
        if (next_ != nullptr) {
            next_[0] = {places_.place_of(offsets[0], x.first, y.second), weights[0]};
            next_[1] = {places_.place_of(offsets[1], x.second, y.second), weights[1]};
            next_[2] = {places_.place_of(offsets[2], x.second, y.first), weights[2]};
            next_[3] = {places_.place_of(offsets[3], x.first, y.first), weights[3]};
            next_ += 4;
        }
    }

    std::uint64_t address_of(int x, int y, unsigned plane = 0) const {
        return layer_address_ + layout_->offset_of(static_cast<unsigned>(x) >> shift_,
                                                   static_cast<unsigned>(y) >> shift_, plane);
    }

private:
    const ImageView& view_;
    FootprintLines& lines_;
    TexelPlaces places_;
    unsigned shift_;
    Tap* next_;
    const Layout* layout_ = nullptr;
    unsigned layer_ = 0;
    std::uint64_t layer_address_;
};

} // namespace durango::detail
