#pragma once

#include <durango/run/workload.hpp>
#include <durango/scenario/trace_source.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

struct Replay {
    enum class Target { dct, garlic, onion, esram, cpu };

    std::string path;
    Target target = Target::dct;
    std::optional<TraceFormat> format;
    std::optional<Frequency> clock; // of the trace's times; DRAM's by default
};

/// Plays a trace, as agent `gen0`, into one DCT alone or into one of the SoC's buses; or as `cpu0`, into
/// cached memory.
class ReplayRun final : public Workload {
public:
    ReplayRun(const sc_core::sc_module_name& name, const Replay& replay, const SocConfig& config,
              const Oversight& oversight);

    /// Reads the whole trace without simulating. Throws `InputError`.
    void validate();

    double progress() const override { return source_.progress(); }

    /// Throws `InputError` if the trace had a bad line.
    void conclude(Results& results, bool run_dry) override;

private:
    TargetPort& build_dct(const SocConfig& config);
    TargetPort& build_soc(const SocConfig& config, Replay::Target target);
    void start() override;

    TraceSource source_;
    TrafficGenerator::Job job_;
    TrafficGenerator* player_ = nullptr;
    std::unique_ptr<Dct> dct_;
    std::unique_ptr<Soc> soc_;
};

} // namespace durango::detail
