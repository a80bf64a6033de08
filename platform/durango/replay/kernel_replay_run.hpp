/// Plays Accel-Sim kernel traces. Each CUDA stream has a compute queue, with a barrier between its kernels.
/// The launches of one kernel make one named step.
#pragma once

#include <durango/replay/kernel_list.hpp>
#include <durango/replay/trace_shader.hpp>
#include <durango/simulation/device_workload.hpp>

namespace durango::detail {

class KernelReplayRun final : public DeviceWorkload {
public:
    KernelReplayRun(const std::string& path, const SocConfig& config, const RunSetup& setup)
        : KernelReplayRun(KernelList(path), config, setup) {}

    /// Reads the whole trace without simulating. Throws `InputError`.
    void validate();

private:
    struct Player {
        std::shared_ptr<TraceShader> shader;
        Program program;
        bool has_launched = false;
    };

    KernelReplayRun(KernelList kernels, const SocConfig& config, const RunSetup& setup);

    void start() override;
    void add_to(RunResults& results) override;
    void launch_next(std::size_t queue);
    void stop(const InputError& error);

    KernelList kernels_;
    TracedProgram traced_;
    std::vector<Player> players_; // one for each queue
    std::size_t queues_ended_ = 0;
};

} // namespace durango::detail
