#include <durango/shader/kernel_wave.hpp>

namespace durango::detail {
namespace {

Instruction branch(bool taken) {
    Instruction instruction{Instruction::Kind::branch};
    instruction.taken = taken;
    return instruction;
}

std::uint64_t size_of(const Kernel::Code& code) {
    std::uint64_t size = 0;
    for (const Kernel::Operation& operation : code) {
        size += operation.code_size;
    }
    return size;
}

LaneMask lanes_that_continue(LaneMask lanes, const Kernel::Loop& loop, const LaneValues& limits,
                             std::int64_t iteration) {
    if (loop.count.variables().empty()) {
        return limits[0] > iteration ? lanes : 0;
    }
    LaneMask continuing = 0;
    for_each_lane(lanes,
                  [&](unsigned lane) { continuing |= limits[lane] > iteration ? LaneMask{1} << lane : 0; });
    return continuing;
}

} // namespace

void KernelWave::start(Shared& shared, const WaveIdentity& identity) {
    shared_ = &shared;
    const Kernel& kernel = shared.kernel;
    registers_.resize(kernel.registers);
    for (LaneValues& value : registers_) {
        value.set_linear(0);
    }
    const unsigned first = identity.wave * wave_size;
    registers_[Kernel::thread].set_linear(identity.group * identity.grid.threads + first, 1);
    registers_[Kernel::lane].set_linear(0, 1);
    registers_[Kernel::group].set_linear(identity.group);
    registers_[Kernel::local].set_linear(first, 1);
    registers_[Kernel::threads].set_linear(identity.grid.threads);
    registers_[Kernel::groups].set_linear(identity.grid.groups);
    registers_[Kernel::slot].set_linear(identity.slot);
    registers_[Kernel::one].set_linear(fixed_one);
    for (std::size_t index = 0; index < shared.preloaded.size(); ++index) {
        registers_[kernel.preloads[index].target].set_linear(shared.preloaded[index]);
    }
    pending_.assign(kernel.registers, {});
    io_ = identity.io;
    lanes_ = all_lanes_ = io_ != nullptr ? io_->lanes() : first_lanes(identity.grid.threads - first);
    covered_ = io_ != nullptr ? io_->covered() : lanes_;
    unloaded_inputs_ = io_ != nullptr ? (1U << Kernel::builtins) - (1U << Kernel::first_input) : 0;
    waves_ = identity.grid.groups * identity.grid.waves_per_group();
    frames_.assign(1,
                   {kernel.code.data(), kernel.code.data() + kernel.code.size(), nullptr, lanes_, 0, 0, 0});
    offset_ = last_load_ = 0;
    issued_ = awaited_ = needed_ = {};
}

Instruction KernelWave::next() {
    for (;;) {
        Frame& frame = frames_.back();
        // Most operations are plain instructions that wait for nothing. Copying them through a `Step` is
        // slow.
        if (const auto* plain =
                frame.next != frame.end ? std::get_if<Instruction>(&frame.next->what) : nullptr;
            plain != nullptr && plain->kind != Instruction::Kind::barrier &&
            needed_.vector <= awaited_.vector && needed_.other <= awaited_.other) {
            ++frame.next;
            return emit(*plain);
        }
        Step step;
        if (frame.next != frame.end) {
            step = std::visit([this](const auto& what) { return run(what); }, frame.next->what);
        } else if (frame.owner == nullptr) {
            step = emit({Instruction::Kind::end});
        } else if (const auto* loop = std::get_if<Kernel::Loop>(&frame.owner->what)) {
            step = end_of(*loop);
        } else {
            step = end_of(std::get<Kernel::If>(frame.owner->what));
        }
        if (step) {
            return *step;
        }
    }
}

Instruction KernelWave::emit(Instruction instruction) {
    instruction.offset = offset_;
    offset_ += instruction.code_size();
    return instruction;
}

void KernelWave::need(Register index) {
    if (index < Kernel::builtins && (unloaded_inputs_ >> index & 1) != 0) {
        load_input(index);
    }
    needed_.vector = std::max(needed_.vector, pending_[index].vector);
    needed_.other = std::max(needed_.other, pending_[index].other);
}

void KernelWave::need(const Expression& expression) {
    for (const Register index : expression.variables()) {
        need(index);
    }
}

/// Returns a wait instruction if a needed value is still in flight. The calling operation runs again after
/// it.
KernelWave::Step KernelWave::wait_for_needs() {
    const bool needs_others = needed_.other > awaited_.other;
    if (needed_.vector <= awaited_.vector && !needs_others) {
        return std::nullopt;
    }
    awaited_ = {needed_.vector, needs_others ? issued_.other : awaited_.other};
    Instruction wait{Instruction::Kind::wait};
    wait.vector_done = needed_.vector;
    wait.others_done = needs_others;
    return wait;
}

KernelWave::Step KernelWave::run(const Instruction& instruction) {
    if (instruction.kind == Instruction::Kind::barrier) {
        needed_ = issued_;
    }
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    ++frames_.back().next;
    return emit(instruction);
}

KernelWave::Step KernelWave::run(const Kernel::Access& access) {
    const bool is_vector = access.unit == Instruction::Kind::vector_memory;
    const auto for_each_result = [&](auto visit) {
        for (Register word = 0; access.result && word < divide_up(access.size, word_size); ++word) {
            visit(*access.result + word);
        }
        if (access.mapped) {
            visit(*access.mapped);
        }
    };
    need(access.offset);
    need(access.compare);
    if (access.image) {
        need(access.image->u);
        need(access.image->v);
        if (access.image->lod) {
            need(*access.image->lod);
        }
    }
    for (const Expression& word : access.words) {
        need(word);
    }
    // Only vector loads complete in order, so any other access waits for earlier writes to its result
    // registers.
    for_each_result([&](Register index) {
        if (!is_vector || pending_[index].other > awaited_.other) {
            need(index);
        }
    });
    if (access.kind == LaneAccess::Kind::barrier) {
        needed_ = issued_;
    }
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    ++frames_.back().next;
    const Pending serial = is_vector ? Pending{++issued_.vector, 0} : Pending{0, ++issued_.other};
    for_each_result([&](Register index) { pending_[index] = serial; });
    if (access.kind == LaneAccess::Kind::barrier) {
        needed_ = issued_;
    } else if (is_vector && access.kind != LaneAccess::Kind::store) {
        last_load_ = issued_.vector;
    }
    access_ = &access;
    return emit({access.unit});
}

KernelWave::Step KernelWave::run(const Kernel::Let& let) {
    need(let.value);
    need(let.target);
    const Step wait = wait_for_needs();
    if (!wait) {
        ++frames_.back().next;
        registers_[let.target].assign(evaluate(let.value), lanes_ | ~all_lanes_);
    }
    return wait;
}

KernelWave::Step KernelWave::run(Kernel::Await await) {
    needed_ = {std::max(needed_.vector, await == Kernel::Await::loads ? last_load_ : issued_.vector),
               issued_.other};
    ++frames_.back().next;
    return wait_for_needs();
}

void KernelWave::enter() {
    frames_.push_back({nullptr, nullptr, frames_.back().next++, lanes_, 0, 0, offset_});
}

void KernelWave::leave() {
    lanes_ = frames_.back().outer_lanes;
    offset_ = frames_.back().offset + frames_.back().owner->code_size;
    frames_.pop_back();
}

KernelWave::Step KernelWave::run(const Kernel::Loop& loop) {
    need(loop.count);
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    registers_[loop.limit].assign(evaluate(loop.count));
    enter();
    return end_of(loop);
}

/// Also begins the first iteration.
KernelWave::Step KernelWave::end_of(const Kernel::Loop& loop) {
    Frame& frame = frames_.back();
    const std::uint64_t iteration = frame.iteration++;
    Step step;
    if (!loop.unrolled) {
        lanes_ =
            lanes_that_continue(lanes_, loop, registers_[loop.limit], static_cast<std::int64_t>(iteration));
        step = iteration > 0 ? Step(emit(branch(lanes_ != 0))) : std::nullopt;
        offset_ = frame.offset;
    }
    if (loop.unrolled ? iteration == *loop.unrolled : lanes_ == 0) {
        leave();
    } else {
        registers_[loop.variable].set_linear(iteration);
        frame.next = loop.body.data();
        frame.end = frame.next + loop.body.size();
    }
    return step;
}

KernelWave::Step KernelWave::run(const Kernel::If& choice) {
    need(choice.condition);
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    const LaneMask taking = evaluate(choice.condition).nonzero() & lanes_;
    enter();
    frames_.back().other_lanes = lanes_ & ~taking;
    return enter_branch(choice, choice.then, taking);
}

KernelWave::Step KernelWave::end_of(const Kernel::If& choice) {
    if (frames_.back().iteration == 1 && !choice.otherwise.empty()) {
        return enter_branch(choice, choice.otherwise, frames_.back().other_lanes);
    }
    leave();
    return std::nullopt;
}

KernelWave::Step KernelWave::enter_branch(const Kernel::If& choice, const Kernel::Code& side,
                                          LaneMask lanes) {
    using Style = Kernel::If::Style;
    Frame& frame = frames_.back();
    ++frame.iteration;
    lanes_ = lanes;
    frame.next = side.data();
    frame.end = side.data() + side.size();
    if (choice.style == Style::predicated) {
        return std::nullopt;
    }
    if (lanes != 0) {
        return emit(choice.style == Style::jump ? branch(false) : Instruction{Instruction::Kind::scalar_alu});
    }
    frame.next = frame.end;
    if (choice.style == Style::skip) {
        return emit({Instruction::Kind::skipped, 1 + size_of(side) / Instruction::short_encoding});
    }
    const Instruction jump = emit(branch(true));
    offset_ += size_of(side);
    return jump;
}

} // namespace durango::detail
