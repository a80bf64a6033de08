#include <durango/render/tile_work.hpp>

#include <cstring>

namespace durango::detail {
namespace {

/// The mask of a tile's metadata bits within their aligned 32-bit word.
std::uint32_t metadata_mask(const TileWork& work) {
    return static_cast<std::uint32_t>(first_bytes(work.target->surface->metadata_bits())
                                      << work.metadata_bit % 32);
}

std::uint8_t* metadata_word(const TileWork& work) {
    return &work.metadata->data[offset_in_line(work.metadata_bit / 32 * 4)];
}

TileWork::Need& need_at(TileWork& work, std::uint64_t line) {
    std::vector<TileWork::Need>& needs = work.needs;
    for (std::size_t tried = 0; tried < needs.size(); ++tried) {
        work.recent = work.recent + 1 < needs.size() ? work.recent + 1 : 0;
        if (needs[work.recent].line == line) {
            return needs[work.recent];
        }
    }
    return needs.emplace_back(TileWork::Need{line});
}

/// Pixels that follow each other both in a `PixelMask` and within one line of memory.
struct PixelRun {
    TileWork::Need& need;
    unsigned offset;  // in the line
    unsigned length;  // in bytes
    unsigned element; // the offset of the first pixel in an array of elements
    ByteMask firsts;  // the first byte of each chosen pixel, from `offset`
};

template <class Visitor>
void for_each_run(TileWork& work, const Layout& layout, PixelMask pixels, unsigned plane, Visitor visit) {
    const unsigned size = layout.shape().bytes;
    const bool is_thin = layout.shape().tiling == Tiling::thin_2d || layout.shape().tiling == Tiling::thin_1d;
    const unsigned length = 1U << lowest_bit(work.target->base | (is_thin ? line_size : 2 * size));
    const unsigned count = length >> lowest_bit(size);
    const PixelMask all = first_lanes(count);
    const ByteMask all_firsts = first_bytes(length) / first_bytes(size);
    while (pixels != 0) {
        const unsigned first = lowest_bit(pixels) & ~(count - 1);
        const PixelMask chosen = pixels >> first & all;
        pixels &= ~(all << first);
        ByteMask firsts = chosen == all ? all_firsts : 0;
        for_each_lane(chosen == all ? 0 : chosen,
                      [&](unsigned pixel) { firsts |= ByteMask{1} << pixel * size; });
        const std::uint64_t address = work.address_of(layout, first, plane);
        visit(
            PixelRun{need_at(work, line_of(address)), offset_in_line(address), length, first * size, firsts});
    }
}

} // namespace

void TileWork::need(const Layout& layout, PixelMask pixels, unsigned plane, ByteMask wanted,
                    ByteMask supplied) {
    const ByteMask whole = first_bytes(layout.shape().bytes);
    for_each_run(*this, layout, pixels, plane, [&](const PixelRun& run) {
        run.need.wanted |= run.firsts * (wanted & whole) << run.offset & ~run.need.supplied;
        run.need.supplied |= run.firsts * (supplied & whole) << run.offset;
    });
}

void TileWork::read(const Layout& layout, PixelMask pixels, unsigned plane, void* elements) {
    const ByteMask whole = first_bytes(layout.shape().bytes);
    for_each_run(*this, layout, pixels, plane, [&](const PixelRun& run) {
        run.need.read |= run.firsts * whole << run.offset & ~run.need.written;
        copy_masked(static_cast<std::uint8_t*>(elements) + run.element, &run.need.way->data[run.offset],
                    first_bytes(run.length));
    });
}

void TileWork::write(const Layout& layout, PixelMask pixels, unsigned plane, const void* elements,
                     ByteMask bytes) {
    bytes &= first_bytes(layout.shape().bytes);
    for_each_run(*this, layout, pixels, plane, [&](const PixelRun& run) {
        run.need.written |= run.firsts * bytes << run.offset;
        copy_masked(&run.need.way->data[run.offset], static_cast<const std::uint8_t*>(elements) + run.element,
                    run.firsts * bytes);
    });
}

void TileWork::fill(const Layout& layout, unsigned plane, const void* element) {
    const unsigned size = layout.shape().bytes;
    TileBytes elements;
    std::memcpy(elements.data(), element, size);
    for (unsigned done = size; done < pixels_per_tile * size; done *= 2) {
        std::memcpy(&elements[done], elements.data(), done);
    }
    write(layout, whole_tile, plane, elements.data());
}

std::uint32_t TileWork::metadata_value() const {
    std::uint32_t word = 0;
    if (metadata != nullptr) {
        std::memcpy(&word, metadata_word(*this), sizeof(word));
    }
    return (word & metadata_mask(*this)) >> metadata_bit % 32;
}

void TileWork::set_metadata(std::uint32_t value) {
    if (metadata != nullptr && value != metadata_value()) {
        std::uint32_t word = 0;
        std::memcpy(&word, metadata_word(*this), sizeof(word));
        word = (word & ~metadata_mask(*this)) | value << metadata_bit % 32;
        std::memcpy(metadata_word(*this), &word, sizeof(word));
        changes_metadata = true;
    }
}

} // namespace durango::detail
