/// A host with a clock of its own. It runs a DMA fill under a watchdog, and then resets the SoC.
/// With a file name as its argument, it also writes a waveform.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <durango/dma/copies.hpp>
#include <durango/runtime/allocator.hpp>
#include <durango/soc/soc.hpp>
#include <durango/verify/watchdog.hpp>

int sc_main(int argc, char* argv[]) {
    const sc_core::sc_clock clock("clock", 10, sc_core::SC_NS);
    const durango::SocConfig config;
    durango::Soc soc("soc", config);
    durango::Allocator allocator(soc.page_table(), {config.title_memory, config.esram.size,
                                                    config.dram_channels, config.dram_interleave});
    const std::uint64_t base = allocator.allocate(durango::kibibytes(64)).value;
    durango::ByteCopy fill({base, base + durango::kibibytes(64).value}, 0xC0FFEE);
    sc_core::sc_event done;

    durango::Watchdog watchdog(soc, sc_core::sc_time(1, sc_core::SC_MS));
    sc_core::sc_trace_file* file = argc > 1 ? sc_core::sc_create_vcd_trace_file(argv[1]) : nullptr;
    if (file != nullptr) {
        sc_trace(file, soc, "soc");
    }
    soc.run_ahead_until();
    soc.dma_engine(1).submit({&fill, {}, {}, [&] { done.notify(soc.local_time_offset()); }});

    bool has_filled = false;
    sc_core::sc_spawn([&] {
        sc_core::wait(done);
        has_filled = soc.metrics().at("dram.write_bytes") == 65536;
        soc.reset([&] { done.notify(); });
        sc_core::wait(done);
        sc_core::sc_stop();
    });
    sc_core::sc_start();
    if (file != nullptr) {
        sc_core::sc_close_vcd_trace_file(file);
    }
    return has_filled && soc.is_idle() && soc.metrics().at("dram.write_bytes") == 0 ? 0 : 1;
}
