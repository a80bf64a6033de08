#include <durango/texture/texel_spans.hpp>

#include <durango/core/cloned_for.hpp>

namespace durango::detail {
namespace {

/// A texel's position along one axis, after the sampler's address mode. The border is -1.
int addressed(std::int64_t texel, std::int64_t size, Sampler::Address mode) {
    if (texel >= 0 && texel < size) {
        return static_cast<int>(texel);
    }
    const std::int64_t mirrored = texel < 0 ? -1 - texel : texel;
    switch (mode) {
    case Sampler::Address::wrap:
        return static_cast<int>((size & (size - 1)) == 0 ? texel & (size - 1) : (texel % size + size) % size);
    case Sampler::Address::mirror:
        return static_cast<int>(mirrored / size % 2 == 0 ? mirrored % size : size - 1 - mirrored % size);
    case Sampler::Address::clamp:
        return static_cast<int>(texel < 0 ? 0 : size - 1);
    case Sampler::Address::mirror_once:
        return static_cast<int>(std::min(mirrored, size - 1));
    case Sampler::Address::border:
        break;
    }
    return -1;
}

/// For any coordinate and any address mode.
[[gnu::noinline]] TexelSpan general_span(double subtexels, bool is_linear, int offset, std::int64_t size,
                                         Sampler::Address mode) {
    const std::int64_t position = snapped(subtexels) - (is_linear ? fixed_one / 2 : 0);
    const std::int64_t texel = (position >> subtexel_bits) + offset;
    return {addressed(texel, size, mode), addressed(texel + 1, size, mode),
            from_fixed(position & (fixed_one - 1))};
}

} // namespace

DURANGO_CLONED_FOR("avx2") void choose_mips(const ImageRequest& request, LaneMips& __restrict choice) {
    const Sampler sampler = request.sampler;
    const bool gathers = request.operation == ImageRequest::Operation::gather;
    const auto flag = [](bool is_set) { return is_set ? ~0U : 0U; };
    const std::uint32_t minifies_linearly = flag(gathers || sampler.minify == Sampler::Filter::linear);
    const std::uint32_t magnifies_linearly = flag(gathers || sampler.magnify == Sampler::Filter::linear);
    // The least weight at which the coarser mip is read as well.
    const float least_weight = sampler.mip != Sampler::MipFilter::linear || gathers ? 1
                               : request.skips_unweighted_mip ? std::numeric_limits<float>::denorm_min()
                                                              : 0;
    const int last_mip =
        sampler.mip == Sampler::MipFilter::none ? 0 : static_cast<int>(request.view.mips) - 1;
    LaneWords has_second;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const float wanted = limited_level(sampler, request.level[lane]);
        const float level = std::min(wanted, static_cast<float>(last_mip));
        const auto finer = static_cast<int>(level);
        const float coarser = level - static_cast<float>(finer);
        const bool blends = coarser >= least_weight;
        const auto probes = static_cast<float>(request.more_probes[lane] + 1);
        choice.is_linear[lane] = wanted > 0 ? minifies_linearly : magnifies_linearly;
        choice.mips[0][lane] = static_cast<unsigned>(finer + ((blends ? 0 : coarser) >= 0.5F ? 1 : 0));
        choice.mips[1][lane] = static_cast<unsigned>(std::min(finer + 1, last_mip));
        choice.weights[0][lane] = (blends ? 1 - coarser : 1) / probes;
        choice.weights[1][lane] = coarser / probes;
        has_second[lane] = flag(blends);
    }
    choice.has_second = pack_mask(has_second);
}

/// The loop over all lanes is right for texels that lie inside the mip, or wrap around a power of two. The
/// other lanes are then mended one by one.
DURANGO_CLONED_FOR("avx2")
void find_spans(const ImageRequest& request, unsigned axis, const Lanes<double>& coordinates,
                const LaneMips& choice, unsigned which, LaneMask lanes, LaneSpans& __restrict spans) {
    constexpr int furthest = 1 << 30;
    const Sampler::Address mode = request.sampler.address[axis];
    const auto first_size = static_cast<int>(size_of(request.view, 0)[axis]);
    const int unwrapped_bits =
        mode == Sampler::Address::wrap && is_power_of_two(unsigned(first_size)) ? 0 : -1;
    const int greatest_scale = request.sampler.is_normalised ? INT32_MAX : 1;
    const LaneWords& mips = choice.mips[which];
    const Lanes<std::int8_t>& offsets = request.offsets[axis];
    const auto size_at = [&](unsigned lane) { return std::max(first_size >> mips[lane], 1); };
    const auto subtexels_at = [&](unsigned lane) {
        return coordinates[lane] * (std::min(size_at(lane), greatest_scale) * fixed_one);
    };
    LaneWords needs_mending;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const auto half = static_cast<int>(choice.is_linear[lane] & fixed_one / 2);
        const double position = (std::floor(subtexels_at(lane)) - half) / fixed_one;
        const double whole = std::floor(position);
        const double limited = whole > -furthest ? whole : -furthest;
        const auto texel = static_cast<int>(limited < furthest ? limited : furthest);
        const int size = size_at(lane);
        const int first = (texel + offsets[lane]) & ((size - 1) | unwrapped_bits);
        const int second = (first + 1) & ((size - 1) | unwrapped_bits);
        spans.first[lane] = first;
        spans.second[lane] = second;
        spans.weight[lane] = static_cast<float>(position - whole);
        const int margins = first | (size - 1 - second) | (furthest - 1 - std::abs(texel));
        needs_mending[lane] = margins < 0 ? ~0U : 0;
    }
    for_each_lane(pack_mask(needs_mending) & lanes, [&](unsigned lane) {
        const TexelSpan span =
            general_span(subtexels_at(lane), choice.is_linear[lane] != 0, offsets[lane], size_at(lane), mode);
        spans.first[lane] = span.first;
        spans.second[lane] = span.second;
        spans.weight[lane] = span.weight;
    });
}

} // namespace durango::detail
