#include <durango/simulation/simulation.hpp>

#include <durango/simulation/host_workload.hpp>

namespace durango {

class Simulation::State final : public detail::HostWorkload {
public:
    using HostWorkload::HostWorkload;
};

Simulation::Simulation(const SocConfig& config, const RunOptions& options,
                       const std::vector<std::string>& queues) {
    detail::claim_kernel(options);
    state_ = std::make_unique<State>(detail::perturbed(config, options), detail::RunSetup{options}, queues);
    for (const std::string& name : queues) {
        state_->open_queue(name);
    }
}

Simulation::~Simulation() = default;

Device& Simulation::device() {
    return state_->device();
}

RunStatus Simulation::run() {
    return state_->run_until([this] { return state_->is_idle(); });
}

RunStatus Simulation::run_until(const Fence& fence, std::uint32_t value) {
    // The fence's word has its value a little before the command that writes it ends.
    const auto is_reached = std::make_shared<bool>(false);
    fence.on_reached(value, [is_reached] { *is_reached = true; });
    return state_->run_until([is_reached] { return *is_reached; });
}

Results Simulation::results() const {
    auto results = std::make_shared<detail::RunResults>(state_->results());
    results->scenario = "simulation";
    results->preset = detail::custom_preset;
    if (results->status == RunStatus::passed && (!results->hazards.empty() || results->fails_on_races())) {
        results->status = RunStatus::failed;
    }
    return Results(std::move(results));
}

} // namespace durango
