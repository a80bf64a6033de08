/// The limits from the L2 to memory that `limit_rules.cpp` cannot state.
#include <durango/analysis/limit_list.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// From 0 to 1: the share of DRAM's `busy` time in which requests wait to enter at least one controller.
double dram_blocked(const LimitList& list, double busy) {
    const double one = std::min(list.counters.load("dram.queue_full") / std::max(busy, 1.0), 1.0);
    return 1 -
           std::pow(1 - one, list.machine.fixed("dram.channels") * list.counters.spread("dram.queue_full"));
}

/// What is left of the wait for rows. A controller opens rows side by side in as many banks as its queued
/// reads fall into, and the tokens bound those reads.
Estimate rows_left_by_tokens(const LimitList& list, double blocked) {
    const Estimate banks_in_use = Estimate::combine(
        list.machine.amount("dram.read_tokens"), list.machine.fixed("dram.banks"),
        [](double reads, double banks) { return banks * (1 - std::pow(1 - 1 / banks, reads)); });
    if (banks_in_use.now() == 0) { // no limit
        return 1;
    }
    const double reads = list.counters["dram.read_bytes"];
    const double bound = blocked * reads / std::max(reads + list.counters["dram.write_bytes"], 1.0);
    return (1 - bound) + bound * banks_in_use.now() / banks_in_use;
}

/// From 0 to 1. A lone request waits for its row too, but that holds others up only if they are queued. Their
/// mean number in the busiest channel follows from Little's law.
double dram_queueing(const LimitList& list) {
    const Counters& counters = list.counters;
    const double waiting = counters.lines("dram", "read") * list.reads.dram.now() +
                           counters.lines("dram", "write") * list.writes.dram.now();
    const double queued =
        waiting / counters.elapsed() / list.machine.fixed("dram.channels") / counters.spread("dram.data_bus");
    const double banks = list.machine.fixed("dram.banks"); // which work side by side
    return std::clamp(queued / banks - 0.5, 0.0, 1.0);
}

void add_dram(LimitList& list) {
    const Counters& counters = list.counters;
    const double rows = counters.load("dram.row_miss");
    const double other_stalls = counters.load("dram.turnaround") + counters.load("dram.refresh");
    const double blocked = dram_blocked(list, counters.load("dram.data_bus") + rows + other_stalls);
    const Estimate stalls =
        std::max(dram_queueing(list), blocked) * (rows * rows_left_by_tokens(list, blocked) + other_stalls);
    list.add({"dram.data_bus", "dram.row_miss", "dram.turnaround", "dram.refresh"}, Subsystem::memory,
             (counters.load("dram.data_bus") * halved_by("dram.data_rate") + stalls) *
                 halved_by("dram.clock") * list.instances("dram.channels", "dram.data_bus"));
}

/// Conflicts make the two directions take turns, at worst all the time. They hold work up as far as the queue
/// fills.
void add_esram(LimitList& list) {
    const double reading = list.counters.load("esram.read_path");
    const double writing = list.counters.load("esram.write_path");
    const double queueing =
        std::min(list.counters.load("esram.queue_full") / std::max(reading + writing, 1.0), 1.0);
    const double conflicts =
        std::min({queueing * list.counters.load("esram.module_conflict"), reading, writing});
    list.add(
        {"esram.read_path", "esram.write_path", "esram.module_conflict"}, Subsystem::memory,
        (std::max(reading, writing) + conflicts) * halved_by("esram.width") * halved_by("esram.clock") *
            list.instances("esram.channels", reading > writing ? "esram.read_path" : "esram.write_path"));
}

/// An MCD, which serves two channels, makes so many walks at a time.
void add_page_walks(LimitList& list) {
    const double mcds = std::ceil(list.machine.fixed("dram.channels") / 2);
    const Estimate time = list.counters["mcd.tlb_misses"] / mcds *
                          list.machine.delay("mcd.tlb_miss_latency") /
                          list.window("mcd.walk_limit", "mcd.tlb_miss");
    list.add({"mcd.tlb_miss"}, Subsystem::memory, time);
}

