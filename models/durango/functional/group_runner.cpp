#include <durango/functional/group_runner.hpp>

#include <durango/functional/run_ahead.hpp>
#include <durango/links/wave_order.hpp>
#include <durango/shader/data_share.hpp>

#include <utility>

namespace durango::detail {

GroupRunner::GroupRunner(UntimedMemory& memory, std::vector<std::uint8_t>& gds, unsigned wave_slots,
                         unsigned threads)
    : memory_(memory), gds_(gds),
      run_ahead_(threads > 1 ? std::make_unique<RunAhead>(memory, threads) : nullptr) {
    for (unsigned slot = wave_slots; slot > 0; --slot) {
        free_slots_.push_back(slot - 1);
    }
}

GroupRunner::~GroupRunner() = default;

ResidentGroup& GroupRunner::start(const GroupLaunch& launch, AgentId agent) {
    ResidentGroup& group = groups_.take();
    group.agent = agent;
    group.slots.assign(free_slots_.rbegin(), free_slots_.rbegin() + launch.grid.waves_per_group());
    free_slots_.resize(free_slots_.size() - group.slots.size());
    const bool looks_ahead = run_ahead_ != nullptr && launch.io == nullptr;
    if (looks_ahead && run_ahead_->commit(launch, group)) {
        steps_taken_ += group.work.steps;
        ++groups_run_ahead_;
    } else {
        group.start_waves(launch);
        take_turn(group);
    }
    if (looks_ahead && group.has_ended()) {
        run_ahead_->run_after(launch, group);
    }
    return group;
}

void GroupRunner::take_turn(ResidentGroup& group) {
    const std::uint64_t earlier = group.work.steps;
    run_turn(group);
    steps_taken_ += group.work.steps - earlier;
}

void GroupRunner::finish(ResidentGroup& group) {
    // The next group gets the same slots in the same order, which `RunAhead` expects.
    free_slots_.insert(free_slots_.end(), group.slots.rbegin(), group.slots.rend());
    out_of_range_ += group.work.out_of_range;
    groups_.give(group);
}

void GroupRunner::count_instructions(const UntimedSteps& steps, ShaderProfile& profile) {
    for (const UntimedSteps::Step& step : steps) {
        profile.at(step.offset).instructions += instructions_in(step);
    }
}

unsigned GroupRunner::access_memory(LaneAccess& access, bool /*discards_result*/) {
    return memory_.perform(access);
}

bool GroupRunner::access_gds(LaneAccess& access, const ResidentGroup& group, ResidentWave& wave) {
    if (access.turn != nullptr) {
        wave.state = ResidentWave::State::at_gds;
        access.turn->when_due([this, &wave, access]() mutable {
            access_share(access, gds_);
            wave.program->deliver(access);
            wave.state = ResidentWave::State::ready;
        });
        return false;
    }
    if (access.kind != LaneAccess::Kind::barrier) {
        access_share(access, gds_);
        return true;
    }
    std::vector<ResidentWave*>& arrived = gds_barriers_[{group.agent, access.tag}];
    arrived.push_back(&wave);
    wave.state = ResidentWave::State::at_gds;
    if (arrived.size() >= access.waves) {
        for (ResidentWave* waiting : std::exchange(arrived, {})) {
            waiting->state = ResidentWave::State::ready;
        }
    }
    return true;
}

} // namespace durango::detail
