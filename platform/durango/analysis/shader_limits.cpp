/// The limits of the CUs. A batch takes one wave's lifetime, which nothing hides, and then as long as its
/// other waves need of the busiest resource.
#include <durango/analysis/limit_list.hpp>

#include <cmath>

namespace durango::detail {
namespace {

constexpr double simds_in_cu = 4;
constexpr double clocks_to_issue = 4;

class ShaderLimits {
public:
    explicit ShaderLimits(LimitList& list)
        : list_(list), counters_(list.counters), machine_(list.machine), waves_(counters_["shader.waves"]),
          cold_starts_(std::max(list.flushes, 1.0)),
          caches_(std::ceil(std::min(machine_.fixed("gpu.compute_units"), counters_["shader.groups"]) /
                            machine_.fixed("gpu.cus_per_shader_cache"))),
          l2_miss_(machine_.delay("gpu.tcc.latency") + list.reads.memory) {}

    void add_code() {
        const Estimate miss = machine_.delay("gpu.instruction_cache.latency") +
                              machine_.delay("gpu.tcc.latency") + list_.reads.first_access;
        // Later lines are fetched ahead.
        const double misses = std::min(counters_["instruction_cache.misses"] / caches_, cold_starts_);
        const Estimate waiting =
            (misses * miss + list_.page_walk).at_most(counters_["shader.wave_cycles.awaiting_code"]);
        add_latency("simd", "code_fetch", "Waves wait for their code", 0, waiting);
    }

    void add_arithmetic() {
        const Estimate per_simd = list_.per_cu(waves_ / list_.batches, simds_in_cu);
        double all = clocks_to_issue * (waves_ + counters_["shader.instructions.scalar_load"] +
                                        counters_["lds.instructions"] + counters_["ta.instructions"]);
        for (const auto& [unit, subsystem] :
             {std::pair{"vector_alu", Subsystem::vector_alu}, {"scalar_alu", Subsystem::scalar_alu}}) {
            const double busy = counters_[std::string("simd.busy_cycles.") + unit];
            const std::string cause = std::string("simd.") + unit;
            add_resource({cause}, subsystem, counters_.load(cause) * per_simd, busy);
            all += busy;
        }
        add_latency("simd", "instruction_latency",
                    "A wave issues one instruction after another, and too few others run beside it", all);
        add_latency("simd", "taken_branch", "Taken branches hold up waves, and too few others hide them",
                    counters_["shader.wave_cycles.taken_branch"] * halved_by("gpu.cu.taken_branch"));
    }

    /// Twice the banks halve the turns that an access takes, down to those without a conflict.
    void add_lds() {
        const double accessing = counters_["lds.busy_cycles.access"];
        const Estimate turns =
            larger((accessing + counters_["lds.stall_cycles.bank_conflict"]) * halved_by("gpu.lds.banks"),
                   accessing);
        add_resource({"lds.access", "lds.bank_conflict"}, Subsystem::lds,
                     turns.scaled_to(counters_.load("lds.access") + counters_.load("lds.bank_conflict")) *
                         list_.per_cu(),
                     turns);
        add_latency("lds", "latency", "Waves wait for results from the LDS",
                    (turns + counters_["lds.instructions"] * machine_.delay("gpu.lds.latency"))
                        .at_most(counters_["shader.wave_cycles.awaiting_lds"]));
    }

    void add_scalar_loads() {
        const double loads = counters_["shader.instructions.scalar_load"];
        const double misses = counters_["scalar_cache.misses"];
        const double waiting = counters_["shader.wave_cycles.awaiting_scalar"];
        const Estimate missing = misses * machine_.delay("gpu.tcc.latency") +
                                 std::min(misses, counters_["tcc.misses"]) * list_.reads.memory;
        const Estimate own = (loads * machine_.delay("gpu.scalar_cache.latency") + missing +
                              counters_["gds.instructions"] * machine_.delay("gpu.gds.latency"))
                                 .at_most(waiting);
        // Waves also wait for the lines that another has missed on: for the first, and as far as time is left
        // that the cache's own work does not explain, for more.
        Estimate shared;
        if (misses > 0) {
            const double left =
                (waiting - own.now()) / waves_ - counters_.peak("scalar_cache.request_rate") / list_.batches;
            const double trips = std::min({left / l2_miss_.now(), loads / waves_, misses / caches_});
            shared = std::max({trips, 1 - misses / waves_, 0.0}) * cold_starts_ * l2_miss_ + list_.page_walk;
        }
        add_latency("simd", "scalar_latency", "Waves wait for scalar loads or the GDS", own, shared);
        list_.add_wait({"scalar_cache.miss_limit"}, Subsystem::scalar_cache,
                       missing / caches_ * list_.per_cu() /
                           list_.window("gpu.scalar_cache.miss_limit", "scalar_cache.miss_limit"));
    }

