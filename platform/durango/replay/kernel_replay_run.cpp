#include <durango/replay/kernel_replay_run.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace durango::detail {
namespace {

/// Hazard detection and random stalls test a workload's data, and a trace has none.
RunSetup for_kernel_trace(RunSetup setup) {
    setup.options.detect_hazards = setup.options.perturb = setup.counts_pages = false;
    return setup;
}

DeviceLayout compute_queues(std::size_t count) {
    std::vector<std::string> names;
    while (names.size() < count) {
        names.push_back("compute" + std::to_string(names.size()));
    }
    return DeviceLayout::of(names);
}

} // namespace

KernelReplayRun::KernelReplayRun(KernelList kernels, const SocConfig& config, const RunSetup& setup)
    : DeviceWorkload(config, for_kernel_trace(setup), compute_queues(kernels.queues())),
      kernels_(std::move(kernels)), traced_{driver().resources, config.gpu.cu,
                                            [this](const InputError& error) { stop(error); }} {
    while (players_.size() < kernels_.queues()) {
        const auto shader = std::make_shared<TraceShader>(traced_);
        players_.push_back({shader, device().load(shader)});
    }
    if (kernels_.streams() > kernels_.queues()) {
        traced_.warnings[TracedProgram::Warning::shared_queues] =
            fmt::format("the trace's {} streams share {} queues, and kernels on one queue do not overlap",
                        kernels_.streams(), kernels_.queues());
    }
}

void KernelReplayRun::validate() {
    for (std::size_t queue = 0; queue < kernels_.queues(); ++queue) {
        while (const std::unique_ptr<KernelTrace> trace = kernels_.next(queue)) {
            for (std::uint64_t block = 0; block < trace->header().blocks; ++block) {
                trace->next_block();
            }
        }
    }
}

void KernelReplayRun::start() {
    for (std::size_t queue = 0; queue < players_.size(); ++queue) {
        launch_next(queue);
    }
}

void KernelReplayRun::launch_next(std::size_t queue) try {
    std::unique_ptr<KernelTrace> trace = kernels_.next(queue);
    if (!trace) {
        if (++queues_ended_ == players_.size()) {
            end_measurement();
        }
        return;
    }
    Player& player = players_[queue];
    CommandList list;
    if (std::exchange(player.has_launched, true)) {
        list.barrier();
    }
    std::string name = trace->header().name;
    std::replace(name.begin(), name.end(), '.', '_');
    list.label(name).dispatch(player.program, player.shader->load(name, std::move(trace)));
    driver().queue(queue).submit(std::move(list), {nullptr, [this, queue] { launch_next(queue); }});
} catch (const InputError& error) {
    abort(error);
}

void KernelReplayRun::stop(const InputError& error) {
    abort(error);
    for (std::size_t queue = 0; queue < players_.size(); ++queue) {
        driver().queue(queue).stop();
    }
}

void KernelReplayRun::add_to(RunResults& results) {
    DeviceWorkload::add_to(results);
    for (const auto& [name, kernel] : traced_.kernels) {
        results.kernels.push_back(kernel.profile(name));
    }
    for (const auto& [kind, warning] : traced_.warnings) {
        results.warnings.push_back(warning);
    }
}

} // namespace durango::detail
