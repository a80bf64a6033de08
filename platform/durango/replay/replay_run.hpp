/// Plays a trace of memory requests: as the agent `gen0` into one DCT alone or into one of the SoC's buses,
/// or as `cpu0` into cached memory.
#pragma once

#include <durango/replay/trace_source.hpp>
#include <durango/simulation/workload.hpp>

namespace durango::detail {

struct Replay {
    enum class Target { dct, garlic, onion, esram, cpu };

    std::string path;
    Target target = Target::dct;
    std::optional<TraceFormat> format;
    std::optional<Frequency> clock; // of the trace's times; by default DRAM's, or the CPU's for instructions
};

class ReplayRun final : public Workload {
public:
    ReplayRun(const Replay& replay, const SocConfig& config, const RunSetup& setup);

    /// Reads the whole trace without simulating. Throws `InputError`.
    void validate();

    double progress() const override { return source_.progress(); }

private:
    class Machine;

    void start() override;
    /// Throws `InputError` if the trace had a bad line.
    void add_to(RunResults& results) override;

    TraceSource source_;
    const Agent& agent_;
    Machine& machine_;
};

} // namespace durango::detail
