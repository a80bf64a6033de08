#include <durango/functional/turn_runner.hpp>

#include <durango/shader/data_share.hpp>

#include <numeric>

namespace durango::detail {
namespace {

constexpr std::uint64_t steps_per_turn = 1 << 20;
/// What an access that may be polling takes from the turn.
constexpr std::uint64_t steps_per_poll = 64;
/// The steps after which a wave gives way to the others of its group.
constexpr std::uint64_t steps_per_wave = 1 << 12;

} // namespace

void TurnRunner::run_turn(ResidentGroup& group) {
    using State = ResidentWave::State;
    const std::uint64_t end = group.work.steps + steps_per_turn;
    polls_ = 0;
    while (group.work.steps + polls_ * steps_per_poll < end && group.can_run()) {
        for (ResidentWave& wave : group.waves) {
            run_wave(group, wave);
        }
        if (!group.can_run() && !group.has(State::at_gds)) { // a wave that has ended counts as having arrived
            for (ResidentWave& wave : group.waves) {
                wave.state = wave.state == State::at_barrier ? State::ready : wave.state;
            }
        }
    }
}

void TurnRunner::run_wave(ResidentGroup& group, ResidentWave& wave) {
    const std::uint64_t end = group.work.steps + steps_per_wave;
    steps_.lds = &group.lds;
    while (group.work.steps < end && wave.state == ResidentWave::State::ready) {
        steps_.limit = std::min<std::size_t>(end - group.work.steps, UntimedSteps::capacity);
        steps_.count = 0;
        steps_.discards_result = false;
        wave.program.run(steps_);
        group.work.steps += steps_.count;
        group.work.instructions += std::accumulate(
            steps_.begin(), steps_.end(), std::uint64_t{0},
            [](std::uint64_t sum, const UntimedSteps::Step& step) { return sum + instructions_in(step); });
        if (wave.profile != nullptr) {
            count_instructions(steps_, *wave.profile);
        }
        if (const Instruction::Kind kind = steps_.last().kind; kind == Instruction::Kind::barrier) {
            wave.state = ResidentWave::State::at_barrier;
        } else if (kind == Instruction::Kind::end) {
            wave.state = ResidentWave::State::ended;
            group.shader->finish(*wave.program);
        } else if (steps_.is_pending) {
            perform(kind, group, wave);
        }
    }
}

void TurnRunner::perform(Instruction::Kind unit, ResidentGroup& group, ResidentWave& wave) {
    access_.clear();
    wave.program->describe(access_);
    if (unit == Instruction::Kind::gds || access_.kind == LaneAccess::Kind::barrier ||
        access_.turn != nullptr) {
        ++polls_;
        if (!access_gds(access_, group, wave)) {
            return;
        }
    } else if (unit == Instruction::Kind::lds) {
        access_share(access_, group.lds);
    } else {
        const bool passes_l1 = access_.kind == LaneAccess::Kind::load
                                   ? access_.glc
                                   : access_.kind != LaneAccess::Kind::store && !steps_.discards_result;
        polls_ += passes_l1 ? 1 : 0;
        group.work.lines += access_memory(access_, steps_.discards_result);
    }
    if (access_.reads()) {
        wave.program->deliver(access_);
    }
    group.work.out_of_range += access_.out_of_range != 0 ? count_lanes(access_.out_of_range) : 0;
}

} // namespace durango::detail
