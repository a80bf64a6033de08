/// The work of a CB or DB on one tile of one target, and its access to the cache lines that it has claimed.
#pragma once

#include <durango/links/pixels.hpp>
#include <durango/memory/cache_array.hpp>
#include <durango/render/direct_lines.hpp>

namespace durango::detail {

/// A `layout` is one of the target's, and a `plane` is a stored sample. `elements` is an array with one of
/// the layout's elements for each pixel, in the order of a `PixelMask`. A `ByteMask` selects bytes of each
/// element.
struct TileWork {
    struct Need {
        std::uint64_t line;
        ByteMask wanted = 0;
        ByteMask supplied = 0; // bytes that need no fetch, since they are written before anything reads them
        ByteMask read = 0;
        ByteMask written = 0;
        CacheLine* way = nullptr;
        std::uint8_t* data = nullptr; // the line's bytes, in that way or in memory
    };

    Transaction* message = nullptr; // set only in the work for a tile's last target
    Tile* tile = nullptr;
    const RenderTarget* target = nullptr;
    unsigned index = 0; // of the target
    Attributes who;
    DirectLines* direct = nullptr; // set if the work is untimed; it then claims no lines
    CacheLine* metadata_way = nullptr;
    std::uint8_t* metadata = nullptr; // the bytes of its line
    std::uint64_t metadata_bit = 0;
    bool changes_metadata = false;
    unsigned before = 0; // the tile's compression state; the CB and the DB each define the values
    unsigned after = 0;
    std::vector<Need> needs = {};
    std::size_t recent = 0;                    // the index of the need that was used last
    std::size_t awaited = 0;                   // the index of the need whose line was last found missing
    std::array<const Layout*, 2> compressed{}; // those whose pixels it has changed by way of the metadata

    const Surface& surface() const { return *target->surface; }
    std::uint64_t address_of(const Layout& layout, unsigned pixel, unsigned plane = 0) const {
        return target->base + layout.offset_of(tile->x + x_in_tile(pixel), tile->y + y_in_tile(pixel), plane);
    }

    /// Records that the work may read the `wanted` bytes of `pixels`, and then write the `supplied` ones.
    void need(const Layout& layout, PixelMask pixels, unsigned plane, ByteMask wanted, ByteMask supplied);
    /// It may also overwrite the elements of other pixels.
    void read(const Layout& layout, PixelMask pixels, unsigned plane, void* elements);
    void write(const Layout& layout, PixelMask pixels, unsigned plane, const void* elements,
               ByteMask bytes = whole_line);
    /// Writes one element to all pixels.
    void fill(const Layout& layout, unsigned plane, const void* element);

    /// Records that the pixels have changed, although their lines may not have. The hazard detector needs it.
    void note_compressed_write(const Layout& layout) {
        compressed[compressed[0] == nullptr ? 0 : 1] = &layout;
    }

    std::uint32_t metadata_value() const;
    void set_metadata(std::uint32_t value);
};

/// The elements of one plane of a tile, in any format.
using TileBytes = std::array<std::uint8_t, pixels_per_tile * Format::largest>;

void repeat_first_element(unsigned size, TileBytes& elements);

} // namespace durango::detail
