#include <durango/report/png.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/names.hpp>

#include <png.h>

#include <filesystem>

namespace durango::detail {
namespace {

std::string encode_png(unsigned width, unsigned height, png_uint_32 format, const void* pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width;
    image.height = height;
    image.format = format;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, nullptr) == 0) {
        throw std::runtime_error(image.message);
    }
    file.resize(size);
    return file;
}

} // namespace

bool is_png_name(const std::string& path) {
    return equal_ignoring_case(std::filesystem::path(path).extension().string(), ".png");
}

std::string png_of(const Display::Picture& picture) {
    return encode_png(picture.width, picture.height, PNG_FORMAT_RGB, picture.pixels.data());
}

std::string png_of(Picture picture) {
    if (std::uint64_t{picture.height} * picture.layers > PNG_USER_HEIGHT_MAX) {
        throw InputError("its layers have more rows than the limit of " +
                         std::to_string(PNG_USER_HEIGHT_MAX));
    }
    const bool is_grey = picture.format->channels[1].bits == 0;
    convert_picture(picture, find_format("rgba8"));
    std::string& texels = picture.mips.front();
    for (std::size_t red = 0; is_grey && red < texels.size(); red += 4) {
        texels[red + 1] = texels[red + 2] = texels[red];
    }
    return encode_png(picture.width, picture.height * picture.layers, PNG_FORMAT_RGBA, texels.data());
}

} // namespace durango::detail
