/// The part of `PixelWave` that gives a shader its inputs.
#include <durango/core/cloned_for.hpp>
#include <durango/render/pixel_wave.hpp>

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

/// None stands for the centre. That is the centroid too, unless the pixel is partly covered; it is then the
/// first covered sample. A helper lane counts as covering the samples of the sample mask.
std::optional<unsigned> sample_at(const Fragment& fragment, unsigned pixel, pixel_register::Place place) {
    if (place != pixel_register::at_centroid || fragment.sample) {
        return fragment.sample;
    }
    const LaneMask all = first_lanes(fragment.tile.samples);
    const unsigned covered = samples_covered(fragment, pixel);
    const LaneMask mask = covered != 0 ? covered : fragment.tile.state->sample_mask & all;
    return mask == all ? std::nullopt : std::optional(lowest_bit(mask));
}

/// Turns `function(interpolator, position on the screen)` into an argument for `PixelWave::evaluate`.
template <class Function>
auto on_screen(Function function) {
    return [function](const Fragment& fragment) {
        const Interpolator::Position corner{static_cast<double>(fragment.tile.x),
                                            static_cast<double>(fragment.tile.y)};
        return [function, corner, &interpolator = fragment.interpolator](float x, float y) {
            return function(interpolator, Interpolator::Position{corner.x + x, corner.y + y});
        };
    };
}

/// For the inputs after the position.
std::uint32_t system_value(unsigned input, const Fragment& fragment, unsigned pixel) {
    const Tile& tile = fragment.tile;
    switch (input) {
    case pixel_register::front_face:
        return bit_cast<std::uint32_t>(tile.is_front ? 1.0F : -1.0F);
    case pixel_register::ancillary:
        return fragment.sample.value_or(0) << 8;
    case pixel_register::coverage:
        return samples_covered(fragment, pixel) & (fragment.sample ? 1U << *fragment.sample : ~0U);
    default:
        return (tile.x + x_in_tile(pixel)) | (tile.y + y_in_tile(pixel)) << 16;
    }
}

/// A channel's value at the primitive's first vertex; or for another corner, the difference from that.
float plane_term(const Fragment& fragment, unsigned channel, unsigned corner) {
    const Batch& batch = *fragment.batch;
    const float first = batch.real(channel, fragment.corners[0]);
    return corner == 0                     ? first
           : corner < batch.primitive_size ? batch.real(channel, fragment.corners[corner]) - first
                                           : 0;
}

} // namespace

PixelWave::Places PixelWave::places_at(pixel_register::Place place) const {
    Places places;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        places.x[lane] = static_cast<float>(static_cast<int>(x_in_tile(pixels_[lane]))) + 0.5F;
        places.y[lane] = static_cast<float>(static_cast<int>(y_in_tile(pixels_[lane]))) + 0.5F;
    }
    const unsigned samples = parts_.front().fragment->tile.samples;
    if (place != pixel_register::at_centre && samples > 1) {
        for_each_pixel(lanes(), [&](const Fragment& fragment, unsigned pixel, unsigned lane) {
            if (const std::optional<unsigned> sample = sample_at(fragment, pixel, place)) {
                const auto [x, y] = sample_position(*sample, samples);
                places.x[lane] += static_cast<float>(x - 8) / 16;
                places.y[lane] += static_cast<float>(y - 8) / 16;
            }
        });
    }
    return places;
}

/// `function_of(fragment)` gives a function of a place's x and y.
template <class FunctionOf>
Lanes<float> PixelWave::evaluate(const Places& places, FunctionOf function_of) const {
    Lanes<float> values{};
    for (const Part& part : parts_) {
        const auto function = function_of(*part.fragment);
        for (std::size_t lane = part.first; lane < part.end; ++lane) {
            values[lane] = static_cast<float>(function(places.x[lane], places.y[lane]));
        }
    }
    return values;
}

DURANGO_CLONED_FOR("avx2") [[gnu::flatten]] Lanes<float> PixelWave::position(unsigned axis) const {
    const Places places = places_at(pixel_register::at_sample);
    switch (axis) {
    case 0:
        return evaluate(places, on_screen([](const Interpolator&, auto where) { return where.x; }));
    case 1:
        return evaluate(places, on_screen([](const Interpolator&, auto where) { return where.y; }));
    case 2:
        return evaluate(places, [](const Fragment& fragment) {
            return [depth = fragment.tile.depth, limits = fragment.tile.depth_limits](float x, float y) {
                return std::clamp(depth.at(x, y), limits[0], limits[1]);
            };
        });
    default:
        return evaluate(
            places, on_screen([](const Interpolator& of, auto where) { return 1 / of.inverse_w(where); }));
    }
}

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] void PixelWave::fill_weights(unsigned input, LaneWords* vgprs) const {
    const bool is_over_w = input == pixel_register::weights_over_w;
    const auto asked = is_over_w ? pixel_register::at_centre
                                 : pixel_register::Place(input % pixel_register::linear_weights % 3);
    const Places places =
        places_at(draw().pipeline.interpolates_at_samples ? pixel_register::at_sample : asked);
    const auto fill = [&](unsigned index, auto function) {
        vgprs[index] = bit_cast<LaneWords>(evaluate(places, on_screen(function)));
    };
    for (unsigned index = 0; index < 2; ++index) {
        if (input >= pixel_register::linear_weights) {
            fill(index, [=](const Interpolator& of, auto where) { return of.screen_weight(index, where); });
        } else if (is_over_w) {
            fill(index, [=](const Interpolator& of, auto where) { return of.weight_over_w(index, where); });
        } else {
            fill(index,
                 [=](const Interpolator& of, auto where) { return of.perspective_weight(index, where); });
        }
    }
    if (is_over_w) {
        fill(2, [](const Interpolator& of, auto where) { return of.inverse_w(where); });
    }
}

