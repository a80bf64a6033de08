#pragma once

#include <durango/run/command_ring.hpp>
#include <durango/run/trace_shader.hpp>
#include <durango/run/workload.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Plays Accel-Sim kernel traces on the queue `compute0`, with a barrier between kernels.
/// The launches of one kernel make one named step.
class KernelReplayRun final : public Workload {
public:
    KernelReplayRun(const sc_core::sc_module_name& name, const std::string& path, const SocConfig& config,
                    const Oversight& oversight);

    /// Reads the whole trace without simulating. Throws `InputError`.
    void validate();
    double progress() const override { return 0; }
    /// Throws `InputError` if the trace had a bad line.
    void conclude(Results& results, bool run_dry) override;

private:
    void start() override;
    bool launch_next();

    KernelList kernels_;
    Agent agent_;
    Soc soc_;
    TitleMemory memory_;
    CommandRing ring_;
    TraceShader shader_;
    std::uint64_t handle_;
};

} // namespace durango::detail
