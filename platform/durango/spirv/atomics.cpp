/// Atomic operations and barriers.
#include <durango/spirv/descriptor_loads.hpp>
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/ordered_append.hpp>
#include <durango/spirv/texel_access.hpp>

#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

/// As LLVM names it for the LDS, and in the intrinsics for buffers and images.
struct AtomicNames {
    const char* in_lds;
    const char* in_memory;
};

const std::map<spv::Op, AtomicNames>& atomic_names() {
    static const std::map<spv::Op, AtomicNames> names{
        {spv::OpAtomicExchange, {"xchg", "swap"}}, {spv::OpAtomicCompareExchange, {"", "cmpswap"}},
        {spv::OpAtomicIIncrement, {"add", "add"}}, {spv::OpAtomicIDecrement, {"sub", "sub"}},
        {spv::OpAtomicIAdd, {"add", "add"}},       {spv::OpAtomicISub, {"sub", "sub"}},
        {spv::OpAtomicSMin, {"min", "smin"}},      {spv::OpAtomicUMin, {"umin", "umin"}},
        {spv::OpAtomicSMax, {"max", "smax"}},      {spv::OpAtomicUMax, {"umax", "umax"}},
        {spv::OpAtomicAnd, {"and", "and"}},        {spv::OpAtomicOr, {"or", "or"}},
        {spv::OpAtomicXor, {"xor", "xor"}},
    };
    return names;
}

const std::uint32_t orderings = spv::MemorySemanticsAcquireMask | spv::MemorySemanticsReleaseMask |
                                spv::MemorySemanticsAcquireReleaseMask |
                                spv::MemorySemanticsSequentiallyConsistentMask;

/// Waits for the wave's earlier accesses to the kinds of memory in `semantics`. It invalidates no cache: what
/// other groups must see is declared coherent, and passes the L1.
void order_memory(IrWriter& ir, std::uint32_t semantics) {
    constexpr std::uint32_t only_vector_memory = 0xf70; // the operand of `s_waitcnt vmcnt(0)`
    ir.emit({}, R"(fence syncscope("workgroup") acq_rel)");
    if ((semantics & (spv::MemorySemanticsUniformMemoryMask | spv::MemorySemanticsImageMemoryMask)) != 0) {
        ir.call({}, "amdgcn.s.waitcnt", {ir.word(only_vector_memory)});
    }
}

std::uint32_t semantics_of(Translation& t, Id id) {
    return t.module.literal(id).value_or(UINT32_MAX);
}

Texel texel_of(Translation& t, const Pointer& pointer) {
    return {*pointer.type, load(t, pointer)[0], pointer.texel, pointer.texel.back()};
}

Operand compare_and_swap(Operand address, const Operands& data) {
    IrWriter& ir = *address.writer;
    const IrType type = data[0].type;
    const Operand pair =
        ir.emit(type, fmt::format(R"(cmpxchg {}, {}, {} syncscope("agent") monotonic monotonic)",
                                  address.with_type(), data[1].with_type(), data[0].with_type()));
    return ir.emit(type, fmt::format("extractvalue {{{}, i1}} {}, 0", type.name(), pair.text()));
}

/// LLVM 15 has this only for an address, so the code checks the descriptor's bounds by itself.
Operand compare_and_swap_64_bits(Translation& t, const Pointer& pointer, const Operands& data) {
    IrWriter& ir = t.ir;
    const Operands descriptor = split(descriptor_of(t, pointer));
    const auto wide = [](Operand word) { return convert(word, IrType::i64); };
    const unsigned stride = pointer.storage->stride;
    const Operand offset =
        wide(pointer.element.value_or(ir.word(0))) * stride + wide(byte_offset(t, pointer, 0));
    const Operand base = wide(descriptor[1] & 0xffff) << 32 | wide(descriptor[0]);
    const Operand result = ir.scratch_array(2);
    ir.store(ir.constant(IrType::i64, 0), result);
    only_if(compare("ule", offset + 8, wide(descriptor[2]) * std::max(stride, 1U)), [&] {
        const Operand address =
            ir.emit(IrType::global, "inttoptr " + (base + offset).with_type() + " to ptr addrspace(1)");
        ir.store(compare_and_swap(address, data), result);
    });
    return ir.load(IrType::i64, result);
}