    void add_vector_memory(const Estimate& memory) {
        const double instructions = counters_["ta.instructions"];
        const double l2_requests = std::max(counters_["tcc.hits"] + counters_["tcc.misses"], 1.0);
        const double fetches =
            counters_["tcc.misses"] -
            (counters_["scalar_cache.misses"] + counters_["instruction_cache.misses"]) / caches_;
        const double miss_share = std::max(fetches, 0.0) / std::max(l2_requests, instructions);
        const double returning = counters_["td.busy_cycles.return_path"];
        const double read_share = std::min(
            returning / std::max(counters_["ta.buffer_cycles"] + counters_["ta.image_cycles"], 1.0), 1.0);
        const double passing = returning + counters_["tcp.busy_cycles.lookup"] +
                               counters_["tcp.stall_cycles.read_conflict"] +
                               counters_["tcp.stall_cycles.write_conflict"];
        const Estimate l2_hit = 2 * machine_.delay("gpu.tcr.latency") + machine_.delay("gpu.tcc.latency");

        const Estimate trip = machine_.delay("gpu.td.latency") + passing / instructions +
                              std::min(l2_requests / instructions, 1.0) * l2_hit +
                              miss_share * list_.reads.unqueued_memory;
        const double measured =
            machine_.clocks_in(read_share * counters_["shader.read_latency_ns.mean"] +
                               (1 - read_share) * counters_["shader.write_latency_ns.mean"]);
        const double trips = counters_["shader.wave_cycles.awaiting_access"] / std::max(measured, trip.now());
        // The first access misses, even if most do not.
        const Estimate first =
            fetches >= 1 ? (1 - miss_share) * cold_starts_ * list_.reads.unqueued_memory + list_.page_walk
                         : 0;
        add_latency("simd", "memory_latency", "Waves wait for memory, and too few others hide its latency",
                    trips * trip, first);

        add_tcp(l2_hit + std::min(2 * miss_share, 1.0) * list_.reads.memory, memory, passing / 2);
        add_resource({"td.return_path"}, Subsystem::caches, counters_.load("td.return_path") * list_.per_cu(),
                     passing / 2);
        const double writes = l2_requests - counters_["tcp.misses"] - counters_["scalar_cache.misses"];
        const double tcps =
            std::min(machine_.fixed("gpu.compute_units"), counters_["shader.groups"] / list_.batches);
        list_.add_wait({"tcp.write_limit"}, Subsystem::caches,
                       writes / tcps * list_.per_cu() *
                           (l2_hit + miss_share * read_share * list_.reads.memory) /
                           list_.window("gpu.tcp.write_limit", "tcp.write_limit"));
    }

    WaveTimes times;

private:
    /// A part of the lifetimes of all waves, and the clocks that only the first waves wait for an empty
    /// cache.
    void add_latency(const std::string& block, const std::string& cause, const std::string& description,
                     const Estimate& of_all_waves, const Estimate& first_misses = 0) {
        times.lifetime = times.lifetime + of_all_waves / waves_;
        times.first_misses += first_misses.now();
        list_.add_derived(block, cause, description, Subsystem::serial,
                          of_all_waves * (list_.batches / waves_) + first_misses);
    }

    /// What one wave of each batch takes of a resource is already in that wave's lifetime.
    Estimate beyond_first_wave(const Estimate& busiest, const Estimate& of_all_waves) const {
        return excess(busiest, of_all_waves * (list_.batches / waves_));
    }

