/// The limits of the command processor and of the rasteriser.
#include <durango/analysis/limit_list.hpp>

#include <durango/command/packet.hpp>
#include <durango/core/line.hpp>
#include <durango/links/lanes.hpp>

namespace durango::detail {
namespace {

/// Nothing else of the queue runs during a barrier or a flush.
void add_synchronisation(LimitList& list, const Estimate& memory) {
    const Counters& counters = list.counters;
    const Estimate command = list.machine.delay("gpu.cp.cache_command_latency");
    list.add({"cp.barrier"}, Subsystem::serial, command.scaled_to(counters.peak("cp.barrier")));
    list.add({"cp.flush"}, Subsystem::serial, 2 * list.flushes * command);
    list.add({"tcc.flush"}, Subsystem::serial, list.flush_scans());
    list.add_wait({"tcc.flush"}, Subsystem::memory,
                  own_part(counters.peak("tcc.flush") - list.flush_scans().now(), memory.now()));
}

/// `hidden` clocks of its work pass while the first waves wait anyway.
void add_commands(LimitList& list, double hidden) {
    const Counters& counters = list.counters;
    const MachineEstimates& machine = list.machine;
    const Estimate fetch = 2 * machine.delay("hub.latency") + list.reads.first_access;
    list.add({"cp.packet_fetch"}, Subsystem::serial,
             (fetch + list.page_walk).at_most(counters.peak("cp.packet_fetch")));
    const Estimate refills = excess(counters["cp.packets"] / machine.amount("gpu.cp.prefetched_packets"), 1);
    list.add_wait({"cp.packet_fetch"}, Subsystem::commands,
                  excess(refills * (fetch + list.reads.dram_queue), hidden));

    // A batch's first packet and its barrier take longer than the time between packets.
    const Estimate packet_time = machine.delay("gpu.cp.packet_time");
    const Estimate in_batches = counters.peak("cp.synchronising") > 0 ? 2 * list.batches * packet_time : 0;
    list.add({"cp.packet_rate"}, Subsystem::commands,
             excess(counters["cp.packets"] * packet_time, in_batches + hidden));
    list.add({"cp.wave_launch"}, Subsystem::commands,
             excess(counters.load("cp.wave_launch") * halved_by("gpu.cp.wave_interval"), hidden));
}

void add_index_fetch(LimitList& list, const Estimate& memory) {
    const Counters& counters = list.counters;
    const double draws = counters["raster.draws"];
    const double waiting = counters.peak("raster.index_fetch");
    const Estimate trip =
        2 * list.machine.delay("hub.latency") + list.machine.delay("mcd.latency") + list.reads.garlic;
    const Estimate first = (draws * trip + list.page_walk).at_most(waiting);
    list.add({"raster.index_fetch"}, Subsystem::serial, first);

    const double lines =
        (counters["hub.read_bytes"] - counters["rb.hub_bytes"] - counters["cp.packets"] * sizeof(Packet)) /
        line_size;
    const Estimate rest =
        excess(lines / list.window("gpu.raster.index_lines", "raster.index_fetch"), draws) * trip;
    list.add_wait({"raster.index_fetch"}, Subsystem::raster,
                  rest.scaled_to(std::max(rest.now(), own_part(waiting - first.now(), memory.now()))));
}

/// A back end works on quads or waits for its cache. More of them wait side by side, unless the quads that
/// they fetch for are already all that may be in flight.
void add_back_ends(LimitList& list, const Estimate& memory) {
    const Counters& counters = list.counters;
    const bool fetches = counters["rb.read_bytes"] > 0;
    const Estimate first = fetches ? counters["raster.draws"] * list.reads.memory + list.page_walk : 0;
    list.add({"cb.memory", "db.memory"}, Subsystem::serial,
             first.at_most(counters.peak("cb.memory") + counters.peak("db.memory")));
    const Estimate per_back_end = divided(halved_by("gpu.render_backends"));
    const double unshaded =
        1 - std::min(counters["raster.shaded_quads"] / std::max(counters["raster.quads"], 1.0), 1.0);
    const double starved = unshaded * counters.peak("raster.quads_in_flight") / counters.elapsed();
    const Estimate trip = (fetches ? list.reads : list.writes).memory;
    for (const std::string unit : {"cb", "db"}) {
        const double busy = counters.load(unit + ".quad_rate");
        const double waiting = std::max(counters.peak(unit + ".memory") - first.now(), 0.0);
        const double own = std::max(own_part(busy + waiting, memory.now()) - busy, 0.0);
        list.add({unit + ".quad_rate", unit + ".memory"}, Subsystem::raster,
                 busy * per_back_end + trip.scaled_to(own) * (starved + (1 - starved) * per_back_end));
    }
}

void add_raster_windows(LimitList& list, const WaveTimes& waves) {
    const Counters& counters = list.counters;
    list.add_wait({"raster.vertex_waves"}, Subsystem::raster,
                  counters["raster.vertices"] / wave_size * waves.lifetime /
                      list.window("gpu.raster.vertex_waves", "raster.vertex_waves"));
    const Estimate fetching =
        counters["rb.read_bytes"] > 0 ? counters["raster.quads"] * list.reads.memory : 0;
    list.add_wait({"raster.quads_in_flight"}, Subsystem::raster,
                  (counters["raster.shaded_quads"] * waves.lifetime + fetching) /
                      list.window("gpu.raster.quads_in_flight", "raster.quads_in_flight"));
}

} // namespace

void add_queue_limits(LimitList& list) {
    if (list.counters["cp.packets"] == 0) {
        return;
    }
    const Estimate memory = list.pace_of({Subsystem::memory, Subsystem::caches});
    add_synchronisation(list, memory);
    const bool shades = list.counters["shader.waves"] > 0;
    const WaveTimes waves = shades ? add_shader_limits(list, memory) : WaveTimes{};
    const bool draws = list.counters["raster.draws"] > 0;
    add_commands(list, draws ? 0 : waves.first_misses);
    if (draws) {
        add_index_fetch(list, memory);
        add_back_ends(list, memory);
        add_raster_windows(list, waves);
    }
    if (shades) {
        add_occupancy_limit(list, waves);
    }
}

} // namespace durango::detail
