#include <durango/sampling/metered_group.hpp>

#include <durango/shader/data_share.hpp>
#include <durango/texture/addressing.hpp>

#include <utility>

namespace durango::detail {

void MeteredGroup::begin(Metering& shared, const GroupLaunch& launch, const Attributes& who) {
    agent = who.agent;
    metering = &shared;
    shader = launch.shader;
    occupancy = occupancy_of(shared.cu, needs(), launch.grid);
    share_of_gpu = 1.0 / (std::max(occupancy.waves, 1U) * shared.meter.machine().compute_units);
    number = shared.probes.add_group();
    waves.resize(launch.grid.waves_per_group());
    longest_wave = 0;
    began_untimed = false;
    shared.meter.total[Work::launch_clocks] += static_cast<double>(shared.wave_interval.value * waves.size());
}

WaveProgram& MeteredGroup::start(const WaveIdentity& identity) {
    MeteredWave& wave = waves[identity.wave];
    if (began_untimed) {
        wave.prepare_for_cu();
    } else {
        wave.start(*this, identity);
    }
    return wave;
}

void MeteredWave::start(MeteredGroup& group, WaveIdentity identity) {
    group_ = &group;
    slot_ = identity.slot = group.metering->slots.take(identity.slot);
    program_ = &group.shader->start(identity);
    current_ = {Instruction::Kind::skipped, 0};
    handover_ = Handover::none;
    clocks_ = 0;
    accesses_ = awaited_accesses_ = untimed_accesses_ = 0;
    ignores_result_ = has_others_ = false;
}

void MeteredWave::finish() {
    if (program_ != nullptr) {
        count_current();
        count_ended(in_flight_.size());
        probe_lines();
        ++group_->metering->meter.total[Work::waves];
        group_->metering->meter.total[Work::lifetimes] += clocks_;
        group_->longest_wave = std::max(group_->longest_wave, clocks_);
        group_->metering->slots.give(slot_);
        group_->shader->finish(*std::exchange(program_, nullptr));
    }
}

void MeteredWave::prepare_for_cu() {
    handover_ = Handover::invalidate;
    untimed_accesses_ = accesses_;
}

/// An instruction is counted when the next is asked for, which on a CU is when it has issued.
Instruction MeteredWave::next() {
    if (handover_ == Handover::none) {
        count_current();
        return current_ = program_->next();
    }
    if (handover_ == Handover::invalidate) {
        handover_ = Handover::repeat;
        return {Instruction::Kind::vector_memory, 0, 1, false, current_.offset};
    }
    if (std::exchange(handover_, Handover::done) == Handover::done) {
        count_current();
        current_ = program_->next();
    }
    Instruction shifted = current_; // the CU knows of the invalidation, but not of the untimed accesses
    shifted.vector_done =
        current_.vector_done > untimed_accesses_ ? current_.vector_done - untimed_accesses_ + 1 : 0;
    return shifted;
}

void MeteredWave::describe(LaneAccess& access) {
    if (handover_ == Handover::repeat) {
        access.kind = LaneAccess::Kind::invalidate;
        access.active = 0;
        access.size = word_size;
        return;
    }
    program_->describe(access);
    LaneAccess& copy = group_->metering->copy;
    const bool is_changed_by_counting = access.surface() != nullptr && access.writes();
    count_access(is_changed_by_counting ? copy = access : access);
    if (handover_ == Handover::done && current_.kind == Instruction::Kind::lds) {
        // The CU's LDS lacks what the group wrote before it came there.
        access_share(copy = access, group_->lds);
        if (access.reads()) {
            program_->deliver(copy);
            ignores_result_ = true;
        }
    }
}

void MeteredWave::describe_untimed(LaneAccess& access) {
    program_->describe(access);
    count_access(access);
}

void MeteredWave::deliver(const LaneAccess& access) {
    const auto ended = std::find_if(in_flight_.rbegin(), in_flight_.rend(),
                                    [&access](const Access& one) { return one.access == &access; });
    count_ended(static_cast<std::size_t>(in_flight_.rend() - ended));
    if (!std::exchange(ignores_result_, false)) {
        program_->deliver(access);
    }
}

void MeteredWave::count_current() {
    using Kind = Instruction::Kind;
    Work& total = group_->metering->meter.total;
    const double before = clocks_;
    if (current_.kind == Kind::vector_alu || current_.kind == Kind::scalar_alu) {
        clocks_ +=
            static_cast<double>(current_.count * slowdown_of(group_->metering->cu, current_) * simds_per_cu);
        total[current_.kind == Kind::vector_alu ? Work::vector_clocks : Work::scalar_clocks] +=
            clocks_ - before;
    } else if (current_.kind == Kind::wait) {
        count_wait(current_.vector_done > awaited_accesses_, current_.others_done || current_.others_left);
    } else if (current_.kind == Kind::end) {
        count_wait(accesses_ > awaited_accesses_, true);
    } else {
        clocks_ += static_cast<double>(current_.kind == Kind::skipped ? current_.count
                                       : current_.taken ? group_->metering->cu.taken_branch.value
                                                        : simds_per_cu);
    }
    group_->clocks += clocks_ - before;
    total[Work::wave_clocks] += (clocks_ - before) * group_->share_of_gpu;
}

/// Accesses that are in flight together cost one latency.
void MeteredWave::count_wait(bool for_memory, bool for_others) {
    if (for_memory) {
        awaited_accesses_ = accesses_;
        clocks_ += Demand::hit_clocks;
        group_->metering->meter.total[Work::memory_waits] += group_->share_of_gpu;
    }
    if (for_others && std::exchange(has_others_, false)) {
        clocks_ += static_cast<double>(group_->metering->cu.lds_latency.value);
    }
}

void MeteredWave::count_access(LaneAccess& access) {
    constexpr std::uint64_t lds_stride =
        13; // finding bank conflicts is slow, so one access stands for so many
    constexpr std::size_t most_lines_kept = 1024;
    Metering& shared = *group_->metering;
    Work& total = shared.meter.total;
    const bool is_vector = current_.kind == Instruction::Kind::vector_memory;
    has_others_ = has_others_ || !is_vector;
    if (current_.kind == Instruction::Kind::lds && ++shared.lds_accesses % lds_stride == 0) {
        const ShareCost cost = share_cost(access, shared.cu.lds_banks);
        total[Work::lds_clocks] += static_cast<double>((cost.work + cost.conflicts).value * lds_stride);
    }
    if (!is_vector && current_.kind != Instruction::Kind::scalar_load) {
        return;
    }
    address_access(access, shared.pieces);
    if (!is_vector) {
        return;
    }
    ++accesses_;
    const std::size_t first = lines_.size();
    for (const Piece& piece : shared.pieces.all) {
        const std::uint64_t entry = piece.line() + (access.writes() ? WorkMeter::written : 0);
        if (lines_.size() == first || lines_.back() != entry) {
            lines_.push_back(entry);
        }
    }
    const auto lines = static_cast<double>(lines_.size() - first);
    const double clocks = std::max<double>(shared.pieces.clocks, lines);
    if (access.resource == 0) { // scratch memory, which an untimed wave has elsewhere, or the driver's rings
        total[Work::private_lines] += lines;
        lines_.resize(first);
    }
    count_ended(in_flight_.size() == shared.cu.accesses_per_wave ? 1 : 0);
    in_flight_.push_back({&access, access.resource != 0 ? lines : 0, clocks});
    total[Work::atomics] += access.kind == LaneAccess::Kind::atomic ? count_lanes(access.active) : 0;
    clocks_ += clocks;
    group_->clocks += clocks;
    if (lines_.size() > most_lines_kept) {
        probe_lines();
    }
}

/// Many accesses wait in the queues before memory, so counting them at issue would run far ahead of the time.
/// They end in order, and only a load says when.
void MeteredWave::count_ended(std::size_t accesses) {
    Work& total = group_->metering->meter.total;
    const auto end = in_flight_.begin() + static_cast<std::ptrdiff_t>(accesses);
    for (auto ended = in_flight_.begin(); ended != end; ++ended) {
        total[Work::lines] += ended->lines;
        total[Work::texture_clocks] += ended->clocks;
    }
    in_flight_.erase(in_flight_.begin(), end);
}

void MeteredWave::probe_lines() {
    group_->metering->probes.add_lines(group_->number, lines_);
    lines_.clear();
}

} // namespace durango::detail
