#include <durango/isa/descriptors.hpp>

#include <durango/core/input_error.hpp>
#include <durango/isa/image_operands.hpp>
#include <durango/surface/cube.hpp>

namespace durango::detail::isa {
namespace {

/// Some bits of one word of a descriptor.
struct DescriptorField {
    unsigned word;
    unsigned shift;
    unsigned bits;

    unsigned of(const std::uint32_t* words) const { return words[word] >> shift & ((1U << bits) - 1); }

    template <class Words, class Value>
    void set(Words& words, Value value) const {
        words[word] |= (static_cast<std::uint32_t>(value) & ((1U << bits) - 1)) << shift;
    }
};

constexpr DescriptorField swizzle_field(unsigned channel) {
    return {3, 3 * channel, 3};
}

namespace buffer_word {
constexpr DescriptorField base_high{1, 0, 16}, stride{1, 16, 14}, is_swizzled{1, 31, 1},
    number_format{3, 12, 3}, data_format{3, 15, 4}, element_size{3, 19, 2}, index_stride{3, 21, 2},
    adds_lane{3, 23, 1};
} // namespace buffer_word

namespace image_word {
constexpr DescriptorField base_high{1, 0, 8}, data_format{1, 20, 6}, number_format{1, 26, 4}, width{2, 0, 14},
    height{2, 14, 14}, first_mip{3, 12, 4}, last_mip{3, 16, 4}, tiling{3, 20, 5}, type{3, 28, 4},
    depth{4, 0, 13}, pitch{4, 13, 14}, first_layer{5, 0, 13}, last_layer{5, 13, 13};
// The hardware leaves these bits unused. They describe what is particular to the model's layout of surfaces.
constexpr DescriptorField unstored_sample_shift{6, 30, 2}, layer_stride{7, 0, 31};
} // namespace image_word

namespace sampler_word {
constexpr DescriptorField anisotropy{0, 9, 3}, compare{0, 12, 3}, is_unnormalised{0, 15, 1},
    least_level{1, 0, 12}, greatest_level{1, 12, 12}, level_bias{2, 0, 14}, magnify{2, 20, 2},
    minify{2, 22, 2}, mip{2, 26, 2}, border{3, 30, 2};

constexpr DescriptorField address(unsigned axis) {
    return {0, 3 * axis, 3};
}
} // namespace sampler_word

enum ImageType : unsigned {
    line_type = 8,
    plane_type,
    volume_type,
    cube_type,
    line_array_type,
    plane_array_type,
    multisampled_type,
    multisampled_array_type
};

/// The tiling index of each `Tiling`, as in the table of Sea Islands.
constexpr std::array<unsigned, 4> tiling_indices{14, 13, 8, 10};
constexpr unsigned image_base_shift = 8;
constexpr float level_steps = 256;

template <class Words>
void set_format(Words& words, const Format& format, DescriptorField data, DescriptorField number) {
    const HardwareFormat hardware = hardware_format_of(format);
    if (format_of(hardware.data, hardware.number) == nullptr || hardware.data >> data.bits != 0 ||
        hardware.number >> number.bits != 0) {
        throw InputError(std::string("a compiled shader cannot use the format ") + format.name + " there");
    }
    data.set(words, hardware.data);
    number.set(words, hardware.number);
    for (unsigned channel = 0; channel < 4; ++channel) {
        swizzle_field(channel).set(words, hardware.swizzle[channel]);
    }
}

bool has_layers(unsigned type) {
    return type >= cube_type && type != multisampled_type;
}

ImageType type_of(const ImageView& view) {
    if (view.surface->description().samples > 1) {
        return view.is_array ? multisampled_array_type : multisampled_type;
    }
    const auto shape = static_cast<unsigned>(view.shape);
    return static_cast<ImageType>(shape + (view.is_array && shape < 2 ? line_array_type : line_type));
}

/// A multisampled image has one mip, and the field for the last holds the logarithm of its samples.
unsigned last_mip_in(const std::uint32_t* words) {
    return image_word::type.of(words) >= multisampled_type ? 0 : image_word::last_mip.of(words);
}

unsigned layers_in(const std::uint32_t* words) {
    const unsigned type = image_word::type.of(words);
    const unsigned last = image_word::last_layer.of(words);
    return type == volume_type ? image_word::depth.of(words) + 1
           : has_layers(type)  ? last - std::min(image_word::first_layer.of(words), last) + 1
                               : 1;
}

} // namespace

BufferWords encode_buffer(std::uint64_t base, std::uint64_t size, unsigned stride, const Format* format) {
    const std::uint64_t records = stride == 0 ? size : size / stride;
    if (records > UINT32_MAX || stride >> buffer_word::stride.bits != 0) {
        throw InputError("a buffer descriptor holds less than 4 Gi elements, each of less than 16 KiB");
    }
    BufferWords words{static_cast<std::uint32_t>(base), 0, static_cast<std::uint32_t>(records), 0};
    buffer_word::base_high.set(words, base >> 32);
    buffer_word::stride.set(words, stride);
    static const Format& word_format = find_format("r32ui");
    set_format(words, format != nullptr ? *format : word_format, buffer_word::data_format,
               buffer_word::number_format);
    return words;
}

BufferWords encode_scratch(std::uint64_t base) {
    BufferWords words = encode_buffer(base, UINT32_MAX);
    // While the lane's number is added to the index, these bits are more of the stride.
    words[3] &= ~(((1U << buffer_word::data_format.bits) - 1) << buffer_word::data_format.shift);
    buffer_word::is_swizzled.set(words, 1);
    buffer_word::element_size.set(words, 1); // 4 bytes
    buffer_word::index_stride.set(words, 3); // 64 lanes
    buffer_word::adds_lane.set(words, 1);
    return words;
}

BufferView decode_buffer(const std::uint32_t* words) {
    return {std::uint64_t{buffer_word::base_high.of(words)} << 32 | words[0],
            buffer_word::stride.of(words),
            words[2],
            buffer_word::is_swizzled.of(words) != 0,
            buffer_word::adds_lane.of(words) != 0,
            buffer_word::element_size.of(words) + 1,
            buffer_word::index_stride.of(words) + 3};
}

HardwareFormat decode_buffer_format(const std::uint32_t* words) {
    HardwareFormat format{buffer_word::data_format.of(words), buffer_word::number_format.of(words)};
    for (unsigned channel = 0; channel < 4; ++channel) {
        format.swizzle[channel] = static_cast<ImageView::Source>(swizzle_field(channel).of(words));
    }
    return format;
}

ImageWords encode_image(const ImageView& view) {
    const Surface::Description& surface = view.surface->description();
    ImageWords words{static_cast<std::uint32_t>(view.base >> image_base_shift)};
    image_word::base_high.set(words, view.base >> (32 + image_base_shift));
    set_format(words, *surface.format, image_word::data_format, image_word::number_format);
    for (unsigned channel = 0; channel < 4 && view.swizzle != ImageView{}.swizzle; ++channel) {
        words[3] &= ~(7U << swizzle_field(channel).shift);
        swizzle_field(channel).set(words, view.swizzle[channel]);
    }
    image_word::width.set(words, surface.width - 1);
    image_word::pitch.set(words, surface.width - 1);
    image_word::height.set(words, surface.height - 1);
    image_word::first_mip.set(words, view.first_mip);
    image_word::last_mip.set(words, surface.samples > 1 ? lowest_bit(surface.samples)
                                                        : view.first_mip + view.mips - 1);
    image_word::unstored_sample_shift.set(words, lowest_bit(surface.samples / surface.stored_samples));
    image_word::layer_stride.set(
        words, (view.layer_stride != 0 ? view.layer_stride : layer_pitch(*view.surface)) / Layout::alignment);
    image_word::tiling.set(words, tiling_indices.at(static_cast<std::size_t>(surface.tiling)));
    image_word::type.set(words, type_of(view));
    image_word::depth.set(words, view.first_layer + view.layers - 1);
    image_word::first_layer.set(words, view.first_layer);
    image_word::last_layer.set(words, view.first_layer + view.layers - 1);
    return words;
}

ImageView decode_image(const std::uint32_t* words, SurfaceCache& surfaces) {
    ImageView view;
    const unsigned data_format = image_word::data_format.of(words);
    if (data_format == 0) {
        return view;
    }
    const unsigned type = image_word::type.of(words);
    const auto* const tiling =
        std::find(tiling_indices.begin(), tiling_indices.end(), image_word::tiling.of(words));
    const Format* const format = format_of(data_format, image_word::number_format.of(words));
    view.first_mip = image_word::first_mip.of(words);
    const unsigned last_mip = last_mip_in(words);
    if (type < line_type || tiling == tiling_indices.end() || format == nullptr ||
        !is_power_of_two(format->bytes) || view.first_mip > last_mip) {
        throw InputError(
            "the image descriptor has a type, a tiling, a format or mips that are not supported");
    }
    const unsigned samples = type >= multisampled_type ? 1U << image_word::last_mip.of(words) : 1;
    view.surface = &surfaces.find({image_word::width.of(words) + 1, image_word::height.of(words) + 1, format,
                                   static_cast<Tiling>(tiling - tiling_indices.begin()), last_mip + 1,
                                   samples, samples >> image_word::unstored_sample_shift.of(words)});
    view.base = (std::uint64_t{image_word::base_high.of(words)} << 32 | words[0]) << image_base_shift;
    view.layer_stride = image_word::layer_stride.of(words) * Layout::alignment;
    view.is_array = has_layers(type);
    view.shape = type > line_array_type    ? ImageView::Shape::plane
                 : type == line_array_type ? ImageView::Shape::line
                                           : static_cast<ImageView::Shape>(type - line_type);
    view.mips = last_mip - view.first_mip + 1;
    view.first_layer = view.is_array ? image_word::first_layer.of(words) : 0;
    view.layers = layers_in(words);
    if (type == cube_type &&
        (view.layers % cube_faces != 0 || view.surface->width() != view.surface->height())) {
        throw InputError("a cube map needs square faces, and six layers for each cube");
    }
    for (unsigned channel = 0; channel < 4; ++channel) {
        view.swizzle[channel] = static_cast<ImageView::Source>(swizzle_field(channel).of(words));
    }
    return view;
}

std::array<std::uint32_t, 4> image_size(const std::uint32_t* image, std::uint32_t mip) {
    const unsigned first = image_word::first_mip.of(image);
    const unsigned last = last_mip_in(image);
    if (image_word::data_format.of(image) == 0 || first > last) {
        return {};
    }
    if (mip > last - first) {
        return {0, 0, 0, last - first + 1};
    }
    const auto at_mip = [&](unsigned size) { return std::max(size >> (first + mip), 1U); };
    const unsigned type = image_word::type.of(image);
    return {at_mip(image_word::width.of(image) + 1),
            type == line_array_type ? layers_in(image) : at_mip(image_word::height.of(image) + 1),
            type == volume_type ? at_mip(layers_in(image)) : layers_in(image), last - first + 1};
}

SamplerWords encode_sampler(const Sampler& sampler) {
    SamplerWords words{};
    for (unsigned axis = 0; axis < 3; ++axis) {
        sampler_word::address(axis).set(words, sampler.address[axis]);
    }
    sampler_word::anisotropy.set(words, lowest_bit(sampler.anisotropy));
    sampler_word::compare.set(words, sampler.compare);
    sampler_word::is_unnormalised.set(words, !sampler.is_normalised);
    sampler_word::least_level.set(words, sampler.least_level * level_steps);
    sampler_word::greatest_level.set(words, sampler.greatest_level * level_steps);
    sampler_word::level_bias.set(words, static_cast<std::int32_t>(sampler.level_bias * level_steps));
    const unsigned anisotropic = sampler.anisotropy > 1 ? 2 : 0;
    sampler_word::magnify.set(words, static_cast<unsigned>(sampler.magnify) + anisotropic);
    sampler_word::minify.set(words, static_cast<unsigned>(sampler.minify) + anisotropic);
    sampler_word::mip.set(words, sampler.mip);
    sampler_word::border.set(words, sampler.border);
    return words;
}

Sampler decode_sampler(const std::uint32_t* words) {
    Sampler sampler;
    for (unsigned axis = 0; axis < 3; ++axis) {
        sampler.address[axis] = static_cast<Sampler::Address>(sampler_word::address(axis).of(words));
        if (sampler.address[axis] > Sampler::Address::mirror_once &&
            sampler.address[axis] != Sampler::Address::border) {
            throw InputError("a sampler's half-border and mirror-once-border modes are not supported");
        }
    }
    if (sampler_word::border.of(words) == 3 || sampler_word::mip.of(words) == 3) {
        throw InputError("a sampler's own border colour, and mip filter 3, are not supported");
    }
    const unsigned minify = sampler_word::minify.of(words);
    sampler.anisotropy = minify >= 2 ? std::min(1U << sampler_word::anisotropy.of(words), 16U) : 1;
    sampler.compare = static_cast<Sampler::Compare>(sampler_word::compare.of(words));
    sampler.is_normalised = sampler_word::is_unnormalised.of(words) == 0;
    sampler.least_level = static_cast<float>(sampler_word::least_level.of(words)) / level_steps;
    sampler.greatest_level = static_cast<float>(sampler_word::greatest_level.of(words)) / level_steps;
    sampler.level_bias =
        static_cast<float>(static_cast<std::int16_t>(sampler_word::level_bias.of(words) << 2)) / 4 /
        level_steps;
    sampler.magnify = static_cast<Sampler::Filter>(sampler_word::magnify.of(words) & 1);
    sampler.minify = static_cast<Sampler::Filter>(minify & 1);
    sampler.mip = static_cast<Sampler::MipFilter>(sampler_word::mip.of(words));
    sampler.border = static_cast<Sampler::Border>(sampler_word::border.of(words));
    return sampler;
}

} // namespace durango::detail::isa
