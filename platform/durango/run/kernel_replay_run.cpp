#include <durango/run/kernel_replay_run.hpp>

#include <algorithm>

namespace durango::detail {

KernelReplayRun::KernelReplayRun(const sc_core::sc_module_name& name, const std::string& path,
                                 const SocConfig& config, const Oversight& oversight)
    : Workload(name, oversight), kernels_(path), agent_(find_agent("compute0")),
      soc_("soc", config, {{{Soc::Entry::l2, 1}}, 1, false, &wiring}),
      memory_(soc_, config, 0, Random(0), {}),
      ring_(soc_.gpu().command_processor().queue(0), {agent_.id, 0, 0, config.priority_of(agent_.name)},
            memory_),
      shader_(memory_, config.gpu.cu,
              [this](const InputError& error) {
                  give_up(error);
                  ring_.queue().halt();
              }),
      handle_(soc_.gpu().command_processor().load(shader_)) {
    measure(soc_, config);
    instruments().add_part(agent_, "shader");
    count_groups_of(soc_.gpu().command_processor());
}

void KernelReplayRun::validate() {
    while (const std::unique_ptr<KernelTrace> trace = kernels_.next()) {
        for (std::uint64_t block = 0; block < trace->header().blocks; ++block) {
            trace->next_block();
        }
    }
}

/// Also goes on after each kernel.
void KernelReplayRun::start() {
    try {
        if (!launch_next()) {
            end_measurement();
        }
    } catch (const InputError& error) {
        give_up(error);
    }
}

bool KernelReplayRun::launch_next() {
    std::unique_ptr<KernelTrace> trace = kernels_.next();
    if (!trace) {
        return false;
    }
    if (!instruments().steps().steps().empty()) {
        ring_.submit({Packet::Opcode::barrier});
    }
    std::string name = trace->header().name;
    std::replace(name.begin(), name.end(), '.', '_');
    NamedStep& step = instruments().steps().named(name, agent_.name);
    const Grid grid = shader_.load(std::move(trace));

    const auto on_end = [this, &step] {
        step.end(now());
        start();
    };
    ring_.submit({Packet::Opcode::dispatch, static_cast<std::uint16_t>(grid.threads),
                  instruments().steps().account_for({&step}), handle_, grid.groups},
                 {[this, &step] { step.begin(now()); }, on_end});
    return true;
}

void KernelReplayRun::conclude(Results& results, bool run_dry) {

    Workload::conclude(results, run_dry);
    if (shader_.has_trimmed()) {
        results.warnings.emplace_back(
            "a thread block needs more registers or LDS than a CU has, and runs with what there is");
    }
}

} // namespace durango::detail
