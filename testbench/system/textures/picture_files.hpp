/// Makes picture files with the libraries' own encoders, and DDS files word by word.
#pragma once

#include <png.h>
#include <turbojpeg.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace durango::test {

struct PngShape {
    unsigned width;
    unsigned height;
    int bits;
    int color_type;
    bool is_interlaced = false;
};

/// `rows` are as the file has them. A palette has the greys 0, 51, 102 and 153, and the first is transparent.
inline std::string png_file(const PngShape& shape, std::string rows) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &file,
        [](png_structp self, png_bytep bytes, std::size_t count) {
            static_cast<std::string*>(png_get_io_ptr(self))->append(bytes, bytes + count);
        },
        [](png_structp) {});
    png_set_IHDR(png, info, shape.width, shape.height, shape.bits, shape.color_type,
                 shape.is_interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    png_set_gAMA(png, info, 0.7); // which the reader must ignore
    if (shape.color_type == PNG_COLOR_TYPE_PALETTE) {
        const std::array<png_color, 4> greys{{{0, 0, 0}, {51, 51, 51}, {102, 102, 102}, {153, 153, 153}}};
        const png_byte transparent = 0;
        png_set_PLTE(png, info, greys.data(), greys.size());
        png_set_tRNS(png, info, &transparent, 1, nullptr);
    }
    png_write_info(png, info);
    std::vector<png_bytep> starts;
    for (std::size_t first = 0; first < rows.size(); first += rows.size() / shape.height) {
        starts.push_back(reinterpret_cast<png_bytep>(&rows[first]));
    }
    png_write_image(png, starts.data());
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

/// Its pixels in RGBA, of 8 bits each.
inline std::string pixels_of_png(const std::string& file) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    png_image_begin_read_from_memory(&image, file.data(), file.size());
    image.format = PNG_FORMAT_RGBA;
    std::string pixels(PNG_IMAGE_SIZE(image), '\0');
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
    return pixels;
}

inline std::string jpeg_file(int edge, const std::string& rgba, int subsampling, int flags) {
    tjhandle encoder = tjInitCompress();
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder, reinterpret_cast<const unsigned char*>(rgba.data()), edge, 0, edge, TJPF_RGBA,
                &bytes, &size, subsampling, 100, flags);
    std::string file(bytes, bytes + size);
    tjFree(bytes);
    tjDestroy(encoder);
    return file;
}

struct DdsShape {
    std::uint32_t width, height, depth, mips;
    std::array<std::uint32_t, 7> pixel_format; // flags, four letters, bits and four masks
    std::uint32_t caps2 = 0;
    std::vector<std::uint32_t> dx10 = {}; // format, dimension, flags, array size and more flags
};

constexpr std::array<std::uint32_t, 7> dx10_pixel_format{4, 0x30315844};

inline std::string dds_file(const DdsShape& shape, const std::string& texels) {
    std::vector<std::uint32_t> words{0x20534444,  124, 0x21007,     shape.height,
                                     shape.width, 0,   shape.depth, shape.mips};
    words.resize(19);
    words.push_back(32);
    words.insert(words.end(), shape.pixel_format.begin(), shape.pixel_format.end());
    words.insert(words.end(), {0x1000, shape.caps2, 0, 0, 0});
    words.insert(words.end(), shape.dx10.begin(), shape.dx10.end());
    return std::string(reinterpret_cast<const char*>(words.data()), 4 * words.size()) + texels;
}

} // namespace durango::test
