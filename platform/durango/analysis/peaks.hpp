/// The ceilings of a machine's roofline.
#pragma once

#include <durango/results/recording.hpp>
#include <durango/soc/soc_config.hpp>

namespace durango::detail {

inline Peaks peaks_of(const SocConfig& config) {
    constexpr double lanes_per_simd = 16;
    const Esram::Config& esram = config.esram;
    const double esram_reads =
        config.resolved().esram_clock.hertz * static_cast<double>(esram.width.value) * esram.channels;
    const double write_share = esram.write_period == 0 ? 1 : 1 - 1.0 / esram.write_period;
    return {config.gpu_clock.hertz * config.gpu.compute_units * simds_per_cu * lanes_per_simd / 1e9,
            config.dct.peak().bytes_per_second * config.dram_channels / 1e9,
            esram.size.value == 0 ? 0 : esram_reads * (1 + write_share) / 1e9};
}

} // namespace durango::detail
