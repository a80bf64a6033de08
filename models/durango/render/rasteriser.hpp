/// The rasteriser: the fixed-function stages between a draw and the render back ends. It has vertices shaded,
/// clips, culls and scans primitives, and packs the quads that pass the early depth test into waves. Shaded
/// tiles reach their render back ends in the order of their primitives.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/pool.hpp>
#include <durango/core/statistics.hpp>
#include <durango/links/atomic.hpp>
#include <durango/links/group_launch.hpp>
#include <durango/links/pixels.hpp>

namespace durango {

class Parameters;

namespace detail {
class RasterStages;
}

class Rasteriser : public Block<Rasteriser> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        unsigned vertex_waves = 48;
        unsigned index_lines = 96;
        unsigned quads_in_flight = 8192;
        unsigned backends = 4; ///< 1, 2, 4, 8 or 16
        unsigned engines = 0;  ///< shader engines; 0 gives one for every two back ends
        Bytes export_buffer = kibibytes(64);
        Bytes parameter_cache = kibibytes(256);
        Bytes tessellation_ring = mebibytes(2);
        Bytes factor_ring = kibibytes(32);
        Bytes esgs_ring = mebibytes(1);
        Bytes gsvs_ring = mebibytes(4);
        unsigned tessellator_rate = 1;
        unsigned l2_requests = 128;
        unsigned slices = 4;     ///< of the L2
        bool is_untimed = false; ///< shaders run without the caches, so it uses debug transport to the L2

        void declare(Parameters& parameters);
    };

    DrawTargetPort from_cp{"from_cp"};
    InitiatorPort to_memory{"to_memory"};
    LaunchInitiatorPort vertex_waves{"vertex_waves"};
    LaunchInitiatorPort pixel_waves{"pixel_waves"};
    sc_core::sc_vector<TileInitiatorPort> to_depth;
    sc_core::sc_vector<TileInitiatorPort> to_color;
    TextureInitiatorPorts to_slices; ///< for tessellation factors and stream-out

    Rasteriser(const sc_core::sc_module_name& name, const Config& config);
    ~Rasteriser() override;

    const Statistics& statistics() const { return statistics_; }
    detail::RasterStages& stages() const { return *stages_; }

private:
    Statistics statistics_;
    std::unique_ptr<detail::RasterStages> stages_;
};

} // namespace durango
