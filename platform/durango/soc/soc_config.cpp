#include <durango/soc/soc_config.hpp>

#include <durango/core/quantity.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/soc/agents.hpp>

namespace durango {

Dct::Config detail::console_dct() {
    Dct::Config dct;
    dct.policy.read_tokens = 5;
    dct.geometry.bank_interleave = Bytes{stripe_size};
    return dct;
}

Bytes SocConfig::sram_size() const {
    const Bytes registers{std::uint64_t{gpu.cu.vgprs * wave_size + gpu.cu.sgprs} * word_size * simds_per_cu};
    const Bytes shader_caches = gpu.instruction_cache.geometry.size + gpu.scalar_cache.geometry.size;
    return esram.size + gpu.tcc.geometry.size * tcc_slices() + gpu.gds.size +
           (registers + gpu.cu.lds_size + gpu.tcp.geometry.size) * gpu.compute_units +
           shader_caches * divide_up(gpu.compute_units, gpu.cus_per_shader_cache) +
           (gpu.rb.color_cache + gpu.rb.depth_cache + gpu.rb.metadata_cache * 2) * gpu.render_backends +
           cpu.l2.geometry.size * cpu.modules + cpu.core.geometry.size * cpu.cores();
}

SocConfig SocConfig::resolved() const {
    SocConfig actual = *this;
    actual.gpu.tcc_slices = tcc_slices();
    actual.esram_clock = esram_clock.hertz != 0 ? esram_clock : gpu_clock;
    if (dct.data_rate.transfers_per_second == 0) {
        actual.dct.data_rate = {dct.clock.hertz * DramTiming::transfers_per_burst /
                                static_cast<double>(dct.timing.burst.value)};
    }
    return actual;
}

std::uint8_t SocConfig::priority_of(const std::string& agent) const {
    const auto found = priorities.find(agent);
    return found == priorities.end() ? 0 : static_cast<std::uint8_t>(found->second);
}

void SocConfig::declare(Parameters& parameters) {
    parameters.add("gpu.clock", gpu_clock, {Frequency{1e6}, Frequency{1e10}}, Provenance::vendor,
                   "Clock of the GPU, and of GARLIC, the MCDs and the hub");
    gpu.declare(parameters);
    cpu.declare(parameters);
    parameters.add("dram.channels", dram_channels, {1, 32}, Provenance::vendor,
                   "Memory channels, each with a DCT and a GARLIC channel; an MCD serves two");
    parameters.add("dram.interleave", dram_interleave, powers_of_two(Bytes{line_size}, Bytes{page_size}),
                   Provenance::vendor, "Consecutive bytes that share a memory channel");
    parameters.add("dram.title_memory", title_memory, {Bytes{0}, gibibytes(4096)}, Provenance::vendor,
                   "DRAM that resources may take, if there is that much");
    dct.declare(parameters);
    garlic.declare(parameters);
    parameters.add("onion.channels", onion_channels, {1, 32}, Provenance::vendor,
                   "ONION channels; there is at most one for each memory channel");
    onion.declare(parameters);
    mct.declare(parameters);
    parameters.add("esram.clock", esram_clock, {Frequency{0}, Frequency{1e10}}, Provenance::vendor,
                   "Clock of ESRAM; 0 is gpu.clock");
    esram.declare(parameters);
    mcd.declare(parameters);
    hub.declare(parameters);
    dma_path.declare(parameters);
    dma.declare(parameters);
    display.declare(parameters);
    generator.declare(parameters);
    driver.declare(parameters);
    for (auto& [agent, priority] : priorities) {
        parameters.add("qos." + agent + ".priority", priority, {0, 255}, Provenance::assumed,
                       "Higher goes first at every arbiter and in DRAM");
    }
}

void SocConfig::validate() const {
    gpu.validate();
    cpu.validate();
    dct.validate();
    esram.validate();
    if (esram_clock.hertz != 0 && esram_clock.hertz < 1e6) {
        throw InputError("esram.clock is " + to_text(esram_clock) + "; expected 0, or at least 1 MHz");
    }
}

void SocConfig::set(const std::string& name, std::string_view value) {
    if (const std::string family = "qos."; name.rfind(family, 0) == 0) {
        const std::size_t end = name.find('.', family.size());
        priorities.try_emplace(find_agent(name.substr(family.size(), end - family.size())).name, 0);
    }
    Parameters parameters;
    declare(parameters);
    parameters.set(name, value);
}

} // namespace durango
