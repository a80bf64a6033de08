#include <durango/spirv/ordered_append.hpp>

#include <durango/isa/gds_aperture.hpp>
#include <durango/spirv/descriptor_loads.hpp>

#include <utility>

namespace durango::detail::spirv {
namespace {

/// Emits both ways, and returns the result of the one that `condition` chooses.
Operand branch_for_word(Operand condition, const std::function<Operand()>& if_true,
                        const std::function<Operand()>& if_false) {
    IrWriter& ir = *condition.writer;
    const Operand result = ir.scratch_array(1);
    const std::array<Label, 3> labels{ir.new_label(), ir.new_label(), ir.new_label()};
    ir.branch(condition, labels[0], labels[1]);
    for (const unsigned way : {0U, 1U}) {
        ir.start_block(labels[way]);
        ir.store(way == 0 ? if_true() : if_false(), result);
        ir.jump(labels[2]);
    }
    ir.start_block(labels[2]);
    return ir.load(IrType::i32, result);
}

void set_at_start(Operand variable, std::uint32_t value) {
    IrWriter& ir = *variable.writer;
    const IrWriter::Prologue prologue(ir);
    ir.store(ir.word(value), variable);
}

Operand count_in_gds(Translation& t, Operand offset, Operand step) {
    IrWriter& ir = t.ir;
    const bool has_helpers = t.entry.stage == isa::Stage::pixel;
    const Operand lanes = ballot(has_helpers ? ir.call(IrType::i1, "amdgcn.live.mask", {}) : ir.flag(true));
    const Operand total = convert(intrinsic("ctpop", {lanes}), IrType::i32) * step;
    const Operand m0 =
        ir.emit(IrType::gds, "inttoptr " + (offset << 16).with_type() + " to ptr addrspace(2)");
    const auto add = [&](bool is_done) {
        return ir.call(IrType::i32, "amdgcn.ds.ordered.add",
                       {m0, total, ir.word(0), ir.word(0), ir.flag(false), ir.word(0), ir.flag(is_done),
                        ir.flag(is_done)});
    };
    // The wave's last count lets the next wave go on. Which that is shows later, and LLVM then folds the
    // branch.
    const Operand is_last = ir.scratch_array(1);
    set_at_start(is_last, 0);
    t.last_ordered_count = t.open_loops.empty() ? std::optional(is_last) : std::nullopt;
    const Operand old = branch_for_word(
        compare("ne", ir.load(IrType::i32, is_last), 0), [&] { return add(true); },
        [&] { return add(false); });
    return old + lanes_below(lanes) * step;
}

} // namespace

bool is_orderable_counter(Translation& t, const Pointer& pointer) {
    return (t.entry.stage == isa::Stage::compute || t.entry.stage == isa::Stage::pixel) &&
           pointer.storage->kind == Storage::Kind::buffer &&
           t.entry.arguments[pointer.storage->argument].kind == isa::Argument::Kind::counter;
}

Operand count_in_order(Translation& t, const Pointer& counter, Operand step,
                       const std::function<Operand()>& in_memory) {
    const Operands descriptor = split(descriptor_of(t, counter));
    return branch_for_word(
        compare("eq", descriptor[1] & 0xffff, isa::gds_aperture),
        [&] { return count_in_gds(t, descriptor[0], step); }, in_memory);
}

void finish_ordered_counts(Translation& t) {
    if (const std::optional<Operand> is_last = std::exchange(t.last_ordered_count, std::nullopt)) {
        set_at_start(*is_last, 1);
    }
}

} // namespace durango::detail::spirv
