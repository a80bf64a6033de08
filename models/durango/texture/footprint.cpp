#include <durango/texture/footprint.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/core/prefetch.hpp>
#include <durango/texture/cube_footprint.hpp>

namespace durango::detail {
namespace {

using ImageOperation = ImageRequest::Operation;

constexpr unsigned filter_bits_per_clock = 32;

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

/// Calls `add_lane(lane, taps)` for each lane. That adds at most `taps_of_lane`, and returns the passes
/// through the filter that the lane needs.
template <class AddLane>
void add_beats(const ImageRequest& request, LaneMask lanes, unsigned taps_of_lane, Pieces& pieces,
               AddLane add_lane) {
    const unsigned pass = clocks_of_pass(request);
    const bool always_blends = !request.skips_unweighted_mip && request.operation == ImageOperation::sample &&
                               request.sampler.mip == Sampler::MipFilter::linear;
    FootprintLines lines(pieces, request.view.surface->format().bytes, taps_of_lane);
    TapList taps(request, pieces, lines, taps_of_lane);
    for (unsigned beat = 0; beat < wave_size / lanes_per_beat; ++beat) {
        lines.start_beat(beat);
        unsigned passes = always_blends ? 2 : 1;
        for_each_lane(lanes & first_lanes(lanes_per_beat) << beat * lanes_per_beat, [&](unsigned lane) {
            const Tap* const first = taps.end();
            passes = std::max(passes, add_lane(lane, taps));
            pieces.tap_counts[lane] = static_cast<std::uint8_t>(taps.end() - first);
        });
        pieces.filter_clocks[beat] = static_cast<std::uint8_t>(passes * pass);
        pieces.clocks += passes * pass;
    }
    lines.finish();
}

/// Calls `add_mip(lane, which, taps)` for the first and perhaps the second mip of each lane.
template <class AddMip>
void add_samples(const ImageRequest& request, LaneMask lanes, const LaneMips& choice, unsigned taps_in_mip,
                 Pieces& pieces, AddMip add_mip) {
    const unsigned most_mips = (choice.has_second & lanes) != 0 ? 2 : 1;
    add_beats(request, lanes, most_mips * taps_in_mip, pieces, [&](unsigned lane, TapList& taps) {
        const unsigned mips = 1 + static_cast<unsigned>(choice.has_second >> lane & 1);
#pragma GCC unroll 1
        for (unsigned which = 0; which < mips; ++which) {
            taps.use_mip(choice.mips[which][lane]);
            add_mip(lane, which, taps);
        }
        return mips * (request.more_probes[lane] + 1U);
    });
}

LaneMask lanes_with_mip(const LaneMips& choice, unsigned which, LaneMask lanes) {
    return which == 0 ? lanes : lanes & choice.has_second;
}

void add_in_layer(const TexelSpan& x, const TexelSpan& y, bool is_linear, float weight, TapList& taps) {
    is_linear ? taps.add_square(x, y, weight) : taps.add_texel(x.first, y.first, weight);
}

// Most of the host's time for textures is spent in the next two, so everything is inlined there.

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void fetch_footprint(const ImageRequest& request, LaneAccess& access, Pieces& pieces) {
    add_beats(request, access.active, 1, pieces, [&](unsigned lane, TapList& taps) {
        const auto along = [&](unsigned axis) { return static_cast<int>(request.coordinates[axis][lane]); };
        taps.use_mip(static_cast<unsigned>(request.level[lane]));
        taps.use_layer(static_cast<unsigned>(along(2)));
        access.address[lane] = taps.address_of(along(0), along(1), request.plane[lane]);
        taps.add_texel(along(0), along(1), 1, request.plane[lane]);
        return 1U;
    });
}

/// Of a line or a plane. The probes have equal weights, and lie evenly on both sides of the lane's
/// coordinates.
DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void probe_footprint(const ImageRequest& request, LaneMask lanes, const LaneMips& choice,
                                      Pieces& pieces) {
    constexpr unsigned taps_in_probe = 4;
    constexpr unsigned most_probes = FootprintLines::most_taps_of_lane / 2 / taps_in_probe;
    std::uint8_t most_more = 0;
    for (const std::uint8_t more : request.more_probes) {
        most_more = std::max(most_more, more);
    }
    std::array<std::array<std::array<LaneSpans, 2>, most_probes>, 2> spans; // by mip, probe and axis
    for (unsigned axis = 0; axis < 2; ++axis) {
        const Lanes<float>& steps = request.probe_step[axis];
        Lanes<double> at = request.coordinates[axis];
        for (unsigned lane = 0; most_more != 0 && lane < wave_size; ++lane) {
            const int more = request.more_probes[lane];
            at[lane] -= more / 2.0 * bit_cast<float>(bit_cast<int>(steps[lane]) & (more != 0 ? -1 : 0));
        }
        for (unsigned probe = 0; probe <= most_more; ++probe) {
            for (unsigned lane = 0; probe != 0 && lane < wave_size; ++lane) {
                at[lane] += steps[lane];
            }
            for (unsigned which = 0; which < 2 && lanes_with_mip(choice, which, lanes) != 0; ++which) {
                if (axis < axes_of(request.view)) {
                    find_spans(request, axis, at, choice, which, lanes_with_mip(choice, which, lanes),
                               spans[which][probe][axis]);
                } else {
                    spans[which][probe][axis] = {};
                }
            }
        }
    }
    add_samples(request, lanes, choice, (most_more + 1U) * taps_in_probe, pieces,
                [&](unsigned lane, unsigned which, TapList& taps) {
                    if (request.view.is_array) {
                        taps.use_layer(nearest_layer(request.coordinates[2][lane], request.view.layers));
                    }
                    for (unsigned probe = 0; probe <= request.more_probes[lane]; ++probe) {
                        const auto& [x, y] = spans[which][probe];
                        add_in_layer(x[lane], y[lane], choice.is_linear[lane] != 0,
                                     choice.weights[which][lane], taps);
                    }
                });
}

void volume_footprint(const ImageRequest& request, LaneMask lanes, const LaneMips& choice, Pieces& pieces) {
    std::array<std::array<LaneSpans, 3>, 2> spans; // by mip and axis
    for (unsigned which = 0; which < spans.size(); ++which) {
        for (unsigned axis = 0; axis < spans[which].size(); ++axis) {
            find_spans(request, axis, request.coordinates[axis], choice, which,
                       lanes_with_mip(choice, which, lanes), spans[which][axis]);
        }
    }
    add_samples(request, lanes, choice, 8, pieces, [&](unsigned lane, unsigned which, TapList& taps) {
        const bool is_linear = choice.is_linear[lane] != 0;
        const auto add_slice = [&](int slice, float share) {
            taps.use_layer(static_cast<unsigned>(std::max(slice, 0)));
            add_in_layer(slice < 0 ? TexelSpan{-1, -1} : spans[which][0][lane], spans[which][1][lane],
                         is_linear, choice.weights[which][lane] * share, taps);
        };
        const TexelSpan z = spans[which][2][lane];
        add_slice(z.first, is_linear ? 1 - z.weight : 1);
        if (is_linear) {
            add_slice(z.second, z.weight);
        }
    });
}

void cube_footprint(const ImageRequest& request, LaneMask lanes, const LaneMips& choice, Pieces& pieces) {
    add_samples(request, lanes, choice, 4, pieces, [&](unsigned lane, unsigned which, TapList& taps) {
        add_cube_taps(request, lane, choice.mips[which][lane], choice.is_linear[lane] != 0,
                      choice.weights[which][lane], taps);
    });
}

} // namespace

void find_footprint(const ImageRequest& request, LaneAccess& access, Pieces& pieces) {
    const LaneMask lanes = access.active;
    pieces.coalesced = false;
    pieces.is_footprint = true;
    pieces.beats = wave_size / lanes_per_beat;
    pieces.clocks = 0;
    if (request.operation == ImageOperation::fetch) {
        fetch_footprint(request, access, pieces);
        return;
    }
    // In a timed run, so many fetches are in flight that the taps have left the host's cache since their last
    // use.
    constexpr std::size_t usual_taps = std::size_t{8} * wave_size;
    for (std::size_t tap = 0; tap < std::min(pieces.taps.size(), usual_taps);
         tap += host_line_size / sizeof(Tap)) {
        prefetch(pieces.taps[tap]);
    }
    LaneMips choice;
    choose_mips(request, choice);
    if (request.view.shape == ImageView::Shape::cube) {
        cube_footprint(request, lanes, choice, pieces);
    } else if (request.view.shape == ImageView::Shape::volume) {
        volume_footprint(request, lanes, choice, pieces);
    } else {
        probe_footprint(request, lanes, choice, pieces);
    }
}

} // namespace durango::detail
