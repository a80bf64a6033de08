#pragma once

#include <durango/command/command_processor.hpp>
#include <durango/render/rasteriser.hpp>
#include <durango/render/render_backend.hpp>
#include <durango/shader/compute_unit_config.hpp>
#include <durango/shader/gds.hpp>
#include <durango/shader/shader_cache.hpp>
#include <durango/texture/ta.hpp>
#include <durango/texture/tca.hpp>
#include <durango/texture/tcc.hpp>
#include <durango/texture/tcp.hpp>
#include <durango/texture/tcr.hpp>
#include <durango/texture/td.hpp>

namespace durango {

/// The parameters of the GPU, from the command processor to the L2. The `Gpu` fills in the blocks' clocks and
/// port counts.
struct GpuConfig {
    unsigned compute_units = 12;
    unsigned cus_per_shader_cache = 4;
    unsigned render_backends = 4;

    CommandProcessor::Config cp;
    ComputeUnitConfig cu;
    Gds::Config gds;
    ShaderCache::Config instruction_cache = ShaderCache::Config::for_instructions();
    ShaderCache::Config scalar_cache;
    Ta::Config ta;
    Td::Config td;
    Tcp::Config tcp;
    Tcr::Config tcr;
    Tca::Config tca;
    Tcc::Config tcc;
    Rasteriser::Config raster;
    RenderBackend::Config rb;
    unsigned shader_engines = 0; ///< 0 gives one for every two render back ends
    unsigned tcc_slices = 0;     ///< 0 gives one for each memory channel

    void declare(Parameters& parameters);
    void validate() const;
};

} // namespace durango
