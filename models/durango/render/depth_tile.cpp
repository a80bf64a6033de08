#include <durango/render/depth_tile.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/core/cloned_for.hpp>
#include <durango/render/tile_places.hpp>

namespace durango::detail {
namespace {

using ShortDepths = std::array<std::uint16_t, pixels_per_tile>;

unsigned plane_number_bits(unsigned planes) {
    unsigned bits = 0;
    while (1U << bits < planes) {
        ++bits;
    }
    return bits;
}

/// The bytes in use, from the start of the tile.
unsigned stored_size(const Surface& surface, unsigned planes) {
    const unsigned samples = pixels_per_tile * surface.description().samples;
    return planes == Htile::expanded
               ? samples * surface.format().bytes
               : planes * unsigned{sizeof(Gradient)} + samples * plane_number_bits(planes) / 8;
}

/// Calls `visit` with the pixels and the stored sample whose elements hold those bytes, and with their
/// offset.
template <class Visitor>
void for_each_stored_part(const Surface& surface, unsigned planes, Visitor visit) {
    const unsigned element = surface.format().bytes;
    const unsigned size = stored_size(surface, planes);
    for (unsigned offset = 0, sample = 0; offset < size; offset += pixels_per_tile * element, ++sample) {
        visit(first_lanes((size - offset) / element), sample, offset);
    }
}

} // namespace

DURANGO_CLONED_FOR("avx2")
TileFloats evaluate_plane(const Gradient& plane, unsigned sample, unsigned samples) {
    const Gradient own = plane; // the result cannot overlap a copy, so the loop is vectorised
    const float x = static_cast<float>(sample_position(sample, samples)[0]) / 16;
    const float y = static_cast<float>(sample_position(sample, samples)[1]) / 16;
    TileFloats depths;
    for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
        depths[pixel] = own.at(columns_in_tile<float>[pixel] + x, rows_in_tile<float>[pixel] + y);
    }
    return depths;
}

DepthQuantiser::DepthQuantiser(const Format& format, std::array<float, 2> limits)
    : top_(format.encoding == Format::Encoding::real
               ? 0
               : static_cast<double>(first_lanes(format.channels[0].bits))),
      lowest_(limits[0] > 0 ? std::min(limits[0], 1.0F) : 0),
      highest_(limits[1] > lowest_ ? std::min(limits[1], 1.0F) : lowest_) {}

std::uint32_t DepthQuantiser::operator()(float depth) const {
    return top_ == 0 ? bit_cast<std::uint32_t>(clamped(depth)) : nearest_code(clamped(depth));
}

DURANGO_CLONED_FOR("avx2")
[[gnu::flatten]] Depths DepthQuantiser::operator()(const TileFloats& depths) const {
    Depths codes;
    for (unsigned pixel = 0; pixel < pixels_per_tile; ++pixel) {
        codes[pixel] = bit_cast<std::uint32_t>(clamped(depths[pixel]));
    }
    for (unsigned pixel = 0; top_ != 0 && pixel < pixels_per_tile; ++pixel) {
        codes[pixel] = nearest_code(bit_cast<float>(codes[pixel]));
    }
    return codes;
}

/// Memory may hold bits beyond those of 1.
float DepthQuantiser::depth_of(std::uint32_t value) const {
    value = std::min(value, (*this)(1));
    return top_ == 0 ? bit_cast<float>(value) : static_cast<float>(value / top_);
}

unsigned DepthTile::most_planes(const Surface& surface, unsigned limit) {
    while (limit > 1 && stored_size(surface, limit) + line_size > stored_size(surface, Htile::expanded)) {
        --limit;
    }
    return limit;
}

void DepthTile::need(TileWork& work, unsigned before, unsigned after) {
    const Surface& surface = work.surface();
    for_each_stored_part(surface, before, [&](PixelMask pixels, unsigned sample, unsigned /*offset*/) {
        work.need(surface.level(), pixels, sample, whole_line, 0);
    });
    for_each_stored_part(surface, after == before ? Htile::cleared : after,
                         [&](PixelMask pixels, unsigned sample, unsigned /*offset*/) {
                             work.need(surface.level(), pixels, sample, 0, whole_line);
                         });
}

void DepthTile::write_plane(TileWork& work, const Gradient& plane) {
    const Surface& surface = work.surface();
    LineData bytes;
    std::memcpy(bytes.data(), &plane, sizeof(plane));
    work.write(surface.level(), first_lanes(unsigned{sizeof(plane)} / surface.format().bytes), 0,
               bytes.data());
}

DepthTile::DepthTile(TileWork& work, std::optional<unsigned> planes)
    : work_(work), samples_(work.surface().description().samples), count_(planes.value_or(Htile::expanded)),
      is_cleared_(count_ == Htile::cleared) {
    if (count_ != Htile::expanded) {
        read_planes();
    } else if (planes) {
        read_samples();
    }
}

void DepthTile::read_samples() {
    const Surface& surface = work_.surface();
    const auto used_bits = static_cast<std::uint32_t>(first_lanes(surface.format().channels[0].bits));
    for (unsigned sample = 0; sample < samples_; ++sample) {
        Depths& depths = depths_[sample];
        if (surface.format().bytes == sizeof(depths[0])) {
            work_.read(surface.level(), whole_tile, sample, depths.data());
            std::transform(depths.begin(), depths.end(), depths.begin(),
                           [=](std::uint32_t word) { return word & used_bits; });
        } else {
            ShortDepths stored;
            work_.read(surface.level(), whole_tile, sample, stored.data());
            std::copy(stored.begin(), stored.end(), depths.begin());
        }
    }
}

