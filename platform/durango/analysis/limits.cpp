#include <durango/analysis/limits.hpp>

#include <durango/core/line.hpp>

namespace durango::detail {
namespace {

class LimitFinder {
public:
    LimitFinder(const Measurement& measured, const Reliefs& machine)
        : measured_(measured), machine_(machine),
          cycles_(value("time_ns") * machine.value_of("gpu.clock") / 1e9) {}

    /// A block's own stalls add to the load of its busiest resource, and the largest of them names the sum.
    void add_causes(const Sample& sample) {
        std::optional<std::size_t> busiest;
        std::vector<std::size_t> stalls;
        for (const Metric* metric : sample.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            const double share = cause != nullptr ? sample.peak_share(*cause) : 0;
            if (share == 0) {
                continue;
            }
            const LimitRule rule = limit_rule_for(sample.group(), *cause);
            // `add_waves` measures the waves' wait for memory.
            if (rule.kind == Kind::none || rule.path == LatencyPath::vector ||
                !add(rule, sample.group(), cause->description(), share, sample.mean_share(*cause) / share)) {
                continue;
            }
            if (rule.kind == Kind::rate && cause->role() == Cause::Role::stall) {
                stalls.push_back(limits.size() - 1);
            } else if (rule.kind == Kind::rate && (!busiest || share > limits[*busiest].load)) {
                busiest = limits.size() - 1;
            }
        }
        if (busiest) {
            double load = limits[*busiest].load;
            for (const std::size_t stall : stalls) {
                load += limits[stall].load;
                busiest = limits[stall].load > limits[*busiest].load ? stall : *busiest;
            }
            limits[*busiest].load = std::min(load, 1.0);
        }
        if (sample.group().rfind("agents.", 0) == 0) {
            add_request_latency(sample.group());
        }
    }

    /// While nothing is saturated, the time follows the waves' lifetimes. A wave at a barrier waits for
    /// whatever holds up the others.
    void add_waves() {
        const double lives = value("shader.wave_cycles") - value("shader.wave_cycles.at_barrier");
        if (lives <= 0) {
            return;
        }
        // While a stage that starts or ends waves works, more waves are in flight in place of a longer time.
        double paced = 0;
        for (const Limit& limit : limits) {
            const std::string& block = limit.what.block;
            if (limit.kind == Kind::rate &&
                (block == "cp" || block == "raster" || block == "cb" || block == "db")) {
                paced = std::max(paced, limit.load);
            }
        }
        const double exposed = shading_cycles() / cycles_ * (1 - paced);
        const auto add_wait = [&](const char* block, const char* cause, const std::string& part,
                                  const char* description) {
            add(*find_limit_rule(block, cause), block, description,
                value("shader.wave_cycles." + part) / lives * exposed);
        };
        add_wait("simd", "memory_latency", "awaiting_access",
                 "Waves wait for memory, and too few others hide its latency");
        add_wait("simd", "scalar_latency", "awaiting_scalar", "Waves wait for scalar loads or the GDS");
        add_wait("simd", "code_fetch", "awaiting_code", "Waves wait for their code");
        add_wait("simd", "taken_branch", "taken_branch",
                 "Taken branches hold up waves, and too few others hide them");
        add_wait("lds", "latency", "awaiting_lds", "Waves wait for results from the LDS");
        add_occupancy();
    }

    std::vector<Limit> limits;

private:
    using Kind = LimitRule::Kind;

    double value(const std::string& metric) const { return measured_[metric].value_or(0); }
    double shading_cycles() const {
        return std::min(value("shader.wave_cycles"), value("cp.busy_cycles.active") -
                                                         value("cp.stall_cycles.flush") -
                                                         value("cp.stall_cycles.barrier"));
    }

    /// `spread` is the mean share of the block's instances over the largest. Returns false for a trifle.
    bool add(const LimitRule& rule, const std::string& group, const std::string& description, double share,
             double spread = 1) {
        constexpr double least_share = 0.005;
        if (share < least_share) {
            return false;
        }
        share = std::min(share, 1.0);
        Limit limit{{group.substr(group.rfind('.') + 1), rule.cause, description, share},
                    rule.kind,
                    rule.depth,
                    share};
        if (rule.block == "dram" && rule.cause != "data_bus") {
            limit.load *= dram_queueing(spread);
        }
        if (rule.kind != Kind::window || is_ever_full(rule, group, share)) {
            for (const std::string& parameter : rule.parameters) {
                if (machine_.relieved(parameter) && applies(parameter, rule, spread)) {
                    limit.parameters.emplace_back(parameter, 1);
                }
            }
        }
        if (limit.parameters.empty() && rule.path != LatencyPath::none) {
            limit.kind = Kind::latency;
            for (const auto& part : divide_latency(rule.path, group, measured_, machine_)) {
                if (part.second > 0 && machine_.relieved(part.first)) {
                    limit.parameters.emplace_back(part);
                }
            }
        }
        limits.push_back(std::move(limit));
        return true;
    }

    /// From 0 to 1. A lone request waits for its row too, but that holds others up only if they are queued.
    /// Their mean number in the busiest channel follows from Little's law.
    double dram_queueing(double spread) const {
        const double waiting_ns = (value("dram.read_bytes") * value("dram.read_latency_ns.mean") +
                                   value("dram.write_bytes") * value("dram.write_latency_ns.mean")) /
                                  line_size;
        const double queued = waiting_ns / value("time_ns") / machine_.value_of("dram.channels") / spread;
        const double banks = machine_.value_of("dram.banks"); // which work side by side
        return std::clamp(queued / banks - 0.5, 0.0, 1.0);
    }