LaneMask PixelWave::start_wave(unsigned /*wave*/, FirstRegisters& registers) const {
    for_each_lane(
        draw().pipeline.pixel_registers & first_lanes(pixel_register::input_count), [&](unsigned input) {
            LaneWords* const vgprs = registers.vgprs;
            if (input < pixel_register::line_stipple) {
                fill_weights(input, vgprs);
            } else if (input >= pixel_register::front_face) {
                for_each_pixel(lanes(), [&](const Fragment& fragment, unsigned pixel, unsigned lane) {
                    (*vgprs)[lane] = system_value(input, fragment, pixel);
                });
            } else if (input >= pixel_register::position_x) {
                *vgprs = bit_cast<LaneWords>(position(input - pixel_register::position_x));
            }
            registers.vgprs += pixel_register::registers_of(input);
        });
    ++registers.sgprs;
    return covered();
}

void PixelWave::read_plane(unsigned attribute, unsigned channel, Parameter parameter,
                           LaneWords& values) const {
    const std::vector<PixelInput>& inputs = draw().pipeline.pixel_inputs;
    if (attribute >= inputs.size() || (inputs[attribute].is_flat && parameter != Parameter::p0)) {
        values = {};
        return;
    }
    const bool is_primitive_id = inputs[attribute].parameter == PixelInput::primitive_id;
    const unsigned source = Batch::first_parameter + 4 * inputs[attribute].parameter + channel;
    const unsigned corner = parameter == Parameter::p0 ? 0 : parameter == Parameter::p10 ? 1 : 2;
    for (const auto [fragment, first, end] : parts_) {
        const std::uint32_t value =
            is_primitive_id ? static_cast<std::uint32_t>(fragment->batch->primitive_ids[fragment->primitive])
                            : bit_cast<std::uint32_t>(plane_term(*fragment, source, corner));
        for (std::size_t lane = first; lane < end; lane += pixels_per_quad) {
            std::fill_n(&values[lane], pixels_per_quad, value);
        }
    }
}

/// The inputs of the scenario language that are real numbers.
DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] Lanes<float> PixelWave::real_input(Input input, unsigned index) const {
    const Places places =
        places_at(input == Input::z ? pixel_register::at_sample : pixel_register::at_centre);
    const double width = draw().call.state.surface().width();
    const double height = draw().call.state.surface().height();
    switch (input) {
    case Input::u:
        return evaluate(places, on_screen([=](const Interpolator&, auto where) { return where.x / width; }));
    case Input::v:
        return evaluate(places, on_screen([=](const Interpolator&, auto where) { return where.y / height; }));
    case Input::z:
        return evaluate(places, [](const Fragment& fragment) {
            return [depth = fragment.tile.depth](float x, float y) { return depth.at(x, y); };
        });
    default:
        return evaluate(places, [channel = Batch::first_parameter + index](const Fragment& fragment) {
            const std::array<double, 3> terms{plane_term(fragment, channel, 0),
                                              plane_term(fragment, channel, 1),
                                              plane_term(fragment, channel, 2)};
            return on_screen([terms](const Interpolator& of, auto where) {
                return terms[0] + of.perspective_weight(0, where) * terms[1] +
                       of.perspective_weight(1, where) * terms[2];
            })(fragment);
        });
    }
}

void PixelWave::read(Input input, unsigned index, Lanes<std::uint64_t>& values) const {
    if (input != Input::x && input != Input::y && input != Input::primitive && input != Input::vertex) {
        const Lanes<float> reals = real_input(input, index);
        std::transform(reals.begin(), reals.end(), values.begin(), [](float real) { return to_fixed(real); });
        return;
    }
    for (const Part& part : parts_) {
        const Fragment* const fragment = part.fragment;
        const auto fill = [&](auto function) {
            std::transform(&pixels_[part.first], pixels_.data() + part.end, &values[part.first], function);
        };
        if (input == Input::x) {
            fill([left = fragment->tile.x](unsigned pixel) { return left + x_in_tile(pixel); });
        } else if (input == Input::y) {
            fill([top = fragment->tile.y](unsigned pixel) { return top + y_in_tile(pixel); });
        } else {
            fill([id = fragment->batch->primitive_ids[fragment->primitive]](unsigned /*pixel*/) {
                return id;
            });
        }
    }
}

} // namespace durango::detail
