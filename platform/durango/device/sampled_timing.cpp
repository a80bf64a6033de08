#include <durango/device/sampled_timing.hpp>

#include <durango/soc/bulk_access.hpp>

namespace durango::detail {

std::shared_ptr<TimingSampler> attach_sampler(Soc& soc, const SocConfig& machine, TargetPort& l2,
                                              std::function<Time()> quiet_until) {
    const SocConfig config = machine.resolved();
    const Gpu& gpu = soc.gpu();
    std::vector<Cache*> slices;
    for (unsigned slice = 0; slice < config.tcc_slices(); ++slice) {
        slices.push_back(&gpu.slice(slice).cache());
    }
    const auto lines_per_clock = [&](double bytes_per_second) {
        return bytes_per_second / line_size / config.gpu_clock.hertz;
    };
    const Demand::Machine rates{
        config.gpu.compute_units,
        config.tcc_slices(),
        config.gpu.raster.quads_in_flight,
        lines_per_clock(config.dct.peak().bytes_per_second * config.dram_channels),
        lines_per_clock(config.esram_clock.hertz *
                        static_cast<double>(config.esram.width.value * config.dram_channels)),
        lines_per_clock(config.mct.coherent_bandwidth.bytes_per_second)};
    auto sampler = std::make_shared<TimingSampler>(
        "timing_sampler",
        TimingSampler::Config{gpu.command_processor(), config.gpu.cp.wave_interval,
                              clocked(config.gpu.cu, config.gpu_clock),
                              gpu.compute_unit(0).shader_statistics(), std::move(slices), rates,
                              soc.statistics(), soc.page_table(), std::move(quiet_until)});
    sampler->memory.to_l2.bind(l2);
    sampler->memory.to_dram = BulkAccess::route_to_dram(soc);
    for (unsigned index = 0; index < config.gpu.render_backends; ++index) {
        gpu.render_backend(index).set_bypass(sampler->add_bypass());
    }
    return sampler;
}

} // namespace durango::detail
