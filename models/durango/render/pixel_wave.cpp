#include <durango/render/pixel_wave.hpp>

#include <durango/links/pixel_registers.hpp>
#include <durango/surface/hardware_format.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// A bit for each sample of the pixel that the primitive covers.
unsigned samples_covered(const Fragment& fragment, unsigned pixel) {
    unsigned mask = 0;
    for (unsigned sample = 0; sample < fragment.tile.samples; ++sample) {
        mask |= static_cast<unsigned>(fragment.scanned[sample] >> pixel & 1) << sample;
    }
    return mask;
}

/// From the tile's corner. The centroid is the centre, unless the pixel is partly covered; it is then the
/// first covered sample. A helper lane counts as covering the samples of the sample mask.
std::array<float, 2> place_in_tile(const Fragment& fragment, unsigned pixel, pixel_register::Place place) {
    const unsigned samples = fragment.tile.samples;
    std::optional<unsigned> sample = place == pixel_register::at_centre ? std::nullopt : fragment.sample;
    if (place == pixel_register::at_centroid && !sample) {
        const unsigned covered = samples_covered(fragment, pixel);
        const LaneMask mask =
            covered != 0 ? covered : fragment.tile.state->sample_mask & first_lanes(samples);
        sample = mask == first_lanes(samples) ? std::nullopt : std::optional(lowest_bit(mask));
    }
    const auto [x, y] = sample ? sample_position(*sample, samples) : sample_position(0, 1);
    return {static_cast<float>(x_in_tile(pixel)) + static_cast<float>(x) / 16,
            static_cast<float>(y_in_tile(pixel)) + static_cast<float>(y) / 16};
}

Interpolator::Position position_of(const Fragment& fragment, unsigned pixel, pixel_register::Place place) {
    const auto [x, y] = place_in_tile(fragment, pixel, place);
    return {fragment.tile.x + double{x}, fragment.tile.y + double{y}};
}

float depth_at(const Fragment& fragment, unsigned pixel) {
    const auto [x, y] = place_in_tile(fragment, pixel, pixel_register::at_sample);
    return fragment.tile.depth.at(x, y);
}

std::uint32_t bits_of(double value) {
    return bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// For an input of one register.
std::uint32_t system_value(unsigned input, const Fragment& fragment, unsigned pixel) {
    const Tile& tile = fragment.tile;
    switch (input) {
    case pixel_register::position_x:
        return bits_of(position_of(fragment, pixel, pixel_register::at_sample).x);
    case pixel_register::position_x + 1:
        return bits_of(position_of(fragment, pixel, pixel_register::at_sample).y);
    case pixel_register::position_x + 2:
        return bits_of(std::clamp(depth_at(fragment, pixel), tile.depth_limits[0], tile.depth_limits[1]));
    case pixel_register::position_x + 3:
        return bits_of(
            1 / fragment.interpolator.inverse_w(position_of(fragment, pixel, pixel_register::at_sample)));
    case pixel_register::front_face:
        return bits_of(tile.is_front ? 1 : -1);
    case pixel_register::ancillary:
        return fragment.sample.value_or(0) << 8;
    case pixel_register::coverage:
        return samples_covered(fragment, pixel) & (fragment.sample ? 1U << *fragment.sample : ~0U);
    case pixel_register::whole_position:
        return (tile.x + x_in_tile(pixel)) | (tile.y + y_in_tile(pixel)) << 16;
    default:
        return 0;
    }
}

/// The value at the primitive's first vertex, and the differences to its second and third.
std::array<float, 3> plane_of(const Fragment& fragment, unsigned channel) {
    const Batch& batch = *fragment.batch;
    const std::uint8_t* lanes = batch.corners_of(fragment.primitive);
    const float first = batch.real(channel, lanes[0]);
    const auto change_to = [&](unsigned corner) {
        return corner < batch.primitive_size ? batch.real(channel, lanes[corner]) - first : 0;
    };
    return {first, change_to(1), change_to(2)};
}

/// The inputs of the scenario language that are real numbers.
float real_input(WaveIo::Input input, unsigned index, const Fragment& fragment, unsigned pixel) {
    const Interpolator::Position centre = position_of(fragment, pixel, pixel_register::at_centre);
    if (input == WaveIo::Input::attribute) {
        const auto [first, to_second, to_third] = plane_of(fragment, Batch::first_parameter + index);
        const auto [second, third] = fragment.interpolator.perspective_weights(centre);
        return static_cast<float>(first + second * to_second + third * to_third);
    }
    const Surface& target = fragment.tile.state->surface();
    return input == WaveIo::Input::u   ? static_cast<float>(centre.x / target.width())
           : input == WaveIo::Input::v ? static_cast<float>(centre.y / target.height())
                                       : depth_at(fragment, pixel);
}

void set_depth(Fragment& fragment, unsigned pixel, float depth) {
    Tile& tile = fragment.tile;
    for (unsigned other = 0; !tile.has_own_depths && other < pixels_per_tile; ++other) {
        tile.depths[other] = depth_at(fragment, other);
    }
    tile.has_own_depths = true;
    tile.depths[pixel] = depth;
}

} // namespace

