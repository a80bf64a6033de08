#include <durango/texture/filter.hpp>

#include <durango/texture/addressing.hpp>
#include <durango/texture/texel_decoder.hpp>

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
ColorVector weighted_sum(const Tap* first, const Tap* end, Reader& read) {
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
          format_(request_.view.surface->format()),
          has_integers_(access.request != nullptr && has_integers(format_)),
          swizzles_(request_.view.swizzle != ImageView{}.swizzle), decoder_(format_, pieces, has_integers_),
          tap_(pieces.taps.data()) {
        const auto& address = request_.sampler.address;
        only_decodes_ =
            !request_.compares &&
            std::find(address.begin(), address.end(), Sampler::Address::border) == address.end() &&
            std::none_of(pieces.all.begin(), pieces.all.end(),
                         [](const Piece& piece) { return piece.unmapped; });
    }

    /// Lanes come in order.
    ChannelWords filter(unsigned lane) {
        const Tap* const end = tap_ + pieces_.tap_counts[lane];
        const Tap* const first = std::exchange(tap_, end);
        const auto read = [&](std::uint32_t place) {
            return only_decodes_ ? decoder_(place) : checked_texel(place, lane);
        };
        if (request_.operation == ImageRequest::Operation::gather) {
            ChannelWords four{};
            for (unsigned index = 0; index < four.size(); ++index) {
                four[index] = swizzled(read(first[index].place))[request_.gathered_channel];
            }
            return four;
        }
        if (end - first == 1 || has_integers_) {
            return swizzled(
                read(std::max_element(first, end, [](Tap a, Tap b) { return a.weight < b.weight; })->place));
        }
        return swizzled(only_decodes_ ? weighted_sum(first, end, decoder_) : weighted_sum(first, end, read));
    }

private:
    ChannelWords swizzled(ColorVector stored) const {
        const auto words = bit_cast<ChannelWords>(stored);
        return swizzles_ ? apply_swizzle(words, request_.view.swizzle, has_integers_) : words;
    }

    /// A missing alpha is 1, as in any other texel.
    ColorVector fixed_texel(Sampler::Border kind) const {
        const float one = has_integers_ ? bit_cast<float>(1U) : 1;
        const float color = kind == Sampler::Border::opaque_white ? one : 0;
        return ColorVector{color, color, color,
                           kind == Sampler::Border::transparent_black && format_.channels[3].bits != 0 ? 0
                                                                                                       : one};
    }

    [[gnu::noinline]] ColorVector checked_texel(std::uint32_t place, unsigned lane) {
        const bool is_unmapped =
            place != Tap::border && pieces_.all[place / texels_per_block / line_size].unmapped;
        access_.unmapped |= is_unmapped ? LaneMask{1} << lane : 0;
        const ColorVector texel = place == Tap::border ? fixed_texel(request_.sampler.border)
                                  : is_unmapped        ? fixed_texel(Sampler::Border::transparent_black)
                                                       : decoder_(place);
        if (!request_.compares) {
            return texel;
        }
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
    bool has_integers_;
    bool swizzles_;
    bool only_decodes_; // there is no comparison, no border and no unmapped page
    TexelDecoder decoder_;
    const Tap* tap_;
};

} // namespace

[[gnu::flatten]] void filter_texels(const Pieces& pieces, LaneAccess& access) {
    if (pieces.taps.empty()) {
        return;
    }
    TexelFilter filter(pieces, access);
    // The kernel language sees real numbers in fixed point.
    const bool keeps_words = access.request != nullptr || has_integers(access.surface()->format());
    for_each_lane(access.active, [&](unsigned lane) {
        ChannelWords words = filter.filter(lane);
        for (unsigned channel = 0; channel < words.size() && !keeps_words; ++channel) {
            words[channel] = static_cast<std::uint32_t>(to_fixed(bit_cast<float>(words[channel])));
        }
        std::memcpy(access.data_of(lane), words.data(), sizeof(words));
    });
}

} // namespace durango::detail
