#include <durango/texture/footprint.hpp>

#include <durango/surface/blocks.hpp>
#include <durango/surface/cube.hpp>
#include <durango/texture/footprint_lines.hpp>

namespace durango::detail {
namespace {

using ImageOperation = ImageRequest::Operation;

constexpr unsigned filter_bits_per_clock = 32;
constexpr unsigned subtexel_bits = 16;

/// A texel's position along one axis, after the sampler's address mode. The border is -1.
int addressed(std::int64_t texel, std::int64_t size, Sampler::Address mode) {
    if (texel >= 0 && texel < size) {
        return static_cast<int>(texel);
    }
    const std::int64_t mirrored = texel < 0 ? -1 - texel : texel;
    switch (mode) {
    case Sampler::Address::wrap:
        return static_cast<int>((texel % size + size) % size);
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

/// A position in texels, in fixed point, rounded down.
std::int64_t snapped(double texels) {
    constexpr double furthest = 0x1p60;
    const double exact = texels * fixed_one;
    const double limited = std::fabs(exact) < furthest ? exact
                           : std::isnan(exact)         ? 0
                                                       : std::copysign(furthest, exact);
    const auto position = static_cast<std::int64_t>(limited);
    return position - (static_cast<double>(position) > limited ? 1 : 0);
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
    unsigned taps = in_probe;
    while (taps <
           in_probe * (*std::max_element(request.more_probes.begin(), request.more_probes.end()) + 1U)) {
        taps *= 2;
    }
    return taps;
}

class FootprintBuilder {
public:
    FootprintBuilder(const ImageRequest& request, Pieces& pieces)
        : lines(pieces.all, request.view.surface->format().bytes, most_taps_of(request)), request_(request),
          view_(request.view), sampler_(request.sampler), axes_(axes_of(view_)),
          shift_(view_.surface->format().block_shift()), taps_(pieces.taps) {}

    /// Returns the passes through the filter that the lane needs.
    unsigned add_lane(unsigned lane) {
        if (request_.operation != ImageOperation::fetch) {
            return add_sample(lane);
        }
        const auto along = [&](unsigned axis) { return static_cast<int>(request_.coordinates[axis][lane]); };
        use_mip(static_cast<unsigned>(request_.level[lane]));
        use_layer(static_cast<unsigned>(along(2)));
        add_texel(along(0), along(1), 1, request_.plane[lane]);
        return 1;
    }

    FootprintLines lines;

private:
    /// The two texels between which a coordinate lies, and the weight of the second.
    struct Span {
        int first = 0;
        int second = 0;
        float weight = 0;
    };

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

    unsigned add_sample(unsigned lane) {
        const float wanted = limited_level(sampler_, request_.level[lane]);
        const bool gathers = request_.operation == ImageOperation::gather;
        const bool is_linear =
            gathers || (wanted > 0 ? sampler_.minify : sampler_.magnify) == Sampler::Filter::linear;
        const unsigned last_mip = sampler_.mip == Sampler::MipFilter::none ? 0 : view_.mips - 1;
        const float level = std::min(wanted, static_cast<float>(last_mip));
        const auto finer = static_cast<unsigned>(level);
        const float coarser = level - static_cast<float>(finer);
        const unsigned probes = request_.more_probes[lane] + 1U;
        if (sampler_.mip != Sampler::MipFilter::linear || gathers ||
            (coarser == 0 && request_.skips_unweighted_mip)) {
            add_probes(lane, finer + (coarser >= 0.5F ? 1 : 0), is_linear, 1);
            return probes;
        }
        add_probes(lane, finer, is_linear, 1 - coarser);
        add_probes(lane, std::min(finer + 1, last_mip), is_linear, coarser);
        return 2 * probes;
    }

    /// The probes have equal weights, and lie evenly on both sides of the lane's coordinates.
    void add_probes(unsigned lane, unsigned mip, bool is_linear, float weight) {
        use_mip(mip);
        const double u = request_.coordinates[0][lane];
        const double v = request_.coordinates[1][lane];
        const unsigned more = request_.more_probes[lane];
        if (view_.shape == ImageView::Shape::cube) {
            add_cube_probe(lane, is_linear, weight);
        } else if (more == 0) {
            add_probe(lane, u, v, is_linear, weight);
        } else {
            for (unsigned probe = 0; probe <= more; ++probe) {
                const double steps = probe - more / 2.0;
                add_probe(lane, u + steps * request_.probe_step[0][lane],
                          v + steps * request_.probe_step[1][lane], is_linear,
                          weight / static_cast<float>(more + 1));
            }
        }
    }

    Span span_of(unsigned axis, unsigned lane, double coordinate, bool is_linear) const {
        const unsigned size = size_[axis];
        const std::int64_t position =
            snapped(coordinate * (sampler_.is_normalised ? size : 1)) - (is_linear ? fixed_one / 2 : 0);
        const std::int64_t texel = (position >> subtexel_bits) + request_.offsets[axis][lane];
        const int first = addressed(texel, size, sampler_.address[axis]);
        return is_linear ? Span{first, addressed(texel + 1, size, sampler_.address[axis]),
                                from_fixed(position & (fixed_one - 1))}
                         : Span{first};
    }

    /// The nearest of the first `count`.
    static unsigned nearest_layer(double coordinate, unsigned count) {
        return coordinate > 0 ? static_cast<unsigned>(std::lrint(std::min<double>(coordinate, count - 1)))
                              : 0;
    }

    void add_probe(unsigned lane, double u, double v, bool is_linear, float weight) {
        const Span x = span_of(0, lane, u, is_linear);
        const Span y = axes_ > 1 ? span_of(1, lane, v, is_linear) : Span{};
        const double w = request_.coordinates[2][lane];
        if (axes_ < 3) {
            use_layer(view_.is_array ? nearest_layer(w, size_[2]) : 0);
            add_in_layer(x, y, is_linear, weight);
            return;
        }
        const Span z = span_of(2, lane, w, is_linear);
        const auto add_slice = [&](int slice, float share) {
            use_layer(static_cast<unsigned>(std::max(slice, 0)));
            add_in_layer(slice < 0 ? Span{-1, -1} : x, y, is_linear, weight * share);
        };
        add_slice(z.first, 1 - z.weight);
        if (is_linear) {
            add_slice(z.second, z.weight);
        }
    }

    /// In the order in which a gather returns them.
    static std::array<float, 4> weights_of_square(const Span& x, const Span& y, float weight) {
        return {weight * (1 - x.weight) * y.weight, weight * x.weight * y.weight,
                weight * x.weight * (1 - y.weight), weight * (1 - x.weight) * (1 - y.weight)};
    }

    void add_in_layer(const Span& x, const Span& y, bool is_linear, float weight) {
        if (!is_linear) {
            add_texel(x.first, y.first, weight);
            return;
        }
        const std::array<float, 4> weights = weights_of_square(x, y, weight);
        add_texel(x.first, y.second, weights[0]);
        add_texel(x.second, y.second, weights[1]);
        add_texel(x.second, y.first, weights[2]);
        add_texel(x.first, y.first, weights[3]);
    }

    /// A span on a face, which may end one texel beyond it.
    Span cube_span(double coordinate, bool is_linear) const {
        const std::int64_t last = std::int64_t{size_[0]} * fixed_one - (is_linear ? 0 : 1);
        const std::int64_t position = std::clamp<std::int64_t>(snapped(coordinate * size_[0]), 0, last) -
                                      (is_linear ? fixed_one / 2 : 0);
        const auto first = static_cast<int>(position >> subtexel_bits);
        return {first, first + 1, from_fixed(position & (fixed_one - 1))};
    }

    /// Filtering continues on the neighbouring faces. At a corner, three texels share the weight of the
    /// missing fourth.
    void add_cube_probe(unsigned lane, bool is_linear, float weight) {
        const Span x = cube_span(request_.coordinates[0][lane], is_linear);
        const Span y = cube_span(request_.coordinates[1][lane], is_linear);
        const unsigned layer = nearest_layer(request_.coordinates[2][lane], size_[2]);
        const unsigned face = layer % cube_faces;
        if (!is_linear) {
            use_layer(layer);
            add_texel(x.first, y.first, weight);
            return;
        }
        const auto size = static_cast<int>(size_[0]);
        const auto is_outside = [size](int position) { return position < 0 || position >= size; };
        const auto is_corner = [&](const CubeTexel& texel) {
            return is_outside(texel.x) && is_outside(texel.y);
        };
        const std::array<CubeTexel, 4> square{{{x.first, y.second, face},
                                               {x.second, y.second, face},
                                               {x.second, y.first, face},
                                               {x.first, y.first, face}}};
        const std::array<float, 4> weights = weights_of_square(x, y, weight);
        const auto* const corner = std::find_if(square.begin(), square.end(), is_corner);
        const float shared =
            corner != square.end() ? weights[static_cast<std::size_t>(corner - square.begin())] / 3 : 0;
        for (unsigned index = 0; index < square.size(); ++index) {
            CubeTexel texel = square[index];
            if (&square[index] == corner) {
                texel = {std::clamp(texel.x, 0, size - 1), std::clamp(texel.y, 0, size - 1), face};
            } else if (is_outside(texel.x) || is_outside(texel.y)) {
                texel = across_cube_edge(texel, size);
            }
            use_layer(layer - face + texel.face);
            add_texel(texel.x, texel.y, &square[index] == corner ? 0 : weights[index] + shared);
        }
    }

    /// A negative coordinate is the border.
    [[gnu::always_inline]] void add_texel(int x, int y, float weight, unsigned plane = 0) {
        Tap tap{Tap::border, weight};
        if ((x | y) >= 0) {
            const auto column = static_cast<unsigned>(x);
            const auto row = static_cast<unsigned>(y);
            tap.place =
                lines.add(layer_address_ + layout_->offset_of(column >> shift_, row >> shift_, plane)) *
                    texels_per_block +
                row % block_edge * block_edge + column % block_edge;
        }
        if (request_.is_wanted) {
            taps_.push_back(tap);
        }
    }

    const ImageRequest& request_;
    const ImageView& view_;
    const Sampler& sampler_;
    unsigned axes_;
    unsigned shift_;
    std::vector<Tap>& taps_;
    unsigned mip_ = ~0U;
    const Layout* layout_ = nullptr;
    std::array<unsigned, 3> size_{};
    unsigned layer_ = ~0U;
    std::uint64_t layer_address_ = 0;
};

} // namespace

void find_footprint(const ImageRequest& request, LaneMask lanes, Pieces& pieces) {
    pieces.taps.clear();
    pieces.coalesced = false;
    pieces.is_footprint = true;
    pieces.beats = wave_size / lanes_per_beat;
    pieces.clocks = 0;
    const unsigned pass = clocks_of_pass(request);
    const bool always_blends = !request.skips_unweighted_mip && request.operation == ImageOperation::sample &&
                               request.sampler.mip == Sampler::MipFilter::linear;
    FootprintBuilder builder(request, pieces);
    for (unsigned beat = 0; beat < pieces.beats; ++beat) {
        builder.lines.start_beat(beat);
        unsigned passes = always_blends ? 2 : 1;
        for_each_lane(lanes & first_lanes(lanes_per_beat) << beat * lanes_per_beat, [&](unsigned lane) {
            const std::size_t taps_before = pieces.taps.size();
            passes = std::max(passes, builder.add_lane(lane));
            pieces.tap_counts[lane] = static_cast<std::uint8_t>(pieces.taps.size() - taps_before);
        });
        pieces.lookups[beat] = builder.lines.lines_in_busiest_bank();
        pieces.filter_clocks[beat] = static_cast<std::uint8_t>(passes * pass);
        pieces.clocks += passes * pass;
    }
    pieces.texels.resize(pieces.all.size() * line_size);
}

} // namespace durango::detail