LaneMask PixelWave::covered() const {
    LaneMask lanes = 0;
    for (std::size_t index = 0; index < quads.size(); ++index) {
        lanes |= (quads[index].fragment->tile.touched() >> quads[index].first_pixel & 0xF)
                 << index * pixels_per_quad;
    }
    return lanes;
}

LaneMask PixelWave::start_wave(unsigned /*wave*/, FirstRegisters& registers) const {
    for_each_lane(draw().pipeline.pixel_registers & first_lanes(pixel_register::input_count),
                  [&](unsigned input) {
                      fill_input(input, registers.vgprs);
                      registers.vgprs += pixel_register::registers_of(input);
                  });
    ++registers.sgprs;
    return covered();
}

void PixelWave::fill_input(unsigned input, LaneWords* vgprs) const {
    const bool is_linear = input >= pixel_register::linear_weights;
    const bool is_over_w = input == pixel_register::weights_over_w;
    const auto asked = is_over_w ? pixel_register::at_centre
                                 : pixel_register::Place(input % pixel_register::linear_weights % 3);
    const auto place = draw().pipeline.interpolates_at_samples ? pixel_register::at_sample : asked;
    for_each_pixel(lanes(), [&](const Fragment& fragment, unsigned pixel, unsigned lane) {
        if (input >= pixel_register::line_stipple) {
            vgprs[0][lane] = system_value(input, fragment, pixel);
            return;
        }
        const Interpolator& interpolator = fragment.interpolator;
        const Interpolator::Position where = position_of(fragment, pixel, place);
        const auto [second, third] = is_linear   ? interpolator.screen_weights(where)
                                     : is_over_w ? interpolator.weights_over_w(where)
                                                 : interpolator.perspective_weights(where);
        vgprs[0][lane] = bits_of(second);
        vgprs[1][lane] = bits_of(third);
        if (is_over_w) {
            vgprs[2][lane] = bits_of(interpolator.inverse_w(where));
        }
    });
}

void PixelWave::read_plane(unsigned attribute, unsigned channel, Parameter parameter,
                           LaneWords& values) const {
    const std::vector<PixelInput>& inputs = draw().pipeline.pixel_inputs;
    if (attribute >= inputs.size() || (inputs[attribute].is_flat && parameter != Parameter::p0)) {
        values = {};
        return;
    }
    const unsigned source = Batch::first_parameter + 4 * inputs[attribute].parameter + channel;
    const auto value_for = [&](const Fragment& fragment) {
        const Batch& batch = *fragment.batch;
        return inputs[attribute].parameter == PixelInput::primitive_id
                   ? static_cast<std::uint32_t>(batch.primitive_ids[fragment.primitive])
               : parameter == Parameter::p0
                   ? batch.bits(source, batch.corners_of(fragment.primitive)[0])
                   : bit_cast<std::uint32_t>(plane_of(fragment, source)[parameter == Parameter::p10 ? 1 : 2]);
    };
    std::uint32_t value = 0;
    for (std::size_t quad = 0; quad < quads.size(); ++quad) {
        if (quad == 0 || quads[quad].fragment != quads[quad - 1].fragment) {
            value = value_for(*quads[quad].fragment);
        }
        std::fill_n(&values[quad * pixels_per_quad], pixels_per_quad, value);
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
    if (data.target >= std::min<std::size_t>(draw().call.state.colors.size() + 1, Export::depth)) {
        return;
    }
    const Fragment* last = nullptr;
    Color* colors = nullptr;
    for_each_pixel(data.lanes, [&](Fragment& fragment, unsigned pixel, unsigned lane) {
        if (std::exchange(last, &fragment) != &fragment) {
            colors = fragment.tile.export_to(data.target).data();
        }
        for (unsigned channel = 0; channel < data.channels.size(); ++channel) {
            if (data.channels[channel] != nullptr) {
                colors[pixel][channel] = bit_cast<float>((*data.channels[channel])[lane]);
            }
        }
    });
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

void PixelWave::read(Input input, unsigned index, Lanes<std::uint64_t>& values) const {
    for_each_pixel(lanes(), [&](const Fragment& fragment, unsigned pixel, unsigned lane) {
        values[lane] = input == Input::x   ? fragment.tile.x + x_in_tile(pixel)
                       : input == Input::y ? fragment.tile.y + y_in_tile(pixel)
                       : input == Input::primitive || input == Input::vertex
                           ? fragment.batch->primitive_ids[fragment.primitive]
                           : static_cast<std::uint64_t>(
                                 std::int64_t{to_fixed(real_input(input, index, fragment, pixel))});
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
        std::transform(values.begin(), values.end(), words.begin(), [is_whole](std::uint64_t value) {
            const auto fixed = static_cast<std::int64_t>(value);
            return is_whole ? static_cast<std::uint32_t>(fixed / fixed_one)
                            : bit_cast<std::uint32_t>(from_fixed(fixed));
        });
        Export data{output == Output::color ? Export::first_color + index / 4 : Export::depth, lanes};
        data.channels[output == Output::color ? index % 4 : 0] = &words;
        take(data);
    }
}

} // namespace durango::detail
