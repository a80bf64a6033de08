/// The ceilings of a machine's roofline.
#pragma once

#include <durango/results/recording.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

inline Peaks peaks_of(const SocConfig& config) {
    constexpr double lanes_per_simd = 16;
    Esram::Config esram = config.esram;
    esram.clock = config.resolved().esram_clock;
    const double both_ways = esram.read_peak().bytes_per_second + esram.write_peak().bytes_per_second;
    return {config.gpu_clock.hertz * config.gpu.compute_units * simds_per_cu * lanes_per_simd / 1e9,
            config.dct.peak().bytes_per_second * config.dram_channels / 1e9,
            esram.size.value == 0 ? 0 : both_ways * esram.channels / 1e9};
}

} // namespace durango::detail
