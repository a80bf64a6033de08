#include <durango/replay/trace_warp.hpp>

namespace durango::detail {
namespace {

/// Base addresses for local and constant memory, far above any traced global address.
constexpr std::uint64_t local_space = std::uint64_t{1} << 62;
constexpr std::uint64_t constant_space = std::uint64_t{1} << 63;

Instruction placed_at(const TraceRow& row, Instruction instruction) {
    instruction.offset = TracedKernel::offset_of(row.counter);
    return instruction;
}

} // namespace

void TraceWarp::start(TracedKernel& kernel, const Translation& translate, WarpTrace rows, unsigned slot) {
    *this = {};
    kernel_ = &kernel;
    translate_ = &translate;
    rows_ = std::move(rows);
    slot_ = slot;
}

Instruction TraceWarp::wait_for(const TraceRow& row) const {
    const bool is_barrier = row.instruction.kind == Instruction::Kind::barrier;
    Instruction wait{Instruction::Kind::wait};
    wait.vector_done = is_barrier ? last_other_access_ : 0; // copies stay in flight across a barrier
    wait.others_done = is_barrier;
    if (row.copy == TraceRow::Copy::awaits_groups && row.groups_left < group_ends_.size()) {
        wait.vector_done = group_ends_[group_ends_.size() - 1 - row.groups_left];
    }
    for (const auto* registers : {&row.read, &row.written}) {
        for (const std::uint16_t index : *registers) {
            wait.vector_done = std::max(wait.vector_done, loaded_by_[index]);
            wait.others_done = wait.others_done || loaded_by_other_[index];
        }
    }
    return wait;
}

Instruction TraceWarp::next() {
    if (next_ == rows_.size()) {
        const Instruction end{Instruction::Kind::end};
        return rows_.empty() ? end : placed_at(rows_.back(), end);
    }
    const TraceRow& row = rows_[next_];
    if (const Instruction wait = wait_for(row);
        !has_waited_ && (wait.vector_done > awaited_ || wait.others_done)) {
        has_waited_ = true;
        awaited_ = std::max(awaited_, wait.vector_done);
        loaded_by_other_ = wait.others_done ? 0 : loaded_by_other_;
        return placed_at(row, wait);
    }
    has_waited_ = false;
    ++next_;
    issue(row);
    return placed_at(row, row.instruction);
}

void TraceWarp::issue(const TraceRow& row) {
    kernel_->count_issue(row);
    const bool is_vector = row.instruction.kind == Instruction::Kind::vector_memory;
    if (is_vector) {
        (row.copy == TraceRow::Copy::none ? last_other_access_ : last_copy_) = ++issued_;
    }
    if (row.copy == TraceRow::Copy::closes_group) {
        group_ends_.push_back(last_copy_);
    }
    for (const std::uint16_t index : row.written) {
        loaded_by_[index] = is_vector ? issued_ : 0;
        loaded_by_other_[index] = !is_vector && row.instruction.has_access();
    }
}

void TraceWarp::describe(LaneAccess& access) {
    using Space = TraceRow::Space;
    const TraceRow& row = rows_[next_ - 1];
    access.kind = row.access;
    access.operation = AtomicOperation::add;
    access.size = row.size;
    access.active = row.space == Space::constant ? 1 : row.lanes;
    std::fill_n(access.data.begin(), warp_size * row.size, 0);
    auto traced = row.addresses.begin();
    for_each_lane(access.active, [&](unsigned lane) {
        std::uint64_t address = *traced++;
        if (row.space == Space::local) { // every thread has its own, interleaved with those of its warp
            address = local_space + (std::uint64_t{slot_} << 32) + address * warp_size + lane * row.size;
        }
        address += row.space == Space::constant ? constant_space : 0;
        access.address[lane] = row.space == Space::shared ? address : (*translate_)(address);
    });
    kernel_->count_access(row, access);
}

} // namespace durango::detail
