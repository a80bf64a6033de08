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
    return &work.metadata[offset_in_line(work.metadata_bit / 32 * 4)];
}

TileWork::Need& need_at(TileWork& work, std::uint64_t line) {
    std::vector<TileWork::Need>& needs = work.needs;
    for (std::size_t tried = 0; tried < needs.size(); ++tried) {
        work.recent = work.recent + 1 < needs.size() ? work.recent + 1 : 0;
        if (needs[work.recent].line == line) {
            return needs[work.recent];
        }
    }
    TileWork::Need& added = needs.emplace_back(TileWork::Need{line});
    added.data = work.direct != nullptr ? work.direct->open(line) : nullptr;
    return added;
}

/// For elements of 1, 2, 4, 8 and 16 bytes: the first byte of each of up to eight pixels, by their mask.
constexpr auto first_bytes_of_pixels = [] {
    std::array<std::array<ByteMask, 256>, 5> table{};
    for (unsigned shift = 0; shift < table.size(); ++shift) {
        for (unsigned pixels = 0; pixels < table[shift].size(); ++pixels) {
            for (unsigned pixel = 0; pixel < std::min(8U, line_size >> shift); ++pixel) {
                table[shift][pixels] |= ByteMask{pixels >> pixel & 1} << (pixel << shift);
            }
        }
    }
    return table;
}();

/// Like `copy_masked`, but it may read and write all of both lines, and so needs no branches.
void merge_into_line(std::uint8_t* to, const std::uint8_t* from, ByteMask bytes) {
    for (unsigned offset = 0; offset < line_size; offset += sizeof(std::uint64_t)) {
        const std::uint64_t bits = first_bytes_of_pixels[3][bytes >> offset & UINT8_MAX] * UINT8_MAX;
        std::uint64_t old = 0;
        std::uint64_t given = 0;
        std::memcpy(&old, to + offset, sizeof(old));
        std::memcpy(&given, from + offset, sizeof(given));
        old ^= (old ^ given) & bits;
        std::memcpy(to + offset, &old, sizeof(old));
    }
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
    const auto& firsts_of = first_bytes_of_pixels[lowest_bit(size)];
    while (pixels != 0) {
        const unsigned first = lowest_bit(pixels) & ~(count - 1);
        const PixelMask chosen = pixels >> first & all;
        pixels &= ~(all << first);
        ByteMask firsts = 0;
        for (unsigned pixel = 0; pixel < count; pixel += 8) {
            firsts |= firsts_of[chosen >> pixel & UINT8_MAX] << pixel * size;
        }
        const std::uint64_t address = work.address_of(layout, first, plane);
        visit(
            PixelRun{need_at(work, line_of(address)), offset_in_line(address), length, first * size, firsts});
    }
}

} // namespace

void repeat_first_element(unsigned size, TileBytes& elements) {
    for (unsigned done = size; done < pixels_per_tile * size; done *= 2) {
        std::memcpy(&elements[done], elements.data(), done);
    }
}

void TileWork::need(const Layout& layout, PixelMask pixels, unsigned plane, ByteMask wanted,
                    ByteMask supplied) {
    if (direct != nullptr) {
        return;
    }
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
        copy_masked(static_cast<std::uint8_t*>(elements) + run.element, run.need.data + run.offset,
                    first_bytes(run.length));
    });
}

void TileWork::write(const Layout& layout, PixelMask pixels, unsigned plane, const void* elements,
                     ByteMask bytes) {
    bytes &= first_bytes(layout.shape().bytes);
    for_each_run(*this, layout, pixels, plane, [&](const PixelRun& run) {
        run.need.written |= run.firsts * bytes << run.offset;
        const std::uint8_t* const from = static_cast<const std::uint8_t*>(elements) + run.element;
        const ByteMask chosen = run.firsts * bytes;
        run.length == line_size&& chosen != whole_line
            ? merge_into_line(run.need.data, from, chosen)
            : copy_masked(run.need.data + run.offset, from, chosen);
    });
}

void TileWork::fill(const Layout& layout, unsigned plane, const void* element) {
    const unsigned size = layout.shape().bytes;
    TileBytes elements;
    std::memcpy(elements.data(), element, size);
    repeat_first_element(size, elements);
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
