#include <durango/functional/untimed_shaders.hpp>

#include <durango/core/report.hpp>

namespace durango::detail {

UntimedShaders::UntimedShaders(const sc_core::sc_module_name& name, const Config& config,
                               const PageTable& pages)
    : sc_module(name), from_cp("from_cp", config.compute_units), memory(pages, config.is_l2_unused),
      config_(config), clock_(config.cu.clock),
      runner_(memory, config.gds, config.cu.wave_slots() * config.compute_units, config.threads),
      alarm_(*this, [this] { step(); }) {
    for (LaunchTargetPort& port : from_cp) {
        port.on_offer([this, &port] { alarm_.set(std::max(free_at_, port.offer_time())); });
    }
}

/// A new group takes its first turn, and then the group that has waited longest takes one.
void UntimedShaders::step() {
    const bool has_accepted = accept_launch();
    const auto next = std::find_if(turns_.begin(), turns_.end(),
                                   [](const ResidentGroup* group) { return group->can_run(); });
    const bool has_turn = next != turns_.end();
    if (has_turn) {
        ResidentGroup& group = **next;
        turns_.erase(next);
        const std::uint64_t earlier_steps = runner_.steps();
        runner_.take_turn(group);
        end_turn(group, earlier_steps);
    }
    if (has_accepted || has_turn) {
        alarm_.set(free_at_);
    }
}

/// Returns whether it took one.
bool UntimedShaders::accept_launch() {
    LaunchTargetPort& port = from_cp[launches_ % from_cp.size()];
    if (port.offer() == nullptr) {
        return false;
    }
    if (port.offer_time() > alarm_.now()) {
        alarm_.set(port.offer_time());
        return false;
    }
    const auto& launch = port.offer()->extension<GroupLaunch>();
    const std::string fault = why_group_does_not_fit(config_.cu, launch.shader->needs(), launch.grid);
    if (fault.empty() && !runner_.has_room_for(launch.grid)) {
        return false;
    }
    ++launches_;
    Transaction& accepted = port.accept(alarm_.now());
    if (!fault.empty()) {
        report_bad_work(*this, fault);
        accepted.respond(alarm_.now(), tlm::TLM_GENERIC_ERROR_RESPONSE);
        return true;
    }
    const std::uint64_t earlier_steps = runner_.steps();
    ResidentGroup& group = runner_.start(accepted.extension<GroupLaunch>(), accepted.attributes().agent);
    group.launch = &accepted;
    end_turn(group, earlier_steps);
    return true;
}

void UntimedShaders::end_turn(ResidentGroup& group, std::uint64_t earlier_steps) {
    free_at_ = clock_.after(std::max(free_at_, alarm_.now()),
                            Cycles{divide_up(runner_.steps() - earlier_steps, config_.compute_units)});
    if (!group.has_ended()) {
        turns_.push_back(&group);
        return;
    }
    Transaction& launch = *group.launch;
    runner_.finish(group);
    launch.respond(free_at_, tlm::TLM_OK_RESPONSE);
}

} // namespace durango::detail
