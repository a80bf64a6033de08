/// Variables, access chains, loads and stores.
#include <durango/spirv/descriptor_loads.hpp>
#include <durango/spirv/hlsl_repairs.hpp>
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/records.hpp>
#include <durango/spirv/variables.hpp>

namespace durango::detail::spirv {
namespace {

/// An index outside a variable is undefined. Limiting it keeps the access from reaching other memory.
Operand limited_index(Operand index, unsigned length) {
    return intrinsic("umin", {index, index.writer->word(length - 1)});
}

void step_into_descriptors(Pointer& pointer, Operand index) {
    IrWriter& ir = *index.writer;
    const unsigned length = pointer.type->length;
    const Operand outer = pointer.descriptor_index.value_or(ir.word(0));
    const bool is_fixed =
        outer.form == Operand::constant && index.form == Operand::constant && index.value < length;
    pointer.descriptor_index = is_fixed ? ir.constant(IrType::i32, outer.value * length + index.value)
                                        : outer * length + limited_index(index, length);
    pointer.type = pointer.type->element;
    --pointer.descriptor_arrays;
}

void step_into_element(Pointer& pointer, Operand index) {
    const Layout& layout = *pointer.layout;
    const Storage& storage = *pointer.storage;
    const bool is_unsized = layout.type->op == spv::OpTypeRuntimeArray;
    const bool is_vertex = storage.record != nullptr && storage.record->is_per_vertex && !pointer.element;
    if ((is_unsized && storage.stride != 0) || is_vertex) {
        pointer.element = index;
    } else if (index.form == Operand::constant && index.value < layout.type->length) {
        pointer.offset += static_cast<unsigned>(index.value) * layout.stride;
    } else {
        if (storage.kind == Storage::Kind::scratch || storage.kind == Storage::Kind::push_constants) {
            index = limited_index(index, layout.type->length);
        }
        if (!pointer.variable_offset) {
            pointer.range = {pointer.offset, pointer.offset + layout.size};
        }
        const Operand step = index * layout.stride;
        pointer.variable_offset = pointer.variable_offset ? *pointer.variable_offset + step : step;
    }
    pointer.layout = layout.element;
}

Pointer follow_chain(Translation& t, const Instruction& chain) {
    Pointer pointer = t.pointer(chain.at(0));
    for (std::size_t at = 1; at < chain.operands.size(); ++at) {
        const Operand index = convert(t.scalar(chain.at(at)), IrType::i32, true);
        if (pointer.descriptor_arrays > 0) {
            step_into_descriptors(pointer, index);
            continue;
        }
        if (const std::optional<Operand> buffer = t.value(chain.at(at)).chosen_buffer) {
            if (pointer.storage->rewritten_length == 0) {
                refuse("a variable with the name of an array of structured buffers");
            }
            pointer.descriptor_index = limited_index(*buffer, pointer.storage->rewritten_length);
        }
        const std::vector<Layout::Member>& members = pointer.layout->members;
        if (pointer.layout->element != nullptr) {
            step_into_element(pointer, index);
        } else if (index.form == Operand::constant && index.value < members.size()) {
            pointer.offset += members[index.value].offset;
            pointer.layout = members[index.value].layout;
        } else {
            refuse_as_damaged("an access chain has a wrong index");
        }
        pointer.type = pointer.layout->type;
    }
    return pointer;
}

Operand array_length(Translation& t, const Pointer& buffer) {
    const std::vector<Layout::Member>& members = buffer.layout->members;
    if (buffer.storage->kind != Storage::Kind::buffer || members.empty() ||
        members.back().layout->stride == 0) {
        refuse_as_damaged("OpArrayLength has no array");
    }
    const Operand records = split(descriptor_of(t, buffer))[2];
    if (buffer.storage->stride != 0 || buffer.storage->counts_bytes) {
        return records;
    }
    return binary("udiv", intrinsic("usub.sat", {records, t.ir.word(members.back().offset)}),
                  members.back().layout->stride);
}

bool asks_for_coherence(std::uint32_t memory_operands) {
    return (memory_operands & (spv::MemoryAccessVolatileMask | spv::MemoryAccessNonPrivatePointerMask)) != 0;
}

bool translate_repaired_access(Translation& t, const Instruction& instruction) {
    if (instruction.op == op_wide_load) {
        const auto count = static_cast<unsigned>(instruction.operands.size() - 1);
        const Operands words = load_consecutive(t, t.pointer(instruction.at(0)), count);
        for (unsigned index = 0; index < count; ++index) {
            t.define(t.module.definition(instruction.at(index + 1)), {words[index]});
        }
    } else if (instruction.op == op_wide_store) {
        Operands words;
        for (std::size_t at = 1; at < instruction.operands.size(); ++at) {
            const Operands& parts = t.parts(instruction.at(at));
            words.insert(words.end(), parts.begin(), parts.end());
        }
        store_consecutive(t, t.pointer(instruction.at(0)), words);
    } else if (instruction.op == op_store_stride) {
        Value value = t.value(instruction.at(1));
        if (const unsigned stride = t.pointer(instruction.at(2)).storage->stride; stride != 0) {
            value.parts = {t.ir.number(value.type->scalar, stride)};
        }
        store(t, t.pointer(instruction.at(0)), value);
    } else {
        return false;
    }
    return true;
}

} // namespace

bool translate_memory(Translation& t, const Instruction& instruction) {
    switch (instruction.op) {
    case spv::OpVariable:
        t.define(instruction, make_variable(t, instruction));
        break;
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain:
        t.define(instruction, follow_chain(t, instruction));
        break;
    case spv::OpLoad: {
        const Pointer& pointer = t.pointer(instruction.at(0));
        const bool is_image =
            pointer.type->op == spv::OpTypeImage || pointer.type->op == spv::OpTypeSampledImage;
        t.define(instruction, load(t, pointer, asks_for_coherence(instruction.at_or(1, 0))),
                 is_image ? pointer.storage : nullptr);
        break;
    }
    case spv::OpStore:
        store(t, t.pointer(instruction.at(0)), t.value(instruction.at(1)),
              asks_for_coherence(instruction.at_or(2, 0)));
        break;
    case spv::OpCopyMemory: {
        const Pointer& source = t.pointer(instruction.at(1));
        const bool is_coherent = asks_for_coherence(instruction.at_or(2, 0));
        store(t, t.pointer(instruction.at(0)), {source.type, load(t, source, is_coherent)}, is_coherent);
        break;
    }
    case spv::OpArrayLength:
        t.define(instruction, {array_length(t, t.pointer(instruction.at(0)))});
        break;
    default:
        return translate_repaired_access(t, instruction);
    }
    return true;
}

} // namespace durango::detail::spirv
