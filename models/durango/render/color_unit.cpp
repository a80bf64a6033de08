#include <durango/render/color_unit.hpp>

#include <durango/links/target_blend.hpp>
#include <durango/render/color_merger.hpp>
#include <durango/render/color_samples.hpp>

namespace durango::detail {
namespace {

using Operation = RenderState::Operation;
using Pixel = std::array<std::uint8_t, Format::largest>;

/// A tile's state is the number of planes that it uses, which is 0 after a fast clear. The metadata holds
/// that number minus one, modulo 16, so that zeroed metadata means an uncompressed tile of one plane.
constexpr unsigned cleared = 0;
constexpr unsigned cmask_values = 16;

/// What the blend state means for the bytes of a target's pixels.
struct PixelAccess {
    explicit PixelAccess(const TileWork& work)
        : blend(blend_of(*work.tile->state, work.index)), blends(is_blending(blend)) {
        const Format& format = work.surface().format();
        const ByteMask whole = first_bytes(format.bytes);
        const ByteMask chosen =
            blend.write_mask == RenderState::all_channels ? whole : format.bytes_of(blend.write_mask);
        for (unsigned channel = 0; channel < format.channels.size(); ++channel) {
            writes = writes || (format.channels[channel].bits != 0 && (blend.write_mask >> channel & 1) != 0);
        }
        reads = blends || chosen == 0; // the write mask splits a byte
        written = chosen != 0 ? chosen : whole;
        is_opaque = !reads && written == whole;
    }

