/// Turns the texels that a filter wants into addresses, and lists them as the taps and lines of a fetch.
#pragma once

#include <durango/surface/blocks.hpp>
#include <durango/texture/footprint_lines.hpp>

namespace durango::detail {

constexpr unsigned subtexel_bits = 16;

/// A position in 65,536ths of a texel, rounded down.
inline std::int64_t snapped(double subtexels) {
    constexpr double furthest = 0x1p60;
    if (!(std::fabs(subtexels) < furthest)) {
        return std::isnan(subtexels) ? 0 : static_cast<std::int64_t>(std::copysign(furthest, subtexels));
    }
    const auto position = static_cast<std::int64_t>(subtexels);
    return position - (static_cast<double>(position) > subtexels ? 1 : 0);
}

/// The nearest of the first `count`.
inline unsigned nearest_layer(double coordinate, unsigned count) {
    return coordinate > 0 ? static_cast<unsigned>(std::lrint(std::min<double>(coordinate, count - 1))) : 0;
}

/// The two texels between which a coordinate lies, and the weight of the second.
struct TexelSpan {
    int first = 0;
    int second = 0;
    float weight = 0;
};

/// In the order in which a gather returns the texels: counter-clockwise from the lower left.
inline std::array<float, 4> weights_of_square(const TexelSpan& x, const TexelSpan& y, float weight) {
    const float left = weight * (1 - x.weight);
    const float right = weight * x.weight;
    return {left * y.weight, right * y.weight, right * (1 - y.weight), left * (1 - y.weight)};
}

/// A negative coordinate stands for the border.
class TapList {
public:
    /// No lane may add more than `taps_of_lane`, which is a power of two.
    TapList(const ImageRequest& request, Pieces& pieces, unsigned taps_of_lane)
        : lines(pieces.all, request.view.surface->format().bytes, taps_of_lane), view_(request.view),
          shift_(view_.surface->format().block_shift()) {
        pieces.taps.resize(request.is_wanted ? std::size_t{wave_size} * taps_of_lane : 0);
        next_ = request.is_wanted ? pieces.taps.data() : nullptr;
    }

    /// The two choose where the following texels lie.
    void use_mip(unsigned mip) {
        if (mip != mip_) {
            mip_ = mip;
            layout_ = &layout_of(view_, mip);
            size_ = size_of(view_, mip);
        }
    }
    void use_layer(unsigned layer) {
        if (layer != layer_) {
            layer_ = layer;
            layer_address_ = address_of_layer(view_, layer);
        }
    }
    /// Of the mip in use.
    unsigned size(unsigned axis) const { return size_[axis]; }
    /// Null if the result is not wanted.
    const Tap* end() const { return next_; }

    void add_texel(int x, int y, float weight, unsigned plane = 0) {
        const std::uint32_t place =
            (x | y) < 0 ? Tap::border : place_of(lines.add(address_of(x, y, plane)), x, y);
        if (next_ != nullptr) {
            *next_++ = {place, weight};
        }
    }

    void add_square(const TexelSpan& x, const TexelSpan& y, float weight) {
        if ((x.first | x.second | y.first | y.second) < 0) {
            add_square_at_border(x, y, weight);
            return;
        }
        const std::array<std::uint32_t, 4> offsets =
            lines.add({address_of(x.first, y.second), address_of(x.second, y.second),
                       address_of(x.second, y.first), address_of(x.first, y.first)});
        if (next_ != nullptr) {
            const std::array<float, 4> weights = weights_of_square(x, y, weight);
            next_[0] = {place_of(offsets[0], x.first, y.second), weights[0]};
            next_[1] = {place_of(offsets[1], x.second, y.second), weights[1]};
            next_[2] = {place_of(offsets[2], x.second, y.first), weights[2]};
            next_[3] = {place_of(offsets[3], x.first, y.first), weights[3]};
            next_ += 4;
        }
    }

    FootprintLines lines;

private:
    std::uint64_t address_of(int x, int y, unsigned plane = 0) const {
        return layer_address_ + layout_->offset_of(static_cast<unsigned>(x) >> shift_,
                                                   static_cast<unsigned>(y) >> shift_, plane);
    }

    static std::uint32_t place_of(std::uint32_t offset, int x, int y) {
        return offset * texels_per_block + static_cast<unsigned>(y) % block_edge * block_edge +
               static_cast<unsigned>(x) % block_edge;
    }

    [[gnu::noinline]] void add_square_at_border(TexelSpan x, TexelSpan y, float weight) {
        const std::array<float, 4> weights = weights_of_square(x, y, weight);
        add_texel(x.first, y.second, weights[0]);
        add_texel(x.second, y.second, weights[1]);
        add_texel(x.second, y.first, weights[2]);
        add_texel(x.first, y.first, weights[3]);
    }

    const ImageView& view_;
    unsigned shift_;
    Tap* next_;
    unsigned mip_ = ~0U;
    const Layout* layout_ = nullptr;
    std::array<unsigned, 3> size_{};
    unsigned layer_ = ~0U;
    std::uint64_t layer_address_ = 0;
};

} // namespace durango::detail