/// If the TCPs wait for the L2 itself for longer than any one slice works or waits for memory, then the
/// backlog moves from slice to slice, and their times add up.
void add_slices_in_turn(LimitList& list) {
    const Counters& counters = list.counters;
    double busiest = 0;
    double all = 0;
    for (const char* cause : {"tcc.request_rate", "tcc.miss_limit", "tcc.set_full", "tcc.write_back_limit"}) {
        busiest += counters.load(cause);
        all += counters.mean(cause) * list.machine.fixed("gpu.tcc.slices");
    }
    constexpr double clearly = 1.25;
    const double queues_full = counters.peak("tcr.output_full");
    const double sets_full = counters.peak("tcp.set_full"); // on a miss in the L2, that is memory's doing
    if (queues_full + sets_full * counters["tcc.hit_rate"] > clearly * busiest) {
        list.add_derived("tcc", "slice_conflict",
                         "Requests queue for one slice of the GPU's L2 at a time, as a large stride of a "
                         "power of two makes them",
                         Subsystem::caches, std::min(all, queues_full + sets_full));
    }
}

/// There is at most one ONION channel for each memory channel.
Estimate per_onion_channel(const LimitList& list) {
    const Estimate channels =
        smaller(list.machine.amount("onion.channels"), list.machine.amount("dram.channels"));
    return larger(list.instances("onion.channels", "onion.bandwidth") *
                      list.instances("dram.channels", "onion.bandwidth"),
                  divided(channels.now() / channels));
}

void add_onion(LimitList& list) {
    const Estimate both =
        list.counters["onion.read_bytes"] * list.machine.period("onion.channel_read_bandwidth") +
        list.counters["onion.write_bytes"] * list.machine.period("onion.channel_write_bandwidth");
    list.add({"onion.bandwidth"}, Subsystem::memory,
             both.scaled_to(list.counters.load("onion.bandwidth")) * per_onion_channel(list));
}

/// By Little's law, a window takes the sum of its requests' round trips over its size.
void add_windows(LimitList& list) {
    const Counters& counters = list.counters;
    const Estimate rates = list.pace_of({Subsystem::memory});
    const auto add = [&](const std::string& cause, std::string_view parameter, const Estimate& round_trips) {
        const Estimate time = round_trips / list.window(parameter, cause);
        const double full = counters.load(cause); // it is full for longer if requests queue behind it
        list.add_wait({cause}, Subsystem::memory, full > time.now() ? shared_wait(full, time, rates) : time);
    };
    const auto both = [&](const std::string& bus, const Estimate& read, const Estimate& write) {
        return counters.lines(bus, "read") * read + counters.lines(bus, "write") * write;
    };
    const auto busiest_of = [&](std::string_view parameter, const std::string& cause) {
        return list.instances(parameter, cause) / (list.machine.fixed(parameter) * counters.spread(cause));
    };
    const RoundTrips& reads = list.reads;
    const RoundTrips& writes = list.writes;
    add("garlic.credits", "garlic.credits",
        both("garlic", reads.garlic, writes.garlic) * busiest_of("dram.channels", "dram.data_bus"));
    const double onion_channels =
        std::min(list.machine.fixed("onion.channels"), list.machine.fixed("dram.channels"));
    add("onion.credits", "onion.credits",
        both("onion", reads.onion, writes.onion) * per_onion_channel(list) /
            (onion_channels * counters.spread("onion.bandwidth")));
    add("mct.queue_full", "mct.queue_depth", both("mct", reads.mct, writes.mct));
    const Estimate hub = 2 * list.machine.delay("hub.latency");
    add("hub.credits", "hub.credits", both("hub", hub + reads.memory, hub + writes.memory));

    const Estimate per_slice = busiest_of("gpu.tcc.slices", "tcc.request_rate");
    add("tcc.miss_limit", "gpu.tcc.miss_limit", counters["tcc.misses"] * reads.memory * per_slice);
    const Estimate write_backs = counters["tcc.write_backs"] * writes.memory * per_slice;
    if (counters.peak("tcc.flush") > counters.peak("tcc.write_back_limit")) {
        // A flush fills this window without counting it, and writes back while it scans.
        list.add_wait(
            {"tcc.flush"}, Subsystem::memory,
            excess(write_backs / list.machine.amount("gpu.tcc.write_back_limit"), list.flush_scans()));
    } else {
        add("tcc.write_back_limit", "gpu.tcc.write_back_limit", write_backs);
    }
}

} // namespace

void add_memory_limits(LimitList& list) {
    add_dram(list);
    add_esram(list);
    add_page_walks(list);
    add_onion(list);
    add_windows(list);
    add_slices_in_turn(list);
}

} // namespace durango::detail