    TargetBlend blend;
    bool blends;
    bool writes = false;
    bool reads;
    bool is_opaque;
    ByteMask written;
};

bool is_resolved_from(const TileWork& work) {
    return work.tile->state->operation == Operation::resolve && work.index == 0;
}

bool is_fast_clear(const TileWork& work) {
    return work.tile->state->operation == Operation::clear && work.metadata != nullptr;
}

bool is_decompression(const TileWork& work) {
    return work.tile->state->operation == Operation::decompress;
}

/// An opaque primitive adds at most one colour to a pixel. A blended one can double the number of colours.
unsigned planes_after_draw(const TileWork& work, const PixelAccess& access) {
    const Tile& tile = *work.tile;
    const unsigned stored = work.surface().description().stored_samples;
    const unsigned planes = std::max(work.before, 1U);
    if (tile.state->per_sample || tile.is_one_sample) {
        return stored;
    }
    if (tile.filled() == tile.touched()) {
        return tile.filled() == whole_tile && access.is_opaque ? 1 : planes;
    }
    return std::min(access.is_opaque ? planes + 1 : 2 * planes, stored);
}

bool has_whole_pixels(const TileWork& work) {
    return work.after == 1 && work.tile->filled() == work.tile->touched();
}

/// Whether a fast-cleared tile must be filled with its clear colour, because the work does not overwrite it
/// all.
bool expands_clear(const TileWork& work, const PixelAccess& access) {
    const bool is_covered = !is_decompression(work) && has_whole_pixels(work) &&
                            work.tile->filled() == whole_tile && access.is_opaque;
    return work.before == cleared && work.after != cleared && !is_covered;
}

/// A tile of one plane has no fragment masks. It gets them with a second plane, or for a shader to read.
bool starts_masks(const TileWork& work) {
    return work.before <= 1 &&
           (is_decompression(work) ? work.surface().fragment_masks().has_value() : work.after > 1);
}

Pixel clear_pixel(const TileWork& work) {
    Pixel pixel{};
    work.surface().format().encode(work.target->cleared_to, pixel.data());
    return pixel;
}

void draw_whole_pixels(TileWork& work, const PixelAccess& access) {
    const Layout& layout = work.surface().level();
    const PixelMask pixels = work.tile->touched();
    TileBytes elements;
    if (!access.is_opaque) {
        std::fill_n(elements.begin(), pixels_per_tile * layout.shape().bytes, 0);
    }
    if (access.reads) {
        work.read(layout, pixels, 0, elements.data());
    }
    merge_colors(work, access.blend, pixels, elements);
    work.write(layout, pixels, 0, elements.data(), access.written);
}

void draw_samples(TileWork& work, const PixelAccess& access) {
    const Tile& tile = *work.tile;
    ColorSamples samples;
    read_color_samples(work, tile.touched(), samples);
    const unsigned size = work.surface().format().bytes;
    for (unsigned sample = 0; sample < tile.samples; ++sample) {
        TileBytes merged = samples[sample];
        merge_colors(work, access.blend, tile.coverage[sample], merged);
        for_each_lane(tile.coverage[sample], [&](std::size_t pixel) {
            std::memcpy(&samples[sample][pixel * size], &merged[pixel * size], size);
        });
    }
    write_color_samples(work, tile.touched(), samples);
}

/// Averages each pixel's samples, and stores the results as the tile's colours for the second target.
void resolve(TileWork& work) {
    const Format& format = work.surface().format();
    std::array<Color, pixels_per_tile>& means = work.tile->export_to(1);
    if (work.before == cleared) {
        means.fill(format.decode(clear_pixel(work).data()));
        return;
    }
    ColorSamples samples;
    const PixelMask pixels = work.tile->touched();
    const unsigned count = work.before == 1 ? 1 : work.tile->samples;
    count == 1 ? work.read(work.surface().level(), pixels, 0, samples[0].data())
               : read_color_samples(work, pixels, samples);
    for_each_lane(pixels, [&](unsigned pixel) {
        std::array<double, 4> sum{}; // exact for equal samples, so that compression does not change the mean
        for (unsigned sample = 0; sample < count; ++sample) {
            const Color color = format.decode(&samples[sample][pixel * format.bytes]);
            std::transform(sum.begin(), sum.end(), color.begin(), sum.begin(), std::plus<>());
        }
        std::transform(sum.begin(), sum.end(), means[pixel].begin(),
                       [count](double value) { return static_cast<float>(value / count); });
    });
}

} // namespace

void ColorUnit::plan(TileWork& work) {
    const PixelMask pixels = work.tile->touched();
    const Surface& surface = work.surface();
    const PixelAccess access(work);
    work.before = std::min((work.metadata_value() + 1) % cmask_values, surface.description().stored_samples);
    work.after = is_fast_clear(work)                        ? cleared
                 : is_resolved_from(work) || !access.writes ? work.before
                 : is_decompression(work)                   ? std::max(work.before, 1U)
                                                            : planes_after_draw(work, access);
    work.set_metadata((work.after + cmask_values - 1) % cmask_values);
    if (expands_clear(work, access)) {
        work.need(surface.level(), whole_tile, 0, 0, whole_line);
    }
    if (starts_masks(work)) {
        work.need(*surface.fragment_masks(), whole_tile, 0, 0, whole_line);
    }
    if (work.after == cleared || is_decompression(work) || !access.writes) {
        return;
    }
    if (has_whole_pixels(work) && !is_resolved_from(work)) {
        work.need(surface.level(), pixels, 0, access.reads ? whole_line : 0, access.written);
        return;
    }
    const ByteMask supplied = is_resolved_from(work) ? 0 : whole_line;
    for (unsigned plane = 0; plane < work.after; ++plane) {
        work.need(surface.level(), pixels, plane, plane < std::max(work.before, 1U) ? whole_line : 0,
                  supplied);
    }
    if (work.after > 1) {
        work.need(*surface.fragment_masks(), pixels, 0, whole_line, supplied);
    }
}

unsigned ColorUnit::execute(TileWork& work) {
    const Tile& tile = *work.tile;
    const Surface& surface = work.surface();
    const unsigned quads = count_lanes(quads_of(tile.touched()));
    const PixelAccess access(work);
    if (!access.writes) {
        return 0;
    }
    if (is_fast_clear(work)) {
        fast_clears_.add(work.who);
        work.note_compressed_write(surface.level());
        return 1;
    }
    if (is_resolved_from(work)) {
        resolve(work);
        return quads * (std::max(work.before, 1U) - 1); // the first plane is read during the write
    }
    const bool expands = expands_clear(work, access);
    if (expands) {
        work.fill(surface.level(), 0, clear_pixel(work).data());
    }
    if (starts_masks(work)) {
        work.fill(*surface.fragment_masks(), 0, Pixel{}.data());
    }
    if (is_decompression(work)) {
        return expands || starts_masks(work) ? quads : 1;
    }
    has_whole_pixels(work) ? draw_whole_pixels(work, access) : draw_samples(work, access);
    quads_.add(work.who, quads);
    uncompressed_.add(work.who, work.after > 1 ? 1 : 0);
    const unsigned planes = !tile.is_one_sample && (access.blends || tile.state->per_sample) ? work.after : 1;
    return quads * (access.blends && surface.format().bytes > 8 ? 2 : 1) * planes;
}

} // namespace durango::detail
