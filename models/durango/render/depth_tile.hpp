/// The depths of one tile, and how they are stored. A compressed tile holds 12 bytes for each plane equation,
/// and then for each sample the number of its plane, in as few bits as that takes. Expanding it evaluates the
/// planes exactly as drawing did, so compression never changes a depth.
#pragma once

#include <durango/render/depth_metadata.hpp>
#include <durango/render/tile_work.hpp>

namespace durango::detail {

/// One sample of each pixel, as the format's bits. They compare in the order of the depths.
using Depths = std::array<std::uint32_t, pixels_per_tile>;
/// The pixels that are chosen, for each sample of the depth target.
using SampleMasks = std::array<PixelMask, most_samples>;

using TileFloats = std::array<float, pixels_per_tile>;

/// The plane's depth in each pixel, at one of `samples`.
TileFloats evaluate_plane(const Gradient& plane, unsigned sample, unsigned samples);

/// Clamps depths, and converts between them and a format's bits.
class DepthQuantiser {
public:
    explicit DepthQuantiser(const Format& format, std::array<float, 2> limits = {0, 1});

    /// NaN gives the lower limit.
    float clamped(float depth) const {
        const float raised = depth > lowest_ ? depth : lowest_;
        return raised > highest_ ? highest_ : raised;
    }
    std::uint32_t operator()(float depth) const;
    float depth_of(std::uint32_t value) const;
    Depths operator()(const TileFloats& depths) const;

private:
    std::uint32_t nearest_code(float depth) const {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(depth * top_ * 2 + 1)) / 2;
    }

    double top_; // 0 for floats
    float lowest_;
    float highest_;
};

/// Wherever there is a count of `planes`, it may also be `Htile::cleared` or `Htile::expanded`.
class DepthTile {
public:
    /// The most planes, up to `limit`, that take fewer lines than the samples would.
    static unsigned most_planes(const Surface& surface, unsigned limit);
    /// Records that the work may read a tile of `before` planes, and write one of up to `after`.
    static void need(TileWork& work, unsigned before, unsigned after);
    /// Stores a tile that one plane covers.
    static void write_plane(TileWork& work, const Gradient& plane);

    /// Reads a tile; or without `planes`, starts one that the caller overwrites whole.
    DepthTile(TileWork& work, std::optional<unsigned> planes);

    const Depths& depths(unsigned sample) const { return depths_[sample]; }
    void set_depths(unsigned sample, PixelMask pixels, const Depths& depths);
    /// Stores the tile, whose `changed` samples have been set. If they lie on `plane`, it is compressed where
    /// `most` planes are enough.
    void write(const SampleMasks& changed, const Gradient* plane, unsigned most);
    /// Sets the planes and the range of the tile's metadata.
    void describe(Htile& metadata) const;

private:
    struct Plane {
        Gradient equation;
        SampleMasks owned;
    };

    void read_samples();
    void read_planes();
    void add_plane(const Gradient& equation, const SampleMasks& changed);
    void write_planes();
    void write_samples(unsigned sample, PixelMask pixels);

    TileWork& work_;
    unsigned samples_;
    unsigned count_; // of planes, or `Htile::expanded`. A cleared tile has one
    bool is_cleared_;
    std::array<Plane, Htile::expanded> planes_;
    std::array<Depths, most_samples> depths_;
};

} // namespace durango::detail
