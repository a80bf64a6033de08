#include <durango/isa/wave.hpp>

#include <durango/core/input_error.hpp>
#include <durango/isa/direct_lds.hpp>

#include <utility>

namespace durango::detail::isa {

// Being defined here, it leaves the VGPRs uninitialised, so those that no wave uses take no host memory.
Wave::Wave() = default;

void Wave::start(Execution& execution, const WaveIdentity& identity) {
    std::fill_n(vgprs.begin(), execution.setup().vgprs, Register{});
    sgprs = {};
    scc = false;
    stage_io = dynamic_cast<StageIo*>(identity.io);
    execution_ = &execution;
    group_ = identity.group;
    number_ = identity.wave;
    turn.join(execution.wave_order(), identity.group, identity.wave);
    run_ = nullptr;
    vector_accesses_ = owed_wait_ = 0;
    further_accesses_.clear();
    free_deliveries_.clear();
    for (Delivery& delivery : deliveries_) {
        free_deliveries_.push_back(&delivery);
    }
    next_image_slot_ = 0;
    for (ImageSlot& slot : image_slots_) {
        slot.in_use_until = 0;
    }
}

Instruction Wave::next() {
    step();
    return issued_;
}

void Wave::run(UntimedSteps& steps) {
    do {
        step();
        steps.add(issued_);
        if (steps.is_pending && issued_.count != 0 && issued_.kind != Instruction::Kind::end) {
            const Decoded& instruction = run_->instructions.front();
            steps.is_pending = issued_.kind != Instruction::Kind::lds ||
                               !move_in_lds(*this, instruction, issued_.offset, steps);
            steps.discards_result = !instruction.destination.exists();
        }
    } while (!steps.is_pending && steps.count < steps.limit);
}

[[gnu::always_inline]] inline void Wave::step() {
    if (execution_->has_faulted()) {
        issued_ = {};
    } else if (!further_accesses_.empty()) {
        issued_.kind = further_accesses_.front().unit;
        issued_.count = 0;
    } else if (owed_wait_ != 0) {
        issued_.kind = Instruction::Kind::wait;
        issued_.count = 0;
        issued_.vector_done = std::exchange(owed_wait_, 0);
    } else {
        try {
            execute_run();
        } catch (const InputError& error) {
            stop(error.what());
            issued_ = {};
        }
    }
    if (issued_.kind == Instruction::Kind::vector_memory) {
        ++vector_accesses_;
    } else if (issued_.kind == Instruction::Kind::barrier) {
        turn.reach_barrier();
    } else if (issued_.kind == Instruction::Kind::end) {
        turn.end();
    }
}

[[gnu::always_inline]] inline void Wave::execute_run() {
    const Execution::Setup& setup = execution_->setup();
    const Run& run = next_run();
    address_ = run.address;
    if (!execution_->count_instructions(run.summary.count) || run.instructions.empty() ||
        run.sgprs > setup.sgprs || run.vgprs > setup.vgprs) {
        refuse(run);
    }
    issued_ = run.summary;
    issued_.offset = run.address - setup.image_address;
    pc = run.end;
    for (const Decoded& instruction : run.instructions) {
        if (instruction.execute != nullptr) {
            address_ = instruction.address;
            instruction.execute(*this, instruction);
        }
    }
}

inline Run& Wave::next_run() {
    if (run_ == nullptr) {
        address_ = pc;
        return *(run_ = &execution_->run_at(pc));
    }
    const bool has_jumped = pc != run_->end;
    if (Run* const following = run_->successors[0]; !has_jumped && following != nullptr) {
        return *(run_ = following);
    }
    if (Run* const target = run_->successors[1]; target != nullptr && target->address == pc) {
        return *(run_ = target);
    }
    Run& found = execution_->run_at(pc);
    if (!execution_->is_copy()) {
        run_->successors[has_jumped ? 1 : 0] = &found;
    }
    return *(run_ = &found);
}

void Wave::refuse(const Run& run) {
    const Execution::Setup& setup = execution_->setup();
    for (const Decoded& instruction : run.instructions) {
        const bool is_vector = instruction.vgprs > setup.vgprs;
        if (is_vector || instruction.sgprs > setup.sgprs) {
            address_ = instruction.address;
            throw InputError(instruction.opcode->name + (is_vector ? " uses v" : " uses s") +
                             std::to_string((is_vector ? instruction.vgprs : instruction.sgprs) - 1) +
                             ", but the wave has " + std::to_string(is_vector ? setup.vgprs : setup.sgprs) +
                             (is_vector ? " VGPRs" : " SGPRs"));
        }
    }
    throw InputError(
        run.instructions.empty()
            ? run.refusal
            : "no wave has ended in " + std::to_string(setup.instruction_limit) +
                  " instructions, so the shader may never end; if it does, raise driver.instruction_limit");
}

void Wave::stop(const char* cause) {
    execution_->report({address_, group_, number_, cause});
}

void Wave::describe(LaneAccess& access) {
    if (!further_accesses_.empty()) {
        access = further_accesses_.front().access;
        further_accesses_.pop_front();
        return;
    }
    const Decoded& instruction = run_->instructions.front();
    access.tag = nullptr;
    try {
        instruction.opcode->describe(*this, instruction, access);
    } catch (const InputError& error) {
        stop(error.what());
        access.clear();
        access.kind = LaneAccess::Kind::load;
        access.size = word_size;
        access.active = 0;
        access.tag = nullptr;
    }
}

void Wave::deliver(const LaneAccess& access) {
    if (auto* const delivery = static_cast<Delivery*>(const_cast<void*>(access.tag))) {
        delivery->write(*this, *delivery, access);
        free_deliveries_.push_back(delivery);
    }
}

Delivery& Wave::expect_result(LaneAccess& access, LaneMask lanes, Delivery::Write write) {
    if (free_deliveries_.empty()) {
        free_deliveries_.push_back(&deliveries_.emplace_back());
    }
    Delivery& delivery = *free_deliveries_.back();
    free_deliveries_.pop_back();
    delivery.write = write;
    delivery.instruction = &run_->instructions.front();
    delivery.lanes = lanes;
    delivery.first = delivery.instruction->destination.index;
    delivery.words = delivery.instruction->destination.words;
    access.tag = &delivery;
    return delivery;
}

LaneAccess& Wave::add_access(Instruction::Kind unit) {
    FurtherAccess& further = further_accesses_.emplace_back();
    further.unit = unit;
    return further.access;
}

ImageRequest& Wave::take_image_request() {
    ImageSlot& slot = image_slots_[next_image_slot_];
    if (slot.request == nullptr) {
        slot.request = std::make_unique<ImageRequest>();
    }
    slot.in_use_until = vector_accesses_;
    next_image_slot_ = (next_image_slot_ + 1) % image_slots_.size();
    owed_wait_ = image_slots_[next_image_slot_].in_use_until;
    return *slot.request;
}

} // namespace durango::detail::isa
