#include <durango/functional/untimed_shaders.hpp>

#include <durango/core/report.hpp>
#include <durango/links/wave_order.hpp>
#include <durango/shader/data_share.hpp>
#include <durango/shader/shader_profile.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// The steps of a group's turn. Most groups end within one, so their registers stay in the host's cache.
constexpr std::uint64_t steps_per_turn = 1 << 16;
/// The steps after which a wave gives way to the others of its group.
constexpr std::uint64_t steps_per_wave = 1 << 12;

} // namespace

UntimedShaders::UntimedShaders(const sc_core::sc_module_name& name, const Config& config,
                               const PageTable& pages)
    : sc_module(name), from_cp("from_cp", config.compute_units), memory(pages, config.is_l2_unused),
      config_(config), clock_(config.cu.clock), alarm_(*this, [this] { step(); }) {
    for (unsigned slot = config.cu.wave_slots() * config.compute_units; slot > 0; --slot) {
        free_slots_.push_back(slot - 1);
    }
    for (LaunchTargetPort& port : from_cp) {
        port.on_offer([this, &port] { alarm_.set(std::max(free_at_, port.offer_time())); });
    }
}

void UntimedShaders::step() {
    const bool has_accepted = accept_launches();
    const auto can_run = [](const ResidentGroup* group) {
        return std::any_of(group->waves.begin(), group->waves.end(),
                           [](const ResidentWave& wave) { return wave.state == ResidentWave::State::ready; });
    };
    const auto next = std::find_if(turns_.begin(), turns_.end(), can_run);
    if (next == turns_.end()) {
        if (has_accepted) {
            alarm_.set(free_at_);
        }
        return;
    }
    ResidentGroup& group = **next;
    turns_.erase(next);
    free_at_ = clock_.after(alarm_.now(), Cycles{divide_up(take_turn(group), config_.compute_units)});
    alarm_.set(free_at_);
    if (std::any_of(group.waves.begin(), group.waves.end(),
                    [](const ResidentWave& wave) { return wave.state != ResidentWave::State::ended; })) {
        turns_.push_back(&group);
        return;
    }
    for (const ResidentWave& wave : group.waves) {
        free_slots_.push_back(wave.slot);
    }
    groups_.give(group);
    group.launch->respond(free_at_, tlm::TLM_OK_RESPONSE);
}

/// Returns whether it took one.
bool UntimedShaders::accept_launches() {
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
    if (fault.empty() && launch.grid.waves_per_group() > free_slots_.size()) {
        return false;
    }
    ++launches_;
    Transaction& accepted = port.accept(alarm_.now());
    if (fault.empty()) {
        start_group(accepted);
    } else {
        report_bad_work(*this, fault);
        accepted.respond(alarm_.now(), tlm::TLM_GENERIC_ERROR_RESPONSE);
    }
    return true;
}

void UntimedShaders::start_group(Transaction& launch) {
    const auto& what = launch.extension<GroupLaunch>();
    ResidentGroup& group = groups_.take();
    group.launch = &launch;
    group.shader = what.shader;
    group.lds.assign(what.shader->needs().lds.value, 0);
    group.waves.clear();
    for (unsigned index = 0; index < what.grid.waves_per_group(); ++index) {
        const unsigned slot = free_slots_.back();
        free_slots_.pop_back();
        group.waves.push_back({&what.shader->start({what.grid, what.group, index, slot, what.io}), slot});
    }
    turns_.push_back(&group);
}

/// Returns the steps that its waves took.
std::uint64_t UntimedShaders::take_turn(ResidentGroup& group) {
    using State = ResidentWave::State;
    const auto has = [&](State state) {
        return std::any_of(group.waves.begin(), group.waves.end(),
                           [state](const ResidentWave& wave) { return wave.state == state; });
    };
    std::uint64_t steps = 0;
    while (steps < steps_per_turn && has(State::ready)) {
        for (ResidentWave& wave : group.waves) {
            steps += run_wave(group, wave, steps_per_wave);
        }
        if (!has(State::ready) && !has(State::at_gds)) { // a wave that has ended counts as having arrived
            for (ResidentWave& wave : group.waves) {
                wave.state = wave.state == State::at_barrier ? State::ready : wave.state;
            }
        }
    }
    return steps;
}

std::uint64_t UntimedShaders::run_wave(ResidentGroup& group, ResidentWave& wave, std::uint64_t limit) {
    ShaderProfile* const profile =
        group.shader->needs_of_wave(static_cast<unsigned>(&wave - group.waves.data())).profile;
    std::uint64_t steps = 0;
    for (; steps < limit && wave.state == ResidentWave::State::ready; ++steps) {
        const Instruction instruction = wave.program->next();
        if (profile != nullptr) {
            profile->at(instruction.offset).instructions += instructions_in(instruction);
        }
        if (instruction.has_access()) {
            perform(instruction.kind, group, wave);
        } else if (instruction.kind == Instruction::Kind::barrier) {
            wave.state = ResidentWave::State::at_barrier;
        } else if (instruction.kind == Instruction::Kind::end) {
            wave.state = ResidentWave::State::ended;
            group.shader->finish(*wave.program);
        }
    }
    return steps;
}

void UntimedShaders::perform(Instruction::Kind kind, ResidentGroup& group, ResidentWave& wave) {
    access_.clear();
    wave.program->describe(access_);
    if (access_.turn != nullptr) {
        perform_in_turn(wave);
        return;
    }
    if (access_.kind == LaneAccess::Kind::barrier) {
        arrive_at_gds_barrier(group, wave);
    } else if (kind == Instruction::Kind::lds || kind == Instruction::Kind::gds) {
        access_share(access_, kind == Instruction::Kind::lds ? group.lds : config_.gds);
    } else {
        memory.perform(access_);
    }
    if (access_.reads()) {
        wave.program->deliver(access_);
    }
    out_of_range_ += access_.out_of_range != 0 ? count_lanes(access_.out_of_range) : 0;
}

void UntimedShaders::perform_in_turn(ResidentWave& wave) {
    wave.state = ResidentWave::State::at_gds;
    access_.turn->when_due([this, &wave, access = access_]() mutable {
        access_share(access, config_.gds);
        wave.program->deliver(access);
        wave.state = ResidentWave::State::ready;
    });
}

void UntimedShaders::arrive_at_gds_barrier(const ResidentGroup& group, ResidentWave& wave) {
    std::vector<ResidentWave*>& arrived = gds_barriers_[{group.launch->attributes().agent, access_.tag}];
    arrived.push_back(&wave);
    wave.state = ResidentWave::State::at_gds;
    if (arrived.size() >= access_.waves) {
        for (ResidentWave* waiting : std::exchange(arrived, {})) {
            waiting->state = ResidentWave::State::ready;
        }
    }
}

} // namespace durango::detail
