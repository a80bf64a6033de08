#include <durango/soc/gpu_config.hpp>

#include <durango/core/parameters.hpp>

namespace durango {

void GpuConfig::declare(Parameters& parameters) {
    parameters.add("gpu.compute_units", compute_units, {1, 128}, Provenance::vendor,
                   "Compute units, each with a TA, TD, TCP and TCR");
    parameters.add("gpu.cus_per_shader_cache", cus_per_shader_cache, {1, 128}, Provenance::proxy,
                   "CUs that share an instruction cache and a scalar cache");
    parameters.add("gpu.render_backends", render_backends, powers_of_two(1U, 16U), Provenance::vendor,
                   "Render back ends");
    parameters.add(
        "gpu.shader_engines", shader_engines, {0, 8}, Provenance::proxy,
        "Shader engines, each taking a vertex and a primitive per clock; 0 is one for two back ends");
    cp.declare(parameters);
    cu.declare(parameters);
    gds.declare(parameters);
    instruction_cache.declare(parameters);
    scalar_cache.declare(parameters);
    ta.declare(parameters);
    td.declare(parameters);
    tcp.declare(parameters);
    tcr.declare(parameters);
    tca.declare(parameters);
    parameters.add("gpu.tcc.slices", tcc_slices, {0, 64}, Provenance::vendor,
                   "Slices of the L2, 256 bytes apart; 0 is one for each memory channel");
    tcc.declare(parameters);
    raster.declare(parameters);
    rb.declare(parameters);
}

void GpuConfig::validate() const {
    instruction_cache.validate();
    scalar_cache.validate();
    tcp.validate();
    tcc.validate();
}

} // namespace durango