/// `data` has the new value, and then the one to compare with.
Operand modify(Translation& t, const Pointer& pointer, const AtomicNames& names, const Operands& data) {
    const IrType type = data[0].type;
    const std::string operation = std::string("atomic.") + names.in_memory;
    if (!pointer.texel.empty()) {
        return texel_of(t, pointer).access(operation, type, data);
    }
    if (pointer.storage->kind == Storage::Kind::buffer && !pointer.storage->is_read_only) {
        return data.size() > 1 && type == IrType::i64
                   ? compare_and_swap_64_bits(t, pointer, data)
                   : call_buffer(t, pointer, 0, type, operation + type.suffix(), data);
    }
    if (pointer.storage->kind != Storage::Kind::lds) {
        throw InputError("an atomic operation needs a writable buffer, an image or a shared variable");
    }
    if (data.size() > 1) {
        return compare_and_swap(address_of(t, pointer, 0), data);
    }
    return t.ir.emit(type,
                     fmt::format(R"(atomicrmw {} {}, {} syncscope("workgroup") monotonic)", names.in_lds,
                                 address_of(t, pointer, 0).with_type(), data[0].with_type()));
}

void translate_atomic_access(Translation& t, const Instruction& instruction) {
    const Pointer& pointer = t.pointer(instruction.at(0));
    const spv::Op op = instruction.op;
    const auto bits = [&](std::size_t at) {
        const Operand value = t.scalar(instruction.at(at));
        return reinterpret(value, value.type.as_integer());
    };
    if (op == spv::OpAtomicLoad) {
        t.define(instruction,
                 pointer.texel.empty()
                     ? load(t, pointer, true)
                     : Operands{modify(t, pointer, atomic_names().at(spv::OpAtomicOr), {t.ir.word(0)})});
    } else if (op == spv::OpAtomicStore && pointer.texel.empty()) {
        store(t, pointer, t.value(instruction.at(3)), true);
    } else if (op == spv::OpAtomicStore) {
        modify(t, pointer, atomic_names().at(spv::OpAtomicExchange), {bits(3)});
    } else {
        const bool counts = op == spv::OpAtomicIIncrement || op == spv::OpAtomicIDecrement;
        const Operands data = op == spv::OpAtomicCompareExchange ? Operands{bits(4), bits(5)}
                              : counts ? Operands{t.ir.number(t.types[instruction.type].scalar, 1)}
                                       : Operands{bits(3)};
        const AtomicNames& names = atomic_names().at(op);
        const auto in_memory = [&] { return modify(t, pointer, names, data); };
        const std::string_view name = names.in_memory;
        const bool is_ordered = (name == "add" || name == "sub") && data[0].type == IrType::i32 &&
                                data[0].form == Operand::constant && is_orderable_counter(t, pointer);
        const auto step = static_cast<std::uint32_t>(name == "add" ? data[0].value : -data[0].value);
        t.define(instruction,
                 {is_ordered ? count_in_order(t, pointer, t.ir.word(step), in_memory) : in_memory()});
    }
}

} // namespace

bool translate_atomic(Translation& t, const Instruction& instruction) {
    if (instruction.op == spv::OpImageTexelPointer) {
        Pointer pointer = t.pointer(instruction.at(0));
        if (pointer.type->op != spv::OpTypeImage) {
            refuse_as_damaged("a texel pointer has no image");
        }
        pointer.texel = slice(t.parts(instruction.at(1)), 0, texel_coordinates(*pointer.type));
        pointer.texel.push_back(t.scalar(instruction.at(2)));
        t.define(instruction, pointer);
    } else if (instruction.op == spv::OpMemoryBarrier) {
        order_memory(t.ir, semantics_of(t, instruction.at(1)));
    } else if (instruction.op == spv::OpControlBarrier) {
        const bool is_for_wave = t.module.literal(instruction.at(0)) == std::uint32_t{spv::ScopeSubgroup};
        order_memory(t.ir, semantics_of(t, instruction.at(2)));
        t.ir.call({}, is_for_wave ? "amdgcn.wave.barrier" : "amdgcn.s.barrier", {});
        order_memory(t.ir, 0);
    } else if (instruction.op == spv::OpAtomicLoad || instruction.op == spv::OpAtomicStore ||
               atomic_names().count(instruction.op) != 0) {
        const std::uint32_t semantics = semantics_of(t, instruction.at(2));
        const auto order = [&] { (semantics & orderings) != 0 ? order_memory(t.ir, semantics) : void(); };
        order();
        translate_atomic_access(t, instruction);
        order();
    } else {
        return false;
    }
    return true;
}

} // namespace durango::detail::spirv
