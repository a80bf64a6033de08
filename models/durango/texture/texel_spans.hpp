/// Finds the mips and the texels between which each lane's sample lies, for a whole wave at a time.
#pragma once

#include <durango/links/image_request.hpp>
#include <durango/links/lane_words.hpp>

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

/// The two texels between which a coordinate lies, and the weight of the second.
struct TexelSpan {
    int first = 0;
    int second = 0;
    float weight = 0;
};

struct LaneMips {
    std::array<LaneWords, 2> mips;
    std::array<Lanes<float>, 2> weights; ///< of each of the mip's probes
    LaneWords is_linear;                 ///< all ones where texels are filtered within a mip
    LaneMask has_second;
};

void choose_mips(const ImageRequest& request, LaneMips& choice);

/// Along one axis, after the sampler's address mode. The border is -1.
struct LaneSpans {
    Lanes<int> first;
    Lanes<int> second;
    Lanes<float> weight;

    TexelSpan operator[](unsigned lane) const { return {first[lane], second[lane], weight[lane]}; }
};

/// Takes each lane's first or second mip, by `which`. Only the results for `lanes` are valid.
void find_spans(const ImageRequest& request, unsigned axis, const Lanes<double>& coordinates,
                const LaneMips& choice, unsigned which, LaneMask lanes, LaneSpans& spans);

} // namespace durango::detail
