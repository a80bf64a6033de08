/// A picture in the host's memory, as rows of texels. It comes from a PNG, JPEG or DDS file, gets its format
/// and its mips here, and is then tiled into the bytes of a surface. Every function throws `InputError`.
#pragma once

#include <durango/surface/surface.hpp>

#include <string>

namespace durango::detail {

/// The most that a picture's file, or the picture with its mips, may have.
constexpr Bytes largest_picture = mebibytes(512);

struct Picture {
    unsigned width = 1;
    unsigned height = 1;
    const Format* format = nullptr;
    unsigned layers = 1;    ///< a cube has six
    bool is_volume = false; ///< then `layers` is its depth, which each mip halves
    /// For each mip, its layers one after another. A layer is rows of texels, or of blocks, without padding.
    std::vector<std::string> mips = {};

    /// The width, the height and the layers, in texels.
    std::array<unsigned, 3> size_of(unsigned mip) const;
    std::size_t row_bytes(unsigned mip) const;
    std::size_t layer_bytes(unsigned mip) const;
    std::size_t bytes_with(unsigned mip_count) const;
    /// The count that ends with a single texel in each layer.
    unsigned most_mips() const;
    /// Refuses a shape past the limits, with `mip_count` mips.
    void check(unsigned mip_count) const;
    /// Fills in `mips` from bytes in Direct3D's order: each layer with all its mips, or for a volume, each
    /// mip with all its slices.
    void take_rows(std::string_view bytes, unsigned mip_count);
};

/// The first bytes tell the kind of file. PNG and JPEG give `rgba8`, or `rgba16` for 16 bits, with the
/// numbers that the file holds: no gamma or colour profile is applied.
Picture decode_picture(std::string_view file);

/// Texels keep their values, but sRGB is only a label: `rgba8` becomes `rgba8_srgb` with the same bytes.
/// Between integers and UNORM, the integers are the codes.
void convert_picture(Picture& picture, const Format& format);

/// Drops the mips past `count`, or makes the missing ones with a box filter, in linear light for sRGB.
void set_mip_count(Picture& picture, unsigned count);

/// Puts the picture's mips into the bytes of a surface of its size and format, and leaves the other bytes.
void tile_picture(const Picture& picture, const Surface& surface, std::string& bytes);
/// The first mip of a surface's layers. Of several stored samples, it takes the first.
Picture untile_picture(const Surface& surface, unsigned layers, std::string_view bytes);

} // namespace durango::detail