    void add_resource(const std::vector<std::string>& causes, Subsystem subsystem, const Estimate& busiest,
                      const Estimate& of_all_waves) {
        list_.add(causes, subsystem, beyond_first_wave(busiest, of_all_waves));
    }

    /// A TCP works, or waits for a line in flight. More CUs divide that wait only as far as they read
    /// different lines.
    void add_tcp(const Estimate& miss, const Estimate& memory, double of_all_waves) {
        const double busy = counters_.load("tcp.lookup") + counters_.load("tcp.read_conflict") +
                            counters_.load("tcp.write_conflict");
        const double waiting = counters_.peak("tcp.line_in_flight");
        Estimate time = busy * list_.per_cu();
        if (waiting > 0) {
            const double distinct =
                std::min(counters_["tcc.misses"] / std::max(counters_["tcp.misses"], 1.0), 1.0);
            const double own = std::max(own_part(busy + waiting, memory.now()) - busy, 0.0);
            time = shared_wait(busy + waiting,
                               time + miss.scaled_to(own) * (distinct * list_.per_cu() + (1 - distinct)),
                               memory);
        }
        const std::vector<std::string> causes{"tcp.lookup", "tcp.read_conflict", "tcp.write_conflict",
                                              "tcp.line_in_flight"};
        time = beyond_first_wave(time, of_all_waves);
        waiting > busy ? list_.add_wait(causes, Subsystem::caches, time)
                       : list_.add(causes, Subsystem::caches, time);
    }

    LimitList& list_;
    const Counters& counters_;
    const MachineEstimates& machine_;
    double waves_;
    double cold_starts_; // the times that the caches start empty
    double caches_;      // the instruction caches in use, and likewise the scalar caches
    Estimate l2_miss_;
};

/// The waves that all CUs hold. Only one limiter is counted for a group, so more registers are expected to
/// help only where the LDS cannot be full as well.
Estimate wave_capacity(const LimitList& list) {
    const Counters& counters = list.counters;
    Estimate per_simd = counters["shader.occupancy"];
    for (const auto& [limiter, parameter] : {std::pair{"vgprs", "gpu.cu.vgprs"},
                                             {"sgprs", "gpu.cu.sgprs"},
                                             {"lds", "gpu.lds.size"},
                                             {"barriers", "gpu.cu.barriers"}}) {
        if (counters["lds.instructions"] == 0 ||
            std::string_view(limiter).find("gprs") == std::string_view::npos) {
            const double share =
                counters[std::string("shader.limited_by.") + limiter] / counters["shader.groups"];
            per_simd = per_simd / (1 - share + share * halved_by(parameter));
        }
    }
    return smaller(per_simd, list.machine.fixed("gpu.cu.waves_per_simd")) * simds_in_cu *
           list.machine.amount("gpu.compute_units");
}

} // namespace

WaveTimes add_shader_limits(LimitList& list, const Estimate& memory) {
    ShaderLimits shaders(list);
    shaders.add_code();
    shaders.add_arithmetic();
    shaders.add_lds();
    shaders.add_scalar_loads();
    if (list.counters["ta.instructions"] > 0) {
        shaders.add_vector_memory(memory);
    }
    return shaders.times;
}

void add_occupancy_limit(LimitList& list, const WaveTimes& waves) {
    const Counters& counters = list.counters;
    const Estimate capacity = wave_capacity(list);
    Estimate time = excess(counters["shader.waves"] / capacity, list.batches) * waves.lifetime;
    // Only one CU at a time keeps the next group waiting, so their times add up. A pixel wave may also hold
    // its room while it waits to export.
    const double full = counters["shader.stall_cycles.no_room"];
    if (const double own = own_part(full - waves.first_misses, list.longest());
        own > time.now() && counters["raster.draws"] == 0) {
        time = (waves.lifetime / capacity).scaled_to(own);
    }
    list.limits.push_back({{"shader", "occupancy", "The CUs are full, with too few waves to keep them busy",
                            std::min(full / counters.elapsed(), 1.0)},
                           Subsystem::occupancy,
                           time,
                           true});
}

} // namespace durango::detail
