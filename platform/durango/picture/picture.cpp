#include <durango/picture/picture.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>
#include <durango/picture/decoders.hpp>
#include <durango/surface/image_view.hpp>

#include <algorithm>
#include <cstring>

namespace durango::detail {
namespace {

/// Calls `visit` with each element's offset in the picture's mip, and in the surface.
template <class Visitor>
void for_each_element(const Picture& picture, const Surface& surface, unsigned mip, Visitor visit) {
    const Layout& layout = surface.level(mip);
    std::size_t in_picture = 0;
    for (unsigned layer = 0; layer < picture.size_of(mip)[2]; ++layer) {
        const std::uint64_t first = layer * layer_pitch(surface);
        for (unsigned y = 0; y < layout.shape().height; ++y) {
            for (unsigned x = 0; x < layout.shape().width; ++x, in_picture += layout.shape().bytes) {
                visit(in_picture, first + layout.offset_of(x, y));
            }
        }
    }
}

} // namespace

std::array<unsigned, 3> Picture::size_of(unsigned mip) const {
    return {std::max(width >> mip, 1U), std::max(height >> mip, 1U),
            is_volume ? std::max(layers >> mip, 1U) : layers};
}

std::size_t Picture::row_bytes(unsigned mip) const {
    return divide_up(size_of(mip)[0], 1U << format->block_shift()) * format->bytes;
}

std::size_t Picture::layer_bytes(unsigned mip) const {
    return divide_up(size_of(mip)[1], 1U << format->block_shift()) * row_bytes(mip);
}

std::size_t Picture::bytes_with(unsigned mip_count) const {
    std::size_t bytes = 0;
    for (unsigned mip = 0; mip < mip_count; ++mip) {
        bytes += layer_bytes(mip) * size_of(mip)[2];
    }
    return bytes;
}

unsigned Picture::most_mips() const {
    return Surface::Description{width, height}.most_mips();
}

void Picture::check(unsigned mip_count) const {
    constexpr unsigned largest_edge = Surface::Description::largest_edge;
    const std::string shape = "the picture has " + std::to_string(width) + "x" + std::to_string(height) +
                              " texels" + (layers != 1 ? " in " + std::to_string(layers) + " layers" : "");
    if (std::min({width, height, layers}) == 0 || std::max(width, height) > largest_edge ||
        layers > most_layers) {
        throw InputError(shape + "; expected 1 to " + std::to_string(largest_edge) + " each way, and 1 to " +
                         std::to_string(most_layers) + " layers");
    }
    if (const Bytes size{bytes_with(mip_count)}; size > largest_picture) {
        throw InputError(shape + ", which take " + to_text(size) + " as " + format->name + " with " +
                         std::to_string(mip_count) + (mip_count == 1 ? " mip" : " mips") + "; the limit is " +
                         to_text(largest_picture));
    }
}

void Picture::take_rows(std::string_view bytes, unsigned mip_count) {
    check(mip_count);
    if (bytes.size() < bytes_with(mip_count)) {
        throw InputError("the picture is cut short: it has " + std::to_string(bytes.size()) +
                         " bytes of texels, of " + std::to_string(bytes_with(mip_count)));
    }
    mips.assign(mip_count, {});
    for (unsigned layer = 0; layer < (is_volume ? 1 : layers); ++layer) {
        for (unsigned mip = 0; mip < mip_count; ++mip) {
            const std::size_t length = layer_bytes(mip) * (is_volume ? size_of(mip)[2] : 1);
            mips[mip] += bytes.substr(0, length);
            bytes.remove_prefix(length);
        }
    }
}

Picture decode_picture(std::string_view file) {
    for (const auto& [signature, decode] : {std::pair{std::string_view("\x89PNG"), &decode_png},
                                            std::pair{std::string_view("\xFF\xD8"), &decode_jpeg},
                                            std::pair{std::string_view("DDS "), &decode_dds}}) {
        if (file.substr(0, signature.size()) == signature) {
            return decode(file);
        }
    }
    throw InputError(file.empty() ? "the picture is empty"
                                  : "it does not start as a PNG, JPEG or DDS picture does");
}

void tile_picture(const Picture& picture, const Surface& surface, std::string& bytes) {
    for (unsigned mip = 0; mip < picture.mips.size(); ++mip) {
        for_each_element(picture, surface, mip, [&](std::size_t in_picture, std::uint64_t in_surface) {
            std::memcpy(&bytes[in_surface], &picture.mips[mip][in_picture], picture.format->bytes);
        });
    }
}

Picture untile_picture(const Surface& surface, unsigned layers, std::string_view bytes) {
    Picture picture{surface.width(), surface.height(), &surface.format(), layers};
    std::string& rows = picture.mips.emplace_back(picture.bytes_with(1), '\0');
    for_each_element(picture, surface, 0, [&](std::size_t in_picture, std::uint64_t in_surface) {
        std::memcpy(&rows[in_picture], &bytes[in_surface], picture.format->bytes);
    });
    return picture;
}

} // namespace durango::detail
