#include <durango/render/rasteriser.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>
#include <durango/render/raster_stages.hpp>

namespace durango {
namespace {

Rasteriser::Config with_engines(Rasteriser::Config config) {
    config.engines = config.engines == 0 ? (config.backends + 1) / 2
                                         : detail::checked_count("engines", config.engines, 1, 8);
    return config;
}

} // namespace

void Rasteriser::Config::declare(Parameters& parameters) {
    parameters.add("gpu.raster.vertex_waves", vertex_waves, {1, 4096}, Provenance::assumed,
                   "Waves of vertices that are being shaded, or wait for setup");
    parameters.add("gpu.raster.tessellation_ring", tessellation_ring, {kibibytes(128), mebibytes(64)},
                   Provenance::assumed,
                   "Memory for the control points and patch constants between hull and domain shaders");
    parameters.add("gpu.raster.factor_ring", factor_ring, {kibibytes(2), mebibytes(64)}, Provenance::proxy,
                   "Memory for the tessellation factors that wait for a tessellator");
    parameters.add("gpu.raster.esgs_ring", esgs_ring, {kibibytes(128), mebibytes(64)}, Provenance::assumed,
                   "Memory for the vertices that geometry shaders read");
    parameters.add("gpu.raster.gsvs_ring", gsvs_ring, {kibibytes(256), mebibytes(64)}, Provenance::assumed,
                   "Memory for the vertices that geometry shaders emit");
    parameters.add("gpu.raster.tessellator_rate", tessellator_rate, {1, 64}, Provenance::assumed,
                   "Primitives that each shader engine's tessellator makes in a clock");
    parameters.add("gpu.raster.l2_requests", l2_requests, {1, 4096}, Provenance::assumed,
                   "Requests that the tessellators and stream-out keep in flight to the L2");
    parameters.add("gpu.raster.index_lines", index_lines, {2, 4096}, Provenance::fitted,
                   "Lines of indices that are fetched ahead; enough for the published primitive rate");
    parameters.add("gpu.raster.quads_in_flight", quads_in_flight, {1, 1'000'000}, Provenance::assumed,
                   "Quads between scan conversion and the end of their render back end's work");
    parameters.add("gpu.raster.export_buffer", export_buffer, {kibibytes(1), mebibytes(16)},
                   Provenance::assumed,
                   "A shader engine's room for shaded pixels that its render back ends have yet to write");
    parameters.add("gpu.raster.parameter_cache", parameter_cache, {kibibytes(1), mebibytes(16)},
                   Provenance::assumed,
                   "Room for the outputs of vertices whose pixel waves have yet to start");
}

Rasteriser::Rasteriser(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), to_depth("to_depth", detail::checked_pipe_count("backends", config.backends)),
      to_color("to_color", config.backends),
      to_slices("to_slices", detail::checked_count("slices", config.slices, 1)),
      statistics_("raster", Clock(checked(config).clock)),
      stages_(std::make_unique<detail::RasterStages>(*this, with_engines(config), statistics_)) {}

Rasteriser::~Rasteriser() = default;

} // namespace durango
