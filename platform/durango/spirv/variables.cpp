#include <durango/spirv/variables.hpp>

#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/resources.hpp>
#include <durango/spirv/stage_abi.hpp>

namespace durango::detail::spirv {
namespace {

constexpr unsigned largest_private_variable = 128 << 10;
constexpr unsigned largest_lds = 64 << 10;
/// A variable of up to this many numbers starts as zeros. LLVM may delete code that branches on a value that
/// was never set, which real shaders do in lanes whose result does not matter.
constexpr unsigned largest_cleared_variable = 16;

Pointer make_memory(Translation& t, const Type& type, Storage::Kind kind) {
    if (type.op == spv::OpTypePointer || type.is_unsized) {
        refuse("a buffer or a pointer that is chosen while the shader runs");
    }
    const Layout& layout = t.layouts.find(type, LayoutRules::packed);
    Storage& storage = t.storages.emplace_back();
    storage.kind = kind;
    storage.words = round_up(layout.size, 4) / 4;
    if (kind == Storage::Kind::lds) {
        t.entry.lds += 4 * storage.words;
        if (t.entry.lds > largest_lds) {
            throw InputError("a group's shared variables may have at most 64 KiB");
        }
        storage.address = t.ir.lds_array(storage.words);
    } else {
        if (layout.size > largest_private_variable) {
            throw InputError("a thread's variable may have at most 128 KiB");
        }
        storage.address = t.ir.scratch_array(storage.words);
    }
    return {&storage, &type, &layout};
}

Pointer make_private(Translation& t, const Instruction& variable, const Type& type) {
    Pointer pointer = make_temporary(t, type);
    if (variable.operands.size() > 1) {
        if (t.module.definition(variable.at(1)).op == spv::OpVariable) {
            refuse("a pointer in memory");
        }
        store(t, pointer, t.value(variable.at(1)));
    } else if (type.parts <= largest_cleared_variable && !type.has_array) {
        const IrWriter::Prologue prologue(t.ir);
        Value zeros{&type};
        for (const IrType part : type.part_types()) {
            zeros.parts.push_back(part.count == 1 ? t.ir.constant(part, 0) : t.ir.undefined(part));
        }
        store(t, pointer, zeros);
    }
    pointer.storage->reached.clear();
    return pointer;
}

} // namespace

Pointer make_temporary(Translation& t, const Type& type) {
    return make_memory(t, type, Storage::Kind::scratch);
}

Pointer make_variable(Translation& t, const Instruction& variable) {
    const Type& type = t.types[variable.type].inner();
    if (is_resource(variable)) {
        return make_resource(t, variable);
    }
    switch (variable.at(0)) {
    case spv::StorageClassFunction:
    case spv::StorageClassPrivate:
        return make_private(t, variable, type);
    case spv::StorageClassInput:
    case spv::StorageClassOutput: {
        if (std::optional<Pointer> placed = t.abi->place_in_record(variable)) {
            return *placed;
        }
        Pointer pointer = make_private(t, variable, type);
        t.abi->connect(variable.at(0) == spv::StorageClassInput, pointer,
                       t.module.annotations(variable.result));
        return pointer;
    }
    case spv::StorageClassWorkgroup: {
        if (t.entry.stage != isa::Stage::compute || variable.operands.size() > 1 ||
            t.module.annotations(type.id).has(spv::DecorationBlock)) {
            refuse("a shared variable that is a block, has an initialiser, or is outside a compute shader");
        }
        Pointer pointer = make_memory(t, type, Storage::Kind::lds);
        pointer.storage->is_coherent = t.module.annotations(variable.result).has(spv::DecorationVolatile);
        return pointer;
    }
    default:
        refuse("the storage class " + enumerant_name("StorageClass", variable.at(0)));
    }
}

} // namespace durango::detail::spirv
