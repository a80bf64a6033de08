#include <durango/render/rasteriser.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>
#include <durango/render/raster_stages.hpp>

namespace durango {

void Rasteriser::Config::declare(Parameters& parameters) {
    parameters.add("gpu.raster.vertex_waves", vertex_waves, {1, 4096}, Provenance::assumed,
                   "Waves of vertices that are being shaded, or wait for setup");
    parameters.add("gpu.raster.index_lines", index_lines, {2, 4096}, Provenance::assumed,
                   "Lines of indices that are fetched ahead");
    parameters.add("gpu.raster.quads_in_flight", quads_in_flight, {1, 1'000'000}, Provenance::assumed,
                   "Quads between scan conversion and the end of their render back end's work");
}

Rasteriser::Rasteriser(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), to_depth("to_depth", detail::checked_pipe_count("backends", config.backends)),
      to_color("to_color", config.backends), statistics_("raster", Clock(checked(config).clock)),
      stages_(std::make_unique<detail::RasterStages>(*this, config, statistics_)) {}

Rasteriser::~Rasteriser() = default;

} // namespace durango
