#include <durango/texture/footprint.hpp>

#include <durango/texture/cube_footprint.hpp>

namespace durango::detail {
namespace {

using ImageOperation = ImageRequest::Operation;

constexpr unsigned filter_bits_per_clock = 32;

/// A texel's position along one axis, after the sampler's address mode. The border is -1.
[[gnu::noinline]] int addressed(std::int64_t texel, std::int64_t size, Sampler::Address mode) {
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

/// The clocks for one probe of one mip.
unsigned clocks_of_pass(const ImageRequest& request) {
    const Sampler& sampler = request.sampler;
    if (request.operation != ImageOperation::sample ||
        (sampler.minify == Sampler::Filter::point && sampler.magnify == Sampler::Filter::point)) {
        return 1;
    }
    const unsigned slices = request.view.shape == ImageView::Shape::volume ? 2 : 1;
    return slices * std::max(request.view.surface->format().filtered_bits() / filter_bits_per_clock, 1U);
}

/// A power of two.
unsigned most_taps_of(const ImageRequest& request) {
    const unsigned in_probe = request.operation == ImageOperation::fetch       ? 1
                              : request.view.shape == ImageView::Shape::volume ? 16
                                                                               : 8;
    std::uint8_t more_probes = 0;
    for (const std::uint8_t of_lane : request.more_probes) {
        more_probes = std::max(more_probes, of_lane);
    }
    unsigned taps = in_probe;
    while (taps < in_probe * (more_probes + 1U)) {
        taps *= 2;
    }
    return taps;
}

/// Chooses each lane's mips, probes and texels.
class FootprintBuilder {
public:
    FootprintBuilder(const ImageRequest& request, TapList& taps)
        : request_(request), view_(request.view), sampler_(request.sampler), taps_(taps),
          axes_(axes_of(view_)), last_mip_(sampler_.mip == Sampler::MipFilter::none ? 0 : view_.mips - 1),
          gathers_(request.operation == ImageOperation::gather) {
        taps.use_layer(0);
    }

    /// Returns the passes through the filter that the lane needs.
    unsigned add_lane(unsigned lane) {
        if (request_.operation != ImageOperation::fetch) {
            return add_sample(lane);
        }
        const auto along = [&](unsigned axis) { return static_cast<int>(request_.coordinates[axis][lane]); };
        taps_.use_mip(static_cast<unsigned>(request_.level[lane]));
        taps_.use_layer(static_cast<unsigned>(along(2)));
        taps_.add_texel(along(0), along(1), 1, request_.plane[lane]);
        return 1;
    }

private:
    /// The mips that a level of detail reads.
    struct MipChoice {
        std::array<unsigned, 2> mips;
        std::array<float, 2> weights;
        unsigned count;
        bool is_linear;
    };

    MipChoice choose_mips(float given) const {
        const float wanted = limited_level(sampler_, given);
        const bool is_linear =
            gathers_ || (wanted > 0 ? sampler_.minify : sampler_.magnify) == Sampler::Filter::linear;
        const float level = std::min(wanted, static_cast<float>(last_mip_));
        const auto finer = static_cast<unsigned>(level);
        const float coarser = level - static_cast<float>(finer);
        if (sampler_.mip != Sampler::MipFilter::linear || gathers_ ||
            (coarser == 0 && request_.skips_unweighted_mip)) {
            return {{finer + (coarser >= 0.5F ? 1 : 0)}, {1}, 1, is_linear};
        }
        return {{finer, std::min(finer + 1, last_mip_)}, {1 - coarser, coarser}, 2, is_linear};
    }

    unsigned add_sample(unsigned lane) {
        if (request_.level[lane] != level_) {
            level_ = request_.level[lane];
            choice_ = choose_mips(level_);
        }
        for (unsigned index = 0; index < choice_.count; ++index) {
            taps_.use_mip(choice_.mips[index]);
            if (view_.shape == ImageView::Shape::cube) {
                add_cube_taps(request_, lane, choice_.is_linear, choice_.weights[index], taps_);
            } else if (axes_ == 3) {
                add_slices(lane, choice_.weights[index]);
            } else {
                add_probes(lane, choice_.weights[index]);
            }
        }
        return choice_.count * (request_.more_probes[lane] + 1U);
    }

    /// The probes have equal weights, and lie evenly on both sides of the lane's coordinates.
    void add_probes(unsigned lane, float weight) {
        if (view_.is_array) {
            taps_.use_layer(nearest_layer(request_.coordinates[2][lane], taps_.size(2)));
        }
        double u = request_.coordinates[0][lane];
        double v = request_.coordinates[1][lane];
        unsigned more = request_.more_probes[lane];
        if (more != 0) {
            u -= more / 2.0 * request_.probe_step[0][lane];
            v -= more / 2.0 * request_.probe_step[1][lane];
            weight /= static_cast<float>(more + 1);
        }
        for (;; u += request_.probe_step[0][lane], v += request_.probe_step[1][lane]) {
            add_in_layer(span_of(0, lane, u), axes_ > 1 ? span_of(1, lane, v) : TexelSpan{}, weight);
            if (more-- == 0) {
                return;
            }
        }
    }

    [[gnu::noinline]] void add_slices(unsigned lane, float weight) {
        const auto along = [&](unsigned axis) {
            return span_of(axis, lane, request_.coordinates[axis][lane]);
        };
        const TexelSpan z = along(2);
        const auto add_slice = [&](int slice, float share) {
            taps_.use_layer(static_cast<unsigned>(std::max(slice, 0)));
            add_in_layer(slice < 0 ? TexelSpan{-1, -1} : along(0), along(1), weight * share);
        };
        if (choice_.is_linear) {
            add_slice(z.first, 1 - z.weight);
            add_slice(z.second, z.weight);
        } else {
            add_slice(z.first, 1);
        }
    }

    TexelSpan span_of(unsigned axis, unsigned lane, double coordinate) const {
        const std::int64_t size = taps_.size(axis);
        const std::int64_t position =
            snapped(coordinate * static_cast<double>((sampler_.is_normalised ? size : 1) * fixed_one)) -
            (choice_.is_linear ? fixed_one / 2 : 0);
        const std::int64_t texel = (position >> subtexel_bits) + request_.offsets[axis][lane];
        const float weight = from_fixed(position & (fixed_one - 1));
        if (texel >= 0 && texel + 1 < size) {
            return {static_cast<int>(texel), static_cast<int>(texel + 1), weight};
        }
        return {addressed(texel, size, sampler_.address[axis]),
                addressed(texel + 1, size, sampler_.address[axis]), weight};
    }

    void add_in_layer(const TexelSpan& x, const TexelSpan& y, float weight) {
        choice_.is_linear ? taps_.add_square(x, y, weight) : taps_.add_texel(x.first, y.first, weight);
    }

    const ImageRequest& request_;
    const ImageView& view_;
    const Sampler& sampler_;
    TapList& taps_;
    unsigned axes_;
    unsigned last_mip_;
    bool gathers_;
    float level_ = NAN; // of the last lane
    MipChoice choice_{};
};

} // namespace

/// Most of the host's time for textures is spent here, so everything but the rare cases is inlined.
[[gnu::flatten]] void find_footprint(const ImageRequest& request, LaneMask lanes, Pieces& pieces) {
    pieces.coalesced = false;
    pieces.is_footprint = true;
    pieces.beats = wave_size / lanes_per_beat;
    pieces.clocks = 0;
    const unsigned pass = clocks_of_pass(request);
    const bool always_blends = !request.skips_unweighted_mip && request.operation == ImageOperation::sample &&
                               request.sampler.mip == Sampler::MipFilter::linear;
    TapList taps(request, pieces, most_taps_of(request));
    FootprintBuilder builder(request, taps);
    for (unsigned beat = 0; beat < pieces.beats; ++beat) {
        taps.lines.start_beat(beat);
        unsigned passes = always_blends ? 2 : 1;
        for_each_lane(lanes & first_lanes(lanes_per_beat) << beat * lanes_per_beat, [&](unsigned lane) {
            const Tap* const first = taps.end();
            passes = std::max(passes, builder.add_lane(lane));
            pieces.tap_counts[lane] = static_cast<std::uint8_t>(taps.end() - first);
        });
        pieces.lookups[beat] = taps.lines.lines_in_busiest_bank();
        pieces.filter_clocks[beat] = static_cast<std::uint8_t>(passes * pass);
        pieces.clocks += passes * pass;
    }
    pieces.texels.resize(pieces.all.size() * line_size);
}

} // namespace durango::detail
