/// Sets up the primitives of shaded batches in order, and finds the tiles that they touch. Each shader engine
/// sets up a primitive in a clock, whether it is then culled or not, and scans four quads in a clock.
#pragma once

#include <durango/geometry/primitive_setup.hpp>
#include <durango/render/fragment.hpp>
#include <durango/render/primitive.hpp>
#include <durango/render/vertex_stage.hpp>

namespace durango::detail {

/// The shader engine that a render back end belongs to.
inline unsigned engine_of(unsigned backend, const Rasteriser::Config& config) {
    return backend * config.engines / config.backends;
}

class ScanStage {
public:
    ScanStage(const Rasteriser::Config& config, Statistics& statistics, VertexStage& vertices);

    /// The draw that `next_fragment` would work on. Null if no batch is ready.
    const ActiveDraw* current_draw(Time now);
    /// Returns false if the current batch has no more. The fragment is one of its batch's `users`.
    bool next_fragment(Fragment& fragment, Time now);
    /// Takes the time to find a fragment's quads, which a tile that the DB has rejected first is spared.
    /// Returns when that ends.
    Time scan_quads(const Fragment& fragment, Time time);

private:
    bool next_part(Time now);
    void scan_tile(Time now);

    Rasteriser::Config config_;
    Clock clock_;
    VertexStage& vertices_;

    std::shared_ptr<Batch> batch_;
    bool is_batch_done_ = false;
    std::optional<PrimitiveSetup> setup_;
    std::size_t next_primitive_ = 0;
    std::vector<ScreenPrimitive> parts_; // of the primitive before that one
    std::array<std::uint8_t, 3> corners_{};
    std::size_t next_part_ = 0;
    std::optional<Primitive> part_;
    Interpolator interpolator_;
    Tile tile_; // the position and the coverage of the newest
    Time scanned_at_;
    unsigned samples_left_ = 0; // a bit for each fragment that it has yet to give

    Lane setup_lane_;
    std::vector<Lane> scan_lanes_;
    Lane mean_scan_; // the engines' mean load, for the statistics

    Counter primitives_;
    Counter culled_;
    Counter clipped_;
    Counter pixels_;
    Counter quads_;
    Formula quad_efficiency_;
    Formula fill_rate_;
    Cause setup_busy_;
    Cause scan_busy_;
};

} // namespace durango::detail