    /// Work that is smaller than its window only waits for one round trip.
    bool is_ever_full(const LimitRule& rule, const std::string& group, double share) const {
        const auto exceeds = [&](double amount) {
            return amount > 2 * machine_.value_of(rule.parameters.front());
        };
        if (rule.cause == "outstanding") {
            return value(group + ".jobs_with_own_limit") == 0;
        }
        if (rule.cause == "line_in_flight") {
            return share > 0.5; // otherwise the TCP has time to catch up
        }
        if (rule.cause == "packet_fetch") {
            return exceeds(value("cp.packets"));
        }
        if (rule.cause == "index_fetch") {
            return exceeds(value("hub.read_bytes") / line_size / std::max(value("raster.draws"), 1.0));
        }
        if (rule.block == "dma") {
            return exceeds(value("dma.write_bytes") / line_size / std::max(value("dma.transfers"), 1.0));
        }
        if (rule.block == "tcc" && rule.cause == "flush") {
            // It also looks at every line, one in each clock, which no parameter speeds up.
            return value("tcc.stall_cycles.write_back_limit") > 0;
        }
        return true;
    }

    /// Whether the parameter governs the work that was measured.
    bool applies(const std::string& parameter, const LimitRule& rule, double spread) const {
        if (parameter == "gpu.compute_units") {
            const double groups_at_once = value("shader.wave_cycles") / std::max(shading_cycles(), 1.0) *
                                          value("shader.groups") / std::max(value("shader.waves"), 1.0);
            return value("shader.stall_cycles.no_room") > 0 || groups_at_once > machine_.value_of(parameter);
        }
        if (parameter == "gpu.render_backends" && rule.block == "raster") {
            return machine_.engines_follow_backends();
        }
        if (parameter == "dram.channels" || parameter == "gpu.tcc.slices" || parameter == "esram.channels") {
            return spread > 0.6; // what goes to one instance would go to one of twice as many
        }
        if (parameter.rfind("onion.channel_", 0) == 0) {
            const double reading =
                value("onion.read_bytes") / machine_.value_of("onion.channel_read_bandwidth");
            const double writing =
                value("onion.write_bytes") / machine_.value_of("onion.channel_write_bandwidth");
            return (reading >= writing) == (parameter == "onion.channel_read_bandwidth");
        }
        if (parameter.rfind("dma.", 0) == 0 && parameter.rfind("_rate") != std::string::npos) {
            return parameter == codec_parameter();
        }
        return true;
    }

    /// That of the codec whose rate comes nearest to the measured one.
    std::string codec_parameter() const {
        const double seconds = value("dma.busy_cycles.codec") / machine_.value_of("gpu.clock");
        const auto error = [&](const char* parameter, const char* bytes) {
            return std::abs(value(bytes) / machine_.value_of(parameter) / seconds - 1);
        };
        const double encoding = error("dma.lz_encode_rate", "dma.read_bytes");
        const double decoding = error("dma.lz_decode_rate", "dma.write_bytes");
        return std::min(encoding, decoding) > 0.25 ? "dma.jpeg_pixel_rate"
               : encoding < decoding               ? "dma.lz_encode_rate"
                                                   : "dma.lz_decode_rate";
    }

    /// The time that requests are in flight and nothing else holds their generator up.
    void add_request_latency(const std::string& group) {
        const double latency =
            std::max(value(group + ".read_latency_ns.mean"), value(group + ".write_latency_ns.mean"));
        double share = std::min(1.0, latency * value(group + ".requests") / value("time_ns"));
        for (const Limit& limit : limits) {
            share -= "agents." + limit.what.block == group ? limit.load : 0;
        }
        add(*find_limit_rule(group, "latency"), group, "Requests are on their way to memory and back", share);
    }

    /// Only one CU at a time keeps the next group waiting, so their times add up.
    void add_occupancy() {
        if (!add(*find_limit_rule("shader", "occupancy"), "shader",
                 "The CUs are full, with too few waves to keep them busy",
                 value("shader.stall_cycles.no_room") / cycles_)) {
            return;
        }
        const bool has_free_slots =
            value("shader.occupancy") * 1.5 < machine_.value_of("gpu.cu.waves_per_simd");
        for (const auto& [limiter, parameter] :
             {std::pair{"vgprs", "gpu.cu.vgprs"}, std::pair{"sgprs", "gpu.cu.sgprs"},
              std::pair{"lds", "gpu.lds.size"}, std::pair{"barriers", "gpu.cu.barriers"}}) {
            if (has_free_slots &&
                2 * value(std::string("shader.limited_by.") + limiter) > value("shader.groups") &&
                machine_.relieved(parameter)) {
                limits.back().parameters.emplace(limits.back().parameters.begin(), parameter, 1);
            }
        }
    }

    const Measurement& measured_;
    const Reliefs& machine_;
    double cycles_; // of the GPU's clock, in the elapsed time
};

} // namespace

std::vector<Limit> find_limits(const std::vector<Sample>& samples, const Measurement& measured,
                               const Reliefs& machine) {
    LimitFinder finder(measured, machine);
    for (const Sample& sample : samples) {
        finder.add_causes(sample);
    }
    finder.add_waves();
    return std::move(finder.limits);
}

} // namespace durango::detail
