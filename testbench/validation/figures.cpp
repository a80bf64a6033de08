#include "validation/figures.hpp"

#include "validation/texel_rates.hpp"

#include <cmath>

namespace durango::validation {
namespace {

const std::string example = "run shaders/aos_soa";
const std::string streams = "run '" DURANGO_ROOT "/testbench/validation/streams.yaml'";
const std::string tone_map = "run '" DURANGO_ROOT "/testbench/validation/tone_map.yaml'";
const std::string particles = "run '" DURANGO_ROOT "/testbench/validation/particles.yaml'";
const std::string contention = "run sharing/cpu_contention";
const std::string fill = "run graphics/fill_rate";
const std::string frame = "run frame/deferred_1080p";

Figure counter(const std::string& step, const std::string& name, double published, const char* kind) {
    const std::size_t selector = name.find("_PERF_SEL_");
    return {(step == "aos" ? "AoS " : "SoA ") +
                (selector == std::string::npos ? name : name.substr(selector + 10)),
            published,
            published,
            kind,
            {example, "steps." + step + ".pix." + name}};
}

} // namespace

std::vector<Figure> measured_on_the_console() {
    return {{"GARLIC, typical: a shader's reads, GB/s",
             40,
             50,
             "fitted",
             {streams, "steps.read_dram.garlic.gb_per_s"}},
            {"ONION, typical: reads beside the CPU, GB/s",
             15,
             20,
             "predicted",
             {contention, "steps.onion_reads.onion.gb_per_s"}},
            {"ONION, typical: writes beside the CPU, GB/s",
             10,
             15,
             "input",
             {contention, "steps.onion_writes.onion.gb_per_s"}},
            {"ESRAM, typical: a shader's reads, GB/s",
             80,
             90,
             "predicted",
             {streams, "steps.read_esram.esram.gb_per_s"}},
            {"ESRAM, best: FP16 blending, GB/s",
             133,
             150,
             "fitted",
             {fill, "steps.rgba16f_esram_blended.esram.gb_per_s"}},
            {"ESRAM, real code: the frame's particles, GB/s",
             140,
             150,
             "predicted",
             {frame, "steps.particles.esram.gb_per_s"}},
            {"DDR3, real code: a shader's copy, GB/s",
             50,
             55,
             "predicted",
             {streams, "steps.copy.dram.gb_per_s"}},
            {"Tone mapping at 1080p, ms", 0.28, 0.28, "predicted", {tone_map, "time_ns", 1e-6}},
            {"LZ encoding, MB/s",
             162.7,
             162.7,
             "input",
             {"run engines/lz_streaming", "steps.encode.dma.read_bytes", 1e3},
             {"run engines/lz_streaming", "steps.encode.time_ns"}},
            {"LZ decoding, MB/s",
             197.3,
             197.3,
             "input",
             {"run engines/lz_streaming", "steps.decode.dma.write_bytes", 1e3},
             {"run engines/lz_streaming", "steps.decode.time_ns"}},
            counter("aos", "GRBM_PERF_SEL_GUI_ACTIVE", 60'360, "fitted"),
            counter("aos", "TA_PERF_SEL_TA_BUSY", 58'910, "predicted"),
            counter("aos", "TCP_PERF_SEL_TCP_TA_ADDR_STALL_CYCLES", 56'086, "predicted"),
            counter("aos", "TCP_PERF_SEL_TCR_TCP_STALL_CYCLES", 145, "predicted"),
            counter("aos", "TCP_PERF_SEL_READCONFLICT_STALL_CYCLES", 33'024, "fitted"),
            counter("aos", "TA_PERF_SEL_BUFFER_TOTAL_CYCLES", 11'088, "predicted"),
            counter("aos", "TA_PERF_SEL_BUFFER_COALESCED", 0, "predicted"),
            counter("aos", "VALUBusy", 1.278, "input"),
            counter("aos", "TexUnitBusy", 97.079, "predicted"),
            counter("aos", "WaitingVMEM", 44.636, "fitted"),
            counter("aos", "WaitingVMCounter", 3.792, "fitted"),
            counter("soa", "GRBM_PERF_SEL_GUI_ACTIVE", 43'176, "fitted"),
            counter("soa", "TA_PERF_SEL_BUFFER_COALESCED_READ_CYCLES", 2752, "predicted"),
            counter("soa", "TCP_PERF_SEL_TCR_TCP_STALL_CYCLES", 29'166, "predicted"),
            counter("soa", "TexUnitBusy", 77.561, "predicted"),
            {"SoA GARLIC, GB/s", 43, 43, "fitted", {example, "steps.soa.garlic.gb_per_s"}}};
}

std::vector<Figure> compiled_counters() {
    std::vector<Figure> figures;
    for (Figure figure : measured_on_the_console()) {
        if (figure.probe.run == example) {
            figure.probe.run = "run compiled/aos_soa";
            figures.push_back(figure);
        }
    }
    return figures;
}

std::vector<Figure> texel_figures() {
    const std::string run = "run '" DURANGO_ROOT "/testbench/validation/texel_rates.yaml'";
    std::vector<Figure> figures;
    for (const TexelRate& rate : texel_rates) {
        const std::string step = std::string("steps.") + rate.step;
        figures.push_back({rate.name + std::string(", G/s"),
                           rate.peak(12),
                           rate.peak(12),
                           "input",
                           {run, step + ".ta.instructions", 64},
                           {run, step + ".time_ns"}});
    }
    return figures;
}

std::vector<Figure> other_figures() {
    return {{"AoS GARLIC, GB/s; its own cycles give 29.6",
             26,
             26,
             "predicted",
             {example, "steps.aos.garlic.gb_per_s"}},
            {"AoS time over SoA's; by cycles, bandwidth or time",
             1.40,
             2.15,
             "fitted",
             {example, "steps.aos.time_ns"},
             {example, "steps.soa.time_ns"}},
            {"32-bit fill into DDR3, calculated, Gpixel/s",
             13.65,
             13.65,
             "input",
             {fill, "steps.rgba8_dram.raster.gpixel_per_s"}},
            {"Speed-up of L1 hits that coalesce, R9 390X",
             3.8,
             4.0,
             "input",
             {streams, "steps.scattered_hits.time_ns"},
             {streams, "steps.coalesced_hits.time_ns"}},
            {"Speed-up of a histogram in LDS; only the order is known",
             1,
             INFINITY,
             "predicted",
             {"run shaders/histogram", "steps.l2.time_ns"},
             {"run shaders/histogram", "steps.lds.time_ns"}},
            {"Speed-up of particles in tiles, HD 7970; run on `ps4`",
             2,
             INFINITY,
             "predicted",
             {particles, "steps.whole.time_ns"},
             {particles, "steps.tiled.time_ns"}},
            {"Speed-up of games on the One S; the frame",
             1.07,
             1.11,
             "predicted",
             {frame, "steps.frame.time_ns"},
             {frame + " --preset xbox-one-s", "steps.frame.time_ns"}},
            {"The PS4's GPU alone, GB/s; a shader's copy",
             135,
             135,
             "predicted",
             {streams + " --preset ps4", "steps.copy.dram.gb_per_s"}}};
}

std::vector<Figure> headline_results() {
    const std::string small_frame =
        frame + " --no-hazards --set vars.width=320 --set vars.height=184 --set display.refresh_rate=1kHz";
    return {{"AoS time", 0, 0, "", {example, "steps.aos.time_ns"}},
            {"SoA time", 0, 0, "", {example, "steps.soa.time_ns"}},
            {"ONION reads", 0, 0, "", {contention, "steps.onion_reads.onion.gb_per_s"}},
            {"ESRAM reads", 0, 0, "", {streams, "steps.read_esram.esram.gb_per_s"}},
            {"DRAM copy", 0, 0, "", {streams, "steps.copy.dram.gb_per_s"}},
            {"frame time", 0, 0, "", {small_frame, "steps.frame.time_ns"}}};
}

} // namespace durango::validation
