#include <durango/analysis/latency_path.hpp>

#include <durango/core/line.hpp>

namespace durango::detail {
namespace {

class RoundTrip {
public:
    RoundTrip(const Measurement& measured, const Reliefs& machine) : measured_(measured), machine_(machine) {}

    void follow(LatencyPath path, const std::string& group) {
        switch (path) {
        case LatencyPath::vector:
            add_cycles("gpu.td.latency", 1);
            add_l2(std::min(1.0, l2_requests() / std::max(value("ta.instructions"), 1.0)),
                   std::min(1.0, l2_fetches() / std::max(value("ta.instructions"), 1.0)));
            measured_ns_ = value("shader.read_latency_ns.mean");
            break;
        case LatencyPath::miss:
            add_l2(1, std::min(1.0, l2_fetches() / std::max(value("ta.instructions"), 1.0)));
            break;
        case LatencyPath::scalar:
            follow_scalar();
            break;
        case LatencyPath::code:
            add_cycles("gpu.instruction_cache.latency", 1);
            add_cycles("gpu.tcc.latency", 1);
            add_garlic(value("tcc.misses") > 0 ? 1 : 0);
            break;
        case LatencyPath::packet:
            add_cycles("hub.latency", 2);
            add_garlic(1);
            break;
        case LatencyPath::hub:
            add_cycles("hub.latency", 2);
            add_memory(1);
            break;
        case LatencyPath::flush:
            add_cycles("gpu.cp.cache_command_latency", 2);
            add_memory(1);
            break;
        case LatencyPath::memory:
            add_memory(1);
            break;
        case LatencyPath::cpu:
            add_cpu();
            break;
        case LatencyPath::agent:
            follow_agent(group);
            break;
        case LatencyPath::none:
            break;
        }
    }

    std::map<std::string, double> shares() && {
        const double whole = std::max(total(), measured_ns_);
        for (auto& part : parts_) {
            part.second /= whole;
        }
        return std::move(parts_);
    }

private:
    double total() const {
        double sum = 1e-9; // every latency may be zero
        for (const auto& part : parts_) {
            sum += part.second;
        }
        return sum;
    }

    double value(const std::string& metric) const { return measured_[metric].value_or(0); }
    double bytes_of(const std::string& bus) const {
        return value(bus + ".read_bytes") + value(bus + ".write_bytes");
    }
    double l2_requests() const { return value("tcc.hits") + value("tcc.misses") + value("tcc.atomics"); }
    /// A write that misses fetches nothing, and the code and the packets are no data.
    double l2_fetches() const {
        const double lines = (value("dram.read_bytes") + value("esram.read_bytes") - value("hub.read_bytes") -
                              value("rb.read_bytes")) /
                             line_size;
        return std::clamp(lines, 0.0, value("tcc.misses"));
    }

    double nanoseconds(const std::string& parameter, const char* clock) const {
        return machine_.value_of(parameter) / machine_.value_of(clock) * 1e9;
    }
    void add_cycles(const std::string& parameter, double times, const char* clock = "gpu.clock") {
        parts_[parameter] += times * nanoseconds(parameter, clock);
    }

    void add_dram(double share) {
        parts_["dram.clock"] +=
            share * measured_["dram.read_latency_ns.mean"].value_or(nanoseconds("dram.cl", "dram.clock"));
    }
    void add_garlic(double share) {
        add_cycles("mcd.latency", share);
        add_cycles("garlic.latency", 2 * share);
        add_dram(share);
    }
    void add_mct(double share) {
        add_cycles("mct.latency", 2 * share, "mct.clock");
        add_dram(share);
    }

    void add_memory(double share) {
        const double all = std::max(bytes_of("garlic") + bytes_of("onion") + bytes_of("esram"), 1.0);
        const double onion = share * bytes_of("onion") / all;
        const double esram = share * bytes_of("esram") / all;
        add_garlic(share * bytes_of("garlic") / all);
        add_cycles("mcd.latency", onion + esram);
        add_cycles("onion.latency", 2 * onion);
        add_mct(onion);
        add_cycles("esram.latency", esram, "esram.clock");
    }

    void add_l2(double share, double missing) {
        add_cycles("gpu.tcr.latency", 2 * share);
        add_cycles("gpu.tcc.latency", share);
        add_memory(missing);
    }

    void add_cpu() {
        const double cycles = machine_.value_of("cpu.l1.latency") + machine_.value_of("cpu.l2.latency") +
                              2 * machine_.value_of("cpu.link.latency");
        parts_["cpu.clock"] += cycles / machine_.value_of("cpu.clock") * 1e9;
        add_mct(bytes_of("mct") > 0 ? 1 : 0);
    }

    /// Many waves wait for one miss, so the mean wait tells better than the hit rate how often they do.
    void follow_scalar() {
        const double loads = value("shader.instructions.scalar_load");
        if (value("gds.busy_cycles.access") > loads) {
            add_cycles("gpu.gds.latency", 1);
            return;
        }
        add_cycles("gpu.tcc.latency", 1);
        add_memory(1);
        const double wait = value("shader.wave_cycles.awaiting_scalar") / std::max(loads, 1.0) -
                            machine_.value_of("gpu.scalar_cache.latency");
        const double missing = std::clamp(wait / machine_.value_of("gpu.clock") * 1e9 / total(), 0.0, 1.0);
        for (auto& part : parts_) {
            part.second *= missing;
        }
        add_cycles("gpu.scalar_cache.latency", 1);
    }

    void follow_agent(const std::string& group) {
        measured_ns_ = value(group + ".read_latency_ns.mean");
        if (group.rfind("agents.cpu", 0) == 0) {
            add_cpu();
        } else if (value("mcd.busy_cycles.request_rate") + l2_requests() == 0) {
            add_mct(1);
        } else {
            const double requests = std::max(value(group + ".requests"), 1.0);
            add_cycles("hub.latency", 2 * std::min(1.0, bytes_of("hub") / std::max(bytes_of(group), 1.0)));
            add_cycles("gpu.tcc.latency", std::min(1.0, l2_requests() / requests));
            add_memory(std::min(1.0, value("mcd.busy_cycles.request_rate") / requests));
        }
    }

    const Measurement& measured_;
    const Reliefs& machine_;
    std::map<std::string, double> parts_; // in nanoseconds
    double measured_ns_ = 0;              // the whole round trip with its queues, if that is known
};

} // namespace

std::map<std::string, double> divide_latency(LatencyPath path, const std::string& group,
                                             const Measurement& measured, const Reliefs& machine) {
    RoundTrip trip(measured, machine);
    trip.follow(path, group);
    return std::move(trip).shares();
}

} // namespace durango::detail
