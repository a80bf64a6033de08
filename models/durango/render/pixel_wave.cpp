#include <durango/render/pixel_wave.hpp>

#include <durango/core/cloned_for.hpp>
#include <durango/surface/channel_vectors.hpp>
#include <durango/surface/hardware_format.hpp>

#include <numeric>

namespace durango::detail {
namespace {

void set_depth(Fragment& fragment, unsigned pixel, float depth) {
    Tile& tile = fragment.tile;
    const auto [x, y] =
        fragment.sample ? sample_position(*fragment.sample, tile.samples) : sample_position(0, 1);
    for (unsigned other = 0; !tile.has_own_depths && other < pixels_per_tile; ++other) {
        tile.depths[other] = tile.depth.at(static_cast<float>(x_in_tile(other)) + static_cast<float>(x) / 16,
                                           static_cast<float>(y_in_tile(other)) + static_cast<float>(y) / 16);
    }
    tile.has_own_depths = true;
    tile.depths[pixel] = depth;
}

/// From four channels of a quad to its four pixels.
std::array<WordVector, 4> transposed(const std::array<WordVector, 4>& rows) {
    const auto lower = [](WordVector a, WordVector b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
    const auto upper = [](WordVector a, WordVector b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
    const std::array<WordVector, 4> mixed{lower(rows[0], rows[2]), lower(rows[1], rows[3]),
                                          upper(rows[0], rows[2]), upper(rows[1], rows[3])};
    return {lower(mixed[0], mixed[1]), upper(mixed[0], mixed[1]), lower(mixed[2], mixed[3]),
            upper(mixed[2], mixed[3])};
}

} // namespace

PixelMask PixelWave::add(Fragment& fragment, PixelMask quads) {
    const unsigned first = parts_.empty() ? 0 : parts_.back().end;
    unsigned lane = first;
    for (; quads != 0 && lane < wave_size; quads &= quads - 1, lane += pixels_per_quad) {
        std::iota(&pixels_[lane], &pixels_[lane] + pixels_per_quad, lowest_bit(quads));
    }
    parts_.push_back({&fragment, first, lane});
    return quads;
}

LaneMask PixelWave::covered() const {
    LaneMask lanes = 0;
    for (const Part& part : parts_) {
        const PixelMask touched = part.fragment->tile.touched();
        for (unsigned lane = part.first; lane < part.end; lane += pixels_per_quad) {
            lanes |= (touched >> pixels_[lane] & first_lanes(pixels_per_quad)) << lane;
        }
    }
    return lanes;
}

DURANGO_CLONED_FOR("avx2") [[gnu::flatten]] void PixelWave::take_color(const Export& data) {
    static constexpr LaneWords unwritten{};
    std::array<const LaneWords*, 4> channels{};
    WordVector is_written{};
    for (unsigned channel = 0; channel < channels.size(); ++channel) {
        channels[channel] = data.channels[channel] != nullptr ? data.channels[channel] : &unwritten;
        is_written[channel] = data.channels[channel] != nullptr ? -1 : 0;
    }
    LaneWords is_active;
    expand_mask(data.lanes, is_active);
    for (const Part& part : parts_) {
        if ((part.lanes() & data.lanes) == 0) {
            continue;
        }
        export_buffer->lend_colors(*part.fragment);
        Color* const colors = part.fragment->tile.export_to(data.target).data();
        for (std::size_t lane = part.first; lane < part.end; lane += pixels_per_quad) {
            const auto of_quad = [&](unsigned channel) {
                WordVector words;
                std::memcpy(&words, &(*channels[channel])[lane], sizeof(words));
                return words;
            };
            const std::array<WordVector, 4> given =
                transposed({of_quad(0), of_quad(1), of_quad(2), of_quad(3)});
            Color* const quad = colors + pixels_[lane];
            for (unsigned pixel = 0; pixel < pixels_per_quad; ++pixel) {
                const WordVector changes = is_written & static_cast<std::int32_t>(is_active[lane + pixel]);
                store_color(changes < 0 ? given[pixel] : bit_cast<WordVector>(quad[pixel]), quad[pixel]);
            }
        }
    }
}

void PixelWave::take(const Export& data) {
    if (data.has_valid_mask) {
        discard(~data.lanes);
    }
    if (data.target == Export::depth) {
        take_depth(data);
    }
    // With one target, the next export is the second source for blending.
    if (data.target < std::min<std::size_t>(draw().call.state.colors.size() + 1, Export::depth)) {
        take_color(data);
    }
}

void PixelWave::take_depth(const Export& data) {
    for_each_pixel(data.lanes, [&](Fragment& fragment, unsigned pixel, unsigned lane) {
        Tile& tile = fragment.tile;
        if (const LaneWords* depths = data.channels[0]) {
            set_depth(fragment, pixel, bit_cast<float>((*depths)[lane]));
        }
        if (const LaneWords* stencils = data.channels[1]) {
            tile.has_own_stencils = true;
            tile.stencils[pixel] = static_cast<std::uint8_t>((*stencils)[lane]);
        }
        if (const LaneWords* masks = data.channels[2]) {
            for_each_lane(~(*masks)[lane] & first_lanes(tile.samples),
                          [&](unsigned sample) { tile.coverage[sample] &= ~(PixelMask{1} << pixel); });
        }
    });
}

void PixelWave::discard(LaneMask lanes) {
    for_each_pixel(lanes, [](Fragment& fragment, unsigned pixel, unsigned /*lane*/) {
        for (PixelMask& sample : fragment.tile.coverage) {
            sample &= ~(PixelMask{1} << pixel);
        }
    });
}

void PixelWave::write(Output output, unsigned index, LaneMask lanes, const Lanes<std::uint64_t>& values) {
    if (output == Output::discard) {
        LaneMask discarded = 0;
        for_each_lane(lanes,
                      [&](unsigned lane) { discarded |= values[lane] != 0 ? LaneMask{1} << lane : 0; });
        discard(discarded);
    } else if (output == Output::color || output == Output::depth) {
        const std::vector<RenderTarget>& targets = draw().call.state.colors;
        const bool is_whole = output == Output::color && index / 4 < targets.size() &&
                              has_integers(targets[index / 4].surface->format());
        LaneWords words;
        const auto convert = [&](auto function) {
            std::transform(values.begin(), values.end(), words.begin(),
                           [=](std::uint64_t value) { return function(static_cast<std::int64_t>(value)); });
        };
        is_whole ? convert([](std::int64_t fixed) { return static_cast<std::uint32_t>(fixed / fixed_one); })
                 : convert([](std::int64_t fixed) { return bit_cast<std::uint32_t>(from_fixed(fixed)); });
        Export data{output == Output::color ? Export::first_color + index / 4 : Export::depth, lanes};
        data.channels[output == Output::color ? index % 4 : 0] = &words;
        take(data);
    }
}

} // namespace durango::detail
