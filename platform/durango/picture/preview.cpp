#include <durango/picture/preview.hpp>

#include <fmt/core.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

namespace durango::detail {
namespace {

constexpr unsigned longest_preview_side = 640;

/// Keeps one texel in each square of `stride` by `stride`, of the first layer.
Picture every_nth_texel(const Picture& picture, unsigned stride) {
    const std::size_t bytes = picture.format->bytes;
    Picture small{(picture.width + stride - 1) / stride,
                  (picture.height + stride - 1) / stride,
                  picture.format,
                  1,
                  false,
                  {""}};
    for (std::size_t y = 0; y < picture.height; y += stride) {
        for (std::size_t x = 0; x < picture.width; x += stride) {
            small.mips.front().append(picture.mips.front(), y * picture.row_bytes(0) + x * bytes, bytes);
        }
    }
    return small;
}

/// In `rgba32f`. Its last mip is the one to show.
Picture shrunk(Picture picture) {
    if (picture.format->block_shift() != 0) {
        convert_picture(picture, find_format("rgba8"));
    }
    // Picking texels is quick, and the box filter of one mip then hides most of the aliasing.
    const unsigned side = std::max(picture.width, picture.height);
    Picture small = every_nth_texel(picture, (side - 1) / (2 * longest_preview_side) + 1);
    convert_picture(small, find_format("rgba32f"));
    set_mip_count(small, side > longest_preview_side ? 2 : 1);
    return small;
}

/// The least and the largest finite value of the first of four channels.
std::pair<float, float> range_of_red(const std::vector<float>& values) {
    std::pair range{INFINITY, -INFINITY};
    for (std::size_t index = 0; index < values.size(); index += 4) {
        if (std::isfinite(values[index])) {
            range = {std::min(range.first, values[index]), std::max(range.second, values[index])};
        }
    }
    return range;
}

std::string encode_jpeg(const std::vector<unsigned char>& rgbx, unsigned width, unsigned height) {
    constexpr int quality = 85;
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    unsigned long size = tjBufSize(static_cast<int>(width), static_cast<int>(height), TJSAMP_444);
    std::string file(size, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(file.data());
    if (tjCompress2(encoder.get(), rgbx.data(), static_cast<int>(width), 0, static_cast<int>(height),
                    TJPF_RGBX, &bytes, &size, TJSAMP_444, quality, TJFLAG_NOREALLOC) != 0) {
        throw std::runtime_error(tjGetErrorStr2(encoder.get()));
    }
    file.resize(size);
    return file;
}

} // namespace

Preview preview_of(Picture picture) {
    const bool is_grey = picture.format->block_shift() == 0 && picture.format->channels[1].bits == 0;
    std::string remark =
        picture.layers > 1 ? fmt::format("The first of {} layers or buffers. ", picture.layers) : "";
    const Picture small = shrunk(std::move(picture));
    std::vector<float> values(small.mips.back().size() / sizeof(float));
    std::memcpy(values.data(), small.mips.back().data(), small.mips.back().size());

    std::pair<float, float> range{0, 1};
    if (const auto [least, most] = range_of_red(values); is_grey && least < most) {
        range = {least, most};
        remark += fmt::format("Black is {:.4g} and white is {:.4g}.", least, most);
    }
    std::vector<unsigned char> pixels(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const float shade =
            (values[is_grey ? index / 4 * 4 : index] - range.first) / (range.second - range.first);
        pixels[index] = static_cast<unsigned char>(shade > 0 ? std::lround(std::min(shade, 1.0F) * 255) : 0);
    }
    const auto [width, height, layers] = small.size_of(static_cast<unsigned>(small.mips.size() - 1));
    return {encode_jpeg(pixels, width, height), remark};
}

} // namespace durango::detail
