#include <durango/spirv/records.hpp>

#include <durango/spirv/memory_access.hpp>

namespace durango::detail::spirv {
namespace {

struct RecordWord {
    Operand vertex;
    Operand offset;
};

/// A pointer that has not chosen a vertex yet points to the words of all of them.
std::vector<RecordWord> record_words(Translation& t, const Pointer& pointer) {
    const bool has_all = pointer.storage->record->is_per_vertex && !pointer.element;
    const unsigned stride = has_all ? pointer.layout->stride : UINT32_MAX;
    std::vector<RecordWord> words;
    for (const unsigned offset : pointer.layout->offsets()) {
        words.push_back({pointer.element.value_or(t.ir.word(offset / stride)),
                         byte_offset(t, pointer, pointer.storage->block_offset + offset % stride)});
    }
    return words;
}

} // namespace

Pointer point_into(Translation& t, const Record& record, const Type& type, unsigned offset) {
    if (record.is_per_vertex && type.op != spv::OpTypeArray) {
        throw InputError("an input or output of this stage must be an array with an element for each vertex");
    }
    Storage& storage = t.storages.emplace_back();
    storage.kind = Storage::Kind::record;
    storage.record = &record;
    storage.block_offset = offset;
    return {&storage, &type, &t.layouts.find(type, LayoutRules::record)};
}

Operands load_from_record(Translation& t, const Pointer& pointer) {
    const std::vector<IrType> types = pointer.type->part_types();
    Operands parts;
    for (const auto& [vertex, offset] : record_words(t, pointer)) {
        parts.push_back(coerce(pointer.storage->record->load(vertex, offset), types[parts.size()]));
    }
    return parts;
}

void store_in_record(Translation& t, const Pointer& pointer, const Operands& parts) {
    if (!pointer.storage->record->store) {
        throw InputError("the shader writes to a patch or a vertex that is its input");
    }
    auto part = parts.begin();
    for (const auto& [vertex, offset] : record_words(t, pointer)) {
        pointer.storage->record->store(vertex, offset, coerce(*part++, IrType::i32));
    }
}

} // namespace durango::detail::spirv
