/// The part of `ComputeUnit` that chooses and issues instructions.
#include <durango/shader/compute_unit.hpp>

#include <durango/links/stage_io.hpp>

namespace durango {
namespace {

using Type = Instruction::Kind;
using State = detail::Wave::State;
using detail::Stall;

/// The clocks between two visits of a SIMD. A full-rate instruction takes as long.
constexpr Cycles visit_period{simds_per_cu};

/// Scalar loads share the scalar unit's issue slot, and the two data shares share another.
std::size_t slot_of(Type type) {
    const Type same = type == Type::scalar_load ? Type::scalar_alu : type;
    return static_cast<std::size_t>(same == Type::gds ? Type::lds : same);
}

} // namespace

void ComputeUnit::step() {
    const Cycles now = clock_.cycle_at(alarm_.now());
    Cycles next = feed_texture_unit(now);
    if (Simd& simd = simds_[now.value % simds_per_cu]; simd.next_visit <= now) {
        visit(simd, now);
    }
    for (const Simd& simd : simds_) {
        if (simd.next_visit != Cycles::max()) {
            next = std::min(next, simd.visit_from(std::max(simd.next_visit, now)));
        }
    }
    wake_at(next);
}

void ComputeUnit::visit(Simd& simd, Cycles now) {
    const std::size_t waves_before = simd.waves.size();
    for (std::size_t index = 0; index < simd.waves.size();) {
        const std::size_t waves = simd.waves.size();
        if (Wave& wave = *simd.waves[index]; wave.state == State::ready && issuable_from(wave) <= now) {
            issue(wave, now);
        }
        index += simd.waves.size() == waves ? 1U : 0U;
    }
    simd.next_visit = Cycles::max();
    for (const Wave* wave : simd.waves) {
        if (wave->state == State::ready) {
            simd.next_visit =
                std::min(simd.next_visit, simd.visit_from(std::max(issuable_from(*wave), now + Cycles{1})));
        }
    }
    if (simd.waves.size() != waves_before) {
        arbiter_.reconsider();
    }
}

Cycles ComputeUnit::issuable_from(const Wave& wave) const {
    const Type type = wave.instruction.kind;
    const Cycles from = std::max(wave.ready_at, wave.simd->free_at[slot_of(type)]);
    // The LDS queues one instruction from each SIMD, so an instruction may issue shortly before the LDS is
    // free.
    return type == Type::lds ? std::max(from, std::max(lds_free_at_, visit_period * 2) - visit_period * 2)
                             : from;
}

void ComputeUnit::issue(Wave& wave, Cycles now) {
    const Type type = wave.instruction.kind;
    Group& group = *wave.group;
    wave.stall_until(now, type == Type::lds ? Stall::lds : Stall::issue);
    if (type == Type::end) {
        wave.execute(1, Cycles{});
        end_wave(wave, now);
    } else if (type == Type::barrier) {
        wave.state = State::at_barrier;
        group.at_barrier.push_back(&wave);
        release_barrier_if_full(group, now);
    } else if (type == Type::vector_alu || type == Type::scalar_alu) {
        issue_alu(wave, now);
    } else {
        issue_other(wave, now);
    }
}

/// A run that gives its size in bytes lies in one line of code. Any other is cut at the end of each line.
void ComputeUnit::issue_alu(Wave& wave, Cycles now) {
    Instruction& run = wave.instruction;
    const bool is_vector = run.kind == Type::vector_alu;
    const std::uint64_t count = run.bytes != 0
                                    ? run.count
                                    : std::min(run.count, divide_up(line_size - offset_in_line(run.offset),
                                                                    Instruction::short_encoding));
    const Attributes& who = wave.group->who;
    wave.execute(count, visit_period * (count * detail::slowdown_of(config_, run)));
    wave.simd->free_at[slot_of(run.kind)] = wave.ready_at;
    (is_vector ? statistics_.vector_alu : statistics_.scalar_alu).add(who, count);
    (is_vector ? wave.simd->statistics.vector_alu : wave.simd->statistics.scalar_alu)
        .add(who, clock_.time_of(now), clock_.time_of(wave.ready_at));
    run.count -= count;
    run.offset += count * Instruction::short_encoding;
    run.count > 0 ? prepare(wave) : advance(wave);
}

void ComputeUnit::issue_other(Wave& wave, Cycles now) {
    const Instruction& instruction = wave.instruction;
    const Type type = instruction.kind;
    wave.simd->free_at[slot_of(type)] = now + visit_period;
    wave.execute(detail::instructions_in(instruction), type == Type::skipped ? Cycles{instruction.count}
                                                       : type == Type::branch && instruction.taken
                                                           ? config_.taken_branch
                                                           : visit_period);
    if (type == Type::branch) {
        statistics_.branches.add(wave.group->who);
        statistics_.branching.add(wave.group->who, instruction.taken ? config_.taken_branch.value : 0);
    } else if (type == Type::lds) {
        issue_lds(wave, now);
    } else if (type == Type::scalar_load) {
        issue_scalar_load(wave, now);
    } else if (type == Type::gds) {
        ++wave.others_in_flight;
        to_gds.send(describe_access(wave), clock_.time_of(now));
    }
    advance(wave);
}

void ComputeUnit::advance(Wave& wave) {
    wave.instruction = wave.program->next();
    prepare(wave);
}

/// Skips the waits that are over, and makes the wave ready to issue its next instruction. If the wave still
/// lacks data or code, it stays blocked, and the response calls this again.
void ComputeUnit::prepare(Wave& wave) {
    for (; wave.instruction.kind == Type::wait; wave.instruction = wave.program->next()) {
        const Instruction& wait = wave.instruction;
        if (!wait_is_over(wave, wait.vector_done, wait.others_done ? 0 : wait.others_left)) {
            return;
        }
        wave.execute(1, Cycles{});
    }
    const Type type = wave.instruction.kind;
    const std::uint64_t issued = wave.accesses_ended + wave.accesses.size();
    const std::uint64_t limit = config_.accesses_per_wave;
    const bool can_issue = type == Type::end ? wait_is_over(wave, issued, 0)
                           : type == Type::vector_memory
                               ? wait_is_over(wave, std::max(issued + 1, limit) - limit, std::nullopt)
                               : !wave.instruction.has_access() ||
                                     (wave.others_in_flight < limit && wave.state != State::awaiting_data) ||
                                     wait_is_over(wave, 0, 0);
    if (!can_issue || !has_code(wave) || (type == Type::export_data && !may_export(wave))) {
        return;
    }
    Cycles& visit = wave.simd->next_visit;
    if (type == Type::vector_memory) {
        wave.state = State::awaiting_ta;
        waiting_for_ta_.insert(std::find_if(waiting_for_ta_.begin(), waiting_for_ta_.end(),
                                            [&](const Wave* other) { return wave.issues_before(*other); }),
                               &wave);
        alarm_.set(std::max(clock_.time_of(wave.simd->visit_from(wave.ready_at)), to_td.free_at()));
    } else {
        wave.state = State::ready;
        visit = std::min(visit, wave.simd->visit_from(issuable_from(wave)));
        wake_at(visit);
    }
}

/// A response may carry a future timestamp, so even a wait that is over can delay the wave's `ready_at`.
bool ComputeUnit::wait_is_over(Wave& wave, std::uint64_t accesses, std::optional<unsigned> others_left) {
    Simd& simd = *wave.simd;
    const Attributes& who = wave.group->who;
    const bool is_over =
        wave.accesses_ended >= accesses && (!others_left || wave.others_in_flight <= *others_left);
    const bool was_blocked = wave.state == State::awaiting_data;
    if (!is_over) {
        wave.state = State::awaiting_data;
        if (!was_blocked && ++simd.awaiting_data == simd.waves.size()) {
            simd.all_awaiting_since = wave.ready_at;
        }
        return false;
    }
    if (accesses > 0 && wave.accesses_ended - accesses < wave.access_ends.size()) {
        statistics_.waiting_for_data.add(
            who, wave.stall_until(wave.ended_at(accesses), Stall::vector_memory).value);
    }
    if (others_left) {
        statistics_.waiting_for_scalar.add(who,
                                           wave.stall_until(wave.others_end, Stall::scalar_memory).value);
        if (const unsigned lds_left = *others_left - wave.others_in_flight;
            lds_left < std::min<std::uint64_t>(wave.lds_issued, wave.lds_ends.size())) {
            statistics_.waiting_for_lds.add(
                who, wave.stall_until(wave.lds_end(wave.lds_issued - lds_left), Stall::lds).value);
        }
    }
    if (was_blocked && simd.awaiting_data-- == simd.waves.size()) {
        simd.statistics.memory_latency.add(who, clock_.time_of(simd.all_awaiting_since),
                                           clock_.time_of(wave.ready_at));
    }
    wave.state = State::ready;
    return true;
}

bool ComputeUnit::may_export(Wave& wave) {
    detail::StageIo* const stage = wave.group->stage;
    if (stage == nullptr || stage->may_export()) {
        return true;
    }
    wave.state = State::awaiting_export;
    stage->await_export(clock_.time_of(wave.ready_at), [this, &wave](Time time) {
        wave.stall_until(clock_.cycle_at(time), Stall::export_buffer);
        prepare(wave);
    });
    return false;
}

void ComputeUnit::resume(Wave& wave, Cycles now) {
    statistics_.waiting_for_code.add(wave.group->who, wave.stall_until(now, Stall::code).value);
    wave.code_line = line_of(wave.needs->code_address + wave.instruction.offset);
    prepare(wave);
}

} // namespace durango
