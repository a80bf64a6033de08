#include <durango/run/resource_arrays.hpp>

#include <durango/core/quantity.hpp>
#include <durango/surface/hardware_format.hpp>

#include <cstring>

namespace durango::detail {
namespace {

unsigned channels_in(const Format& format) {
    return static_cast<unsigned>(std::count_if(format.channels.begin(), format.channels.end(),
                                               [](Format::Channel channel) { return channel.bits > 0; }));
}

const Format& format_like(const Format& format, const char* numbers) {
    return find_format(std::string("rgba").substr(0, channels_in(format)) + numbers);
}

/// The format of the texels in an array.
const Format& array_format_of(const Format& format) {
    const unsigned bits = format.channels[0].bits;
    if (format.packing != Packing::separate || (bits != 8 && bits != 16 && bits != 32)) {
        return format_like(format, has_integers(format) ? "32ui" : "32f");
    }
    return format.channels[0].shift == 0 ? format : find_format("rgba8"); // red comes first
}

/// The type and the shape of a picture's array.
NumberArray empty_array_for(const Picture& picture) {
    using Encoding = Format::Encoding;
    const Format& format = array_format_of(*picture.format);
    const bool is_signed = format.encoding == Encoding::snorm || format.encoding == Encoding::signed_integer;
    const char kind = format.encoding == Encoding::real ? 'f' : is_signed ? 'i' : 'u';
    NumberArray array{
        kind + std::to_string(format.channels[0].bits / 8), {picture.height, picture.width}, {}};
    if (picture.layers > 1) {
        array.shape.insert(array.shape.begin(), picture.layers);
    }
    if (channels_in(format) > 1) {
        array.shape.push_back(channels_in(format));
    }
    return array;
}

std::string floats_of_doubles(const std::string& doubles) {
    std::string floats(doubles.size() / 2, '\0');
    for (std::size_t at = 0; at < floats.size(); at += sizeof(float)) {
        double wide = 0;
        std::memcpy(&wide, &doubles[2 * at], sizeof(wide));
        const auto narrow = static_cast<float>(wide);
        std::memcpy(&floats[at], &narrow, sizeof(narrow));
    }
    return floats;
}

Picture picture_in(NumberArray array, const Resource& resource) {
    const Surface::Description& surface = *resource.surface;
    if (surface.samples > 1) {
        throw InputError("it has several samples; expected a surface with one");
    }
    const Format& format = *surface.format;
    Picture picture{surface.width, surface.height, &format, resource.layers};
    const NumberArray wanted = empty_array_for(picture);
    const bool takes_floats = !has_integers(format);
    const bool has_floats = takes_floats && (array.type == "f4" || array.type == "f8");
    if (array.shape != wanted.shape || (array.type != wanted.type && !has_floats)) {
        throw InputError("the array is " + array.type_name() + " with the shape " + array.shape_text() +
                         "; for this surface of " + format.name + ", expected " + wanted.type_name() +
                         (!takes_floats         ? ""
                          : wanted.type == "f4" ? " or float64"
                                                : ", float32 or float64") +
                         " with the shape " + wanted.shape_text());
    }
    picture.format = has_floats ? &format_like(format, "32f") : &array_format_of(format);
    picture.mips.push_back(array.type == "f8" ? floats_of_doubles(array.bytes) : std::move(array.bytes));
    convert_picture(picture, format);
    set_mip_count(picture, surface.mips);
    return picture;
}

Fill fill_of(NumberArray array, const Resource& resource, const std::string& path) {
    if (resource.is_transient) {
        throw InputError("a transient resource has no memory at the start");
    }
    if (resource.surface) {
        return PictureFill{std::make_shared<const Picture>(picture_in(std::move(array), resource)), path};
    }
    if (array.bytes.size() != resource.size.value) {
        throw InputError("the array is " + array.type_name() + " with the shape " + array.shape_text() +
                         ", which takes " + to_text(Bytes{array.bytes.size()}) + "; expected the buffer's " +
                         to_text(resource.size));
    }
    return FileFill{std::move(array.bytes), path};
}

} // namespace

void load_array(const Setting& file, Resources& resources) {
    const std::optional<std::size_t> index = resources.index_of(file.name);
    if (!index) {
        throw InputError(file.place, unknown_name("resource", file.name, resources.names()));
    }
    Resource& resource = resources[*index];
    NumberArray array = read_npy(file.value);
    resource.init = at_place(resource.place + ": " + resource.name,
                             [&] { return fill_of(std::move(array), resource, file.value); });
}

NumberArray texel_array_of(Picture picture) {
    NumberArray array = empty_array_for(picture);
    convert_picture(picture, array_format_of(*picture.format));
    array.bytes = std::move(picture.mips.front());
    return array;
}

} // namespace durango::detail
