/// Three uses of Durango's blocks behind the host's own initiator.

#include "host_cpu.hpp"

#include <durango/runtime/allocator.hpp>
#include <durango/soc/soc.hpp>

#include <iostream>

int sc_main(int /*argc*/, char* /*argv*/[]) {
    durango::Dct::Config ddr3;
    ddr3.base = 0x8000'0000;
    durango::Dct dct("dct", ddr3);
    HostCpu on_dram("on_dram", dct.inputs[0], ddr3.base, {&dct});

    durango::Tcc tcc("tcc", durango::Tcc::Config());
    durango::Esram esram("esram", {});
    tcc.to_memory.bind(esram.inputs[0]);
    HostCpu on_cache("on_cache", tcc.inputs[0], 0, {&tcc, &esram});

    durango::SocConfig config;
    config.set("gpu.clock", "914 MHz");
    durango::Soc soc("soc", config);
    durango::Allocator allocator(soc.page_table(), {config.title_memory, config.esram.size,
                                                    config.dram_channels, config.dram_interleave});
    const std::uint64_t buffer = allocator.allocate(durango::Bytes{HostCpu::image_size}).value;
    HostCpu on_soc("on_soc", soc.port(durango::Soc::Entry::direct), buffer, {&soc});

    sc_core::sc_start();

    bool is_right =
        on_dram.has_read_its_image() && on_cache.has_read_its_image() && on_soc.has_read_its_image();
    for (const double bytes : {dct.metrics()["dram.read_bytes"], esram.metrics()["esram.read_bytes"],
                               soc.metrics()["garlic.read_bytes"]}) {
        is_right = is_right && bytes == HostCpu::image_size;
    }
    std::cout << (is_right ? "All three read what they loaded\n" : "An image or a count is wrong\n");
    return is_right ? 0 : 1;
}
