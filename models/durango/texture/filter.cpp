#include <durango/texture/filter.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/surface/pixel_decoders.hpp>
#include <durango/texture/addressing.hpp>
#include <durango/texture/texel_places.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {
namespace {

/// The bits of a `Compare` say whether it passes when the reference is less, equal or greater.
bool passes_comparison(Sampler::Compare compare, float reference, float texel) {
    const unsigned outcome = reference < texel ? 1 : reference == texel ? 2 : reference > texel ? 4 : 1 | 4;
    return (static_cast<unsigned>(compare) & outcome) == outcome;
}

/// A texel without weight has no effect, even if it is a NaN. Rounding never takes the result outside the
/// range of the texels, so an area of one colour keeps it exactly.
template <class Reader>
ColorVector weighted_sum(const Tap* first, const Tap* end, Reader read) {
    ColorVector sum{};
    ColorVector least = sum + HUGE_VALF;
    ColorVector greatest = -least;
    for (const Tap* tap = first; tap != end; ++tap) {
        if (tap->weight != 0) {
            const ColorVector texel = read(tap->place);
            sum += texel * tap->weight;
            least = least < texel ? least : texel;
            greatest = greatest > texel ? greatest : texel;
        }
    }
    sum = sum < least ? least : sum;
    return sum > greatest ? greatest : sum;
}

class TexelFilter {
public:
    TexelFilter(const Pieces& pieces, LaneAccess& access)
        : pieces_(pieces), access_(access), request_(request_of(access, pieces)),
          format_(request_.view.surface->format()), places_(format_),
          has_integers_(access.request != nullptr && has_integers(format_)),
          swizzles_(request_.view.swizzle != ImageView{}.swizzle) {}

    void filter() {
        const auto& address = request_.sampler.address;
        const bool only_decodes =
            !request_.compares &&
            std::find(address.begin(), address.end(), Sampler::Address::border) == address.end() &&
            std::none_of(pieces_.all.begin(), pieces_.all.end(),
                         [](const Piece& piece) { return piece.unmapped; });
        const std::uint8_t* const texels = places_.texels(pieces_);
        with_decoder(texel_format_of(format_), has_integers_, [&](auto decode) {
            if (only_decodes) {
                filter_lanes([=](std::uint32_t place, unsigned /*lane*/) { return decode(texels + place); });
                return;
            }
            filter_lanes([=](std::uint32_t place, unsigned lane) {
                const bool is_missing = place == Tap::border || pieces_.all[places_.piece_of(place)].unmapped;
                const ColorVector texel = is_missing ? missing_texel(place, lane) : decode(texels + place);
                return request_.compares ? compared(texel, lane) : texel;
            });
        });
    }

private:
    /// `read` takes a tap's place and its lane.
    template <class Reader>
    void filter_lanes(Reader read) {
        const bool gathers = request_.operation == ImageRequest::Operation::gather;
        const Tap* end = pieces_.taps.data();
        for_each_lane(access_.active, [&](unsigned lane) {
            const Tap* const first = std::exchange(end, end + pieces_.tap_counts[lane]);
            ChannelWords words{};
            if (gathers) {
#pragma GCC unroll 1
                for (unsigned index = 0; index < words.size(); ++index) {
                    words[index] = swizzled(read(first[index].place, lane))[request_.gathered_channel];
                }
            } else if (end - first == 1 || has_integers_) {
                const auto by_weight = [](Tap a, Tap b) { return a.weight < b.weight; };
                words = swizzled(read(std::max_element(first, end, by_weight)->place, lane));
            } else {
                words = swizzled(
                    weighted_sum(first, end, [&](std::uint32_t place) { return read(place, lane); }));
            }
            std::memcpy(access_.data_of(lane), words.data(), sizeof(words));
        });
    }

    ChannelWords swizzled(ColorVector stored) const {
        const auto words = bit_cast<ChannelWords>(stored);
        return swizzles_ ? apply_swizzle(words, request_.view.swizzle, has_integers_) : words;
    }

    /// On the border, or on an unmapped page. A missing alpha is 1, as in any other texel.
    [[gnu::noinline]] ColorVector missing_texel(std::uint32_t place, unsigned lane) {
        access_.unmapped |= place != Tap::border ? LaneMask{1} << lane : 0;
        const auto kind = place == Tap::border ? request_.sampler.border : Sampler::Border::transparent_black;
        const float one = has_integers_ ? bit_cast<float>(1U) : 1;
        const float color = kind == Sampler::Border::opaque_white ? one : 0;
        return ColorVector{color, color, color,
                           kind == Sampler::Border::transparent_black && format_.channels[3].bits != 0 ? 0
                                                                                                       : one};
    }

    ColorVector compared(ColorVector texel, unsigned lane) const {
        const float given = request_.reference[lane];
        const float reference =
            format_.encoding == Format::Encoding::unorm ? std::clamp(given, 0.0F, 1.0F) : given;
        const float result = passes_comparison(request_.sampler.compare, reference, texel[0]) ? 1 : 0;
        return ColorVector{result, result, result, result};
    }

    const Pieces& pieces_;
    LaneAccess& access_;
    const ImageRequest& request_;
    const Format& format_;
    TexelPlaces places_;
    bool has_integers_;
    bool swizzles_;
};

} // namespace

DURANGO_CLONED_FOR("avx2") [[gnu::flatten]] void filter_texels(const Pieces& pieces, LaneAccess& access) {
    if (pieces.taps.empty()) {
        return;
    }
    TexelFilter(pieces, access).filter();
    // The kernel language sees real numbers in fixed point.
    if (access.request == nullptr && !has_integers(access.surface()->format())) {
        for (std::size_t offset = 0; offset < access.data.size(); offset += word_size) {
            float value = 0;
            std::memcpy(&value, &access.data[offset], word_size);
            const std::int32_t fixed = to_fixed(value);
            std::memcpy(&access.data[offset], &fixed, word_size);
        }
    }
}

} // namespace durango::detail
