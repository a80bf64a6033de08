#pragma once

#include <durango/core/parameters.hpp>
#include <durango/display/display.hpp>
#include <durango/dma/dma_engine.hpp>
#include <durango/dma/dma_path.hpp>
#include <durango/dram/dct.hpp>
#include <durango/esram/esram.hpp>
#include <durango/gmc/hub.hpp>
#include <durango/gmc/mcd_config.hpp>
#include <durango/northbridge/garlic_channel.hpp>
#include <durango/northbridge/mct.hpp>
#include <durango/northbridge/onion_channel.hpp>
#include <durango/runtime/driver_config.hpp>
#include <durango/soc/cpu.hpp>
#include <durango/stimulus/traffic_generator.hpp>

#include "durango/soc/gpu_config.hpp"
#include <map>

namespace durango {

namespace detail {
/// The controller of a Northbridge. A `Dct` on its own defaults to a plainer one.
Dct::Config console_dct();
} // namespace detail

/// Everything that describes a machine. The defaults are the Xbox One.
/// The `Soc` fills in the blocks' port counts, and gives `gpu_clock` to those that run on it.
struct SocConfig {
    Frequency gpu_clock = xbox_one_gpu_clock;
    unsigned dram_channels = 4;
    unsigned onion_channels = 2;
    Bytes title_memory = gibibytes(5);

    GpuConfig gpu;
    CpuConfig cpu;
    Dct::Config dct = detail::console_dct();
    GarlicChannel::Config garlic;
    OnionChannel::Config onion;
    Mct::Config mct;
    Esram::Config esram;
    McdConfig mcd;
    Hub::Config hub;
    DmaEngine::Config dma;
    DmaPath::Config dma_path;
    Display::Config display;
    TrafficGenerator::Config generator;
    DriverConfig driver;

    /// By agent name. An agent that is not here has priority 0.
    std::map<std::string, unsigned> priorities{{"graphics1", 1}};

    Frequency esram_clock; ///< 0 is `gpu_clock`
    Bytes dram_interleave{stripe_size};

    unsigned tcc_slices() const { return gpu.tcc_slices != 0 ? gpu.tcc_slices : dram_channels; }
    /// The same machine, with actual values where `gpu.tcc.slices`, `esram.clock` or `dram.data_rate` is 0.
    SocConfig resolved() const;
    Bytes dram_capacity() const { return dct.geometry.capacity() * dram_channels; }
    /// The total capacity of ESRAM, the caches, the data shares and the register files, as a measure of chip
    /// cost.
    Bytes sram_size() const;
    std::uint8_t priority_of(const std::string& agent) const;

    void declare(Parameters& parameters);

    /// Throws `InputError` if parameters contradict each other.
    void validate() const;

    /// Sets a parameter from text, such as `set("gpu.clock", "914 MHz")`. Throws `InputError`.
    void set(const std::string& name, std::string_view value);
};

} // namespace durango