/// The planes' numbers are stored as a `PixelMask` for each of their bits, and within that for each sample.
void DepthTile::read_planes() {
    const Surface& surface = work_.surface();
    TileBytes bytes;
    for_each_stored_part(surface, count_, [&](PixelMask pixels, unsigned sample, unsigned offset) {
        work_.read(surface.level(), pixels, sample, &bytes[offset]);
    });
    count_ = std::max(count_, 1U);
    const unsigned bits = plane_number_bits(count_);
    for (unsigned index = 0; index < count_; ++index) {
        Plane& plane = planes_[index];
        plane = {{work_.target->cleared_to[0]}, {}};
        if (!is_cleared_) {
            std::memcpy(&plane.equation, &bytes[index * sizeof(Gradient)], sizeof(Gradient));
        }
        for (unsigned sample = 0; sample < samples_; ++sample) {
            plane.owned[sample] = whole_tile;
            for (unsigned bit = 0; bit < bits; ++bit) {
                PixelMask ones = 0;
                std::memcpy(&ones,
                            &bytes[count_ * sizeof(Gradient) + (bit * samples_ + sample) * sizeof(ones)],
                            sizeof(ones));
                plane.owned[sample] &= (index >> bit & 1) != 0 ? ones : ~ones;
            }
        }
    }
    for (unsigned sample = 0; sample < samples_; ++sample) {
        Depths floats{}; // in case memory has been overwritten with a number that no plane has
        for (unsigned index = 0; index < count_; ++index) {
            const Plane& plane = planes_[index];
            copy_lanes(bit_cast<Depths>(evaluate_plane(plane.equation, sample, samples_)),
                       plane.owned[sample], floats);
        }
        depths_[sample] = DepthQuantiser(surface.format())(bit_cast<TileFloats>(floats));
    }
}

void DepthTile::set_depths(unsigned sample, PixelMask pixels, const Depths& depths) {
    copy_lanes(depths, pixels, depths_[sample]);
}

/// A plane that has lost all of its samples goes, and equal planes become one.
void DepthTile::add_plane(const Gradient& equation, const SampleMasks& changed) {
    using Bits = std::array<std::uint32_t, 3>;
    Plane added{equation, changed};
    unsigned kept = 0;
    for (unsigned index = 0; index < count_; ++index) {
        Plane& plane = planes_[index];
        const bool is_same = bit_cast<Bits>(plane.equation) == bit_cast<Bits>(equation);
        PixelMask left = 0;
        for (unsigned sample = 0; sample < samples_; ++sample) {
            added.owned[sample] |= is_same ? plane.owned[sample] : 0;
            left |= plane.owned[sample] &= ~added.owned[sample];
        }
        if (left != 0) {
            planes_[kept++] = plane;
        }
    }
    planes_[kept] = added;
    count_ = kept + 1;
}

void DepthTile::write(const SampleMasks& changed, const Gradient* plane, unsigned most) {
    const bool was_expanded = count_ == Htile::expanded;
    const bool is_covered = std::all_of(changed.begin(), changed.begin() + samples_,
                                        [](PixelMask pixels) { return pixels == whole_tile; });
    is_cleared_ = false;
    if (plane != nullptr && (!was_expanded || is_covered)) {
        count_ = was_expanded ? 0 : count_;
        add_plane(*plane, changed);
        if (count_ <= most) {
            write_planes();
            return;
        }
    }
    count_ = Htile::expanded;
    for (unsigned sample = 0; sample < samples_; ++sample) {
        write_samples(sample, was_expanded ? changed[sample] : whole_tile);
    }
}

void DepthTile::write_planes() {
    TileBytes bytes;
    std::uint8_t* next = bytes.data();
    for (unsigned index = 0; index < count_; ++index, next += sizeof(Gradient)) {
        std::memcpy(next, &planes_[index].equation, sizeof(Gradient));
    }
    for (unsigned bit = 0; bit < plane_number_bits(count_); ++bit) {
        for (unsigned sample = 0; sample < samples_; ++sample, next += sizeof(PixelMask)) {
            PixelMask ones = 0;
            for (unsigned index = 0; index < count_; ++index) {
                ones |= (index >> bit & 1) != 0 ? planes_[index].owned[sample] : 0;
            }
            std::memcpy(next, &ones, sizeof(ones));
        }
    }
    const Surface& surface = work_.surface();
    for_each_stored_part(surface, count_, [&](PixelMask pixels, unsigned sample, unsigned offset) {
        work_.write(surface.level(), pixels, sample, &bytes[offset]);
    });
}

void DepthTile::write_samples(unsigned sample, PixelMask pixels) {
    const Surface& surface = work_.surface();
    const Depths& depths = depths_[sample];
    if (surface.format().bytes == sizeof(depths[0])) {
        work_.write(surface.level(), pixels, sample, depths.data());
        return;
    }
    ShortDepths stored;
    std::transform(depths.begin(), depths.end(), stored.begin(),
                   [](std::uint32_t depth) { return static_cast<std::uint16_t>(depth); });
    work_.write(surface.level(), pixels, sample, stored.data());
}

DURANGO_CLONED_FOR("avx2") void DepthTile::describe(Htile& metadata) const {
    std::uint32_t nearest = UINT32_MAX;
    std::uint32_t farthest = 0;
    for (unsigned sample = 0; sample < samples_; ++sample) {
        for (const std::uint32_t depth : depths_[sample]) {
            nearest = std::min(nearest, depth);
            farthest = std::max(farthest, depth);
        }
    }
    const DepthQuantiser quantise(work_.surface().format());
    metadata.planes = is_cleared_ ? Htile::cleared : count_;
    metadata.set_range(quantise.depth_of(nearest), quantise.depth_of(farthest));
}

} // namespace durango::detail
