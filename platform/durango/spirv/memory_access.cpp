#include <durango/spirv/memory_access.hpp>

#include <durango/spirv/descriptor_loads.hpp>
#include <durango/spirv/records.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace durango::detail::spirv {
namespace {

/// This bit of the cache policy is not encoded. It keeps LLVM from merging accesses that the source
/// separates.
constexpr unsigned never_merged = 8;
constexpr unsigned widest_access = 16;

IrType type_in_memory(IrType type) {
    return type == IrType::i1 ? IrType::i32 : type;
}

void note_access(const Pointer& pointer) {
    if (pointer.descriptor_arrays > 0 || pointer.type->is_unsized) {
        refuse("a copy of a whole buffer, or of an array of resources,");
    }
    pointer.storage->reached.insert(pointer.variable_offset
                                        ? pointer.range
                                        : std::pair(pointer.offset, pointer.offset + pointer.layout->size));
}

/// The indices of the parts that one instruction moves: consecutive words, or one smaller number.
using Run = std::vector<std::size_t>;

std::vector<Run> runs_of(const std::vector<IrType>& types, const std::vector<unsigned>& offsets) {
    std::multimap<unsigned, std::size_t> by_offset;
    for (std::size_t part = 0; part < types.size(); ++part) {
        by_offset.emplace(offsets[part], part);
    }
    std::vector<Run> runs;
    unsigned bytes = 0; // of the last run
    for (const auto& [offset, part] : by_offset) {
        const unsigned size = types[part].bytes();
        if (bytes < 4 || size < 4 || bytes + size > widest_access ||
            offset != offsets[runs.back()[0]] + bytes) {
            runs.emplace_back();
            bytes = 0;
        }
        runs.back().push_back(part);
        bytes += size;
    }
    return runs;
}

template <class Item>
std::vector<Item> picked(const std::vector<Item>& all, const Run& run) {
    std::vector<Item> items;
    for (const std::size_t part : run) {
        items.push_back(all[part]);
    }
    return items;
}

unsigned cache_policy_of(const Pointer& pointer, bool is_coherent) {
    return never_merged | (is_coherent || pointer.storage->is_coherent ? glc : 0);
}

Operands load_run(Translation& t, const Pointer& pointer, unsigned offset, const std::vector<IrType>& types,
                  bool is_coherent) {
    unsigned bytes = 0;
    for (const IrType type : types) {
        bytes += type.bytes();
    }
    const IrType moved = bytes < 4 ? types[0].as_integer() : IrType(IrType::i32, bytes / 4);
    const unsigned policy = cache_policy_of(pointer, is_coherent);
    if ((policy & glc) != 0) {
        pin_next_access(t.ir);
    }
    const Operands words =
        split(pointer.storage->kind == Storage::Kind::constant_buffer && bytes >= 4
                  ? t.ir.call(moved, "amdgcn.s.buffer.load" + moved.suffix(),
                              {descriptor_of(t, pointer), byte_offset(t, pointer, offset), t.ir.word(0)})
                  : call_buffer(t, pointer, offset, moved, "load" + moved.suffix(), {}, policy));
    Operands parts;
    std::size_t next = 0;
    for (const IrType type : types) {
        const unsigned count = std::max(type.bytes() / 4, 1U);
        parts.push_back(coerce(join(slice(words, next, count)), type));
        next += count;
    }
    return parts;
}

void store_run(Translation& t, const Pointer& pointer, unsigned offset, const Operands& parts,
               bool is_coherent) {
    if (pointer.storage->is_read_only) {
        throw InputError("the shader writes to a buffer that is read-only");
    }
    Operands words;
    for (const Operand& part : parts) {
        const unsigned bytes = part.type.bytes();
        const Operands own =
            split(coerce(part, bytes < 4 ? part.type.as_integer() : IrType(IrType::i32, bytes / 4)));
        words.insert(words.end(), own.begin(), own.end());
    }
    const Operand data = join(words);
    call_buffer(t, pointer, offset, {}, "store" + data.type.suffix(), {data},
                cache_policy_of(pointer, is_coherent));
}

bool is_in_buffer(const Pointer& pointer) {
    return pointer.storage->kind == Storage::Kind::buffer ||
           pointer.storage->kind == Storage::Kind::constant_buffer;
}

void check_consecutive(const Pointer& pointer, std::size_t count) {
    note_access(pointer);
    if (!is_in_buffer(pointer) || pointer.layout->size != 4 || pointer.type->parts != 1 || count > 4) {
        refuse_as_damaged("an access to a byte address buffer has the wrong type");
    }
}

} // namespace

void pin_next_access(IrWriter& ir) {
    ir.emit({}, R"(call void asm sideeffect "", "~{memory}"())");
}

Operand byte_offset(Translation& t, const Pointer& pointer, unsigned offset) {
    const Operand fixed = t.ir.word(pointer.offset + offset);
    return pointer.variable_offset ? *pointer.variable_offset + fixed : fixed;
}

Operand address_of(Translation& t, const Pointer& pointer, unsigned offset) {
    const Storage& storage = *pointer.storage;
    const Operand bytes = byte_offset(t, pointer, offset);
    if (storage.kind == Storage::Kind::push_constants) {
        return argument_address(t, bytes + t.ir.word(storage.block_offset));
    }
    // Only with an index of words does LLVM keep a small array in registers.
    const bool is_word = pointer.layout->alignment >= 4 && pointer.type->op != spv::OpTypeStruct &&
                         !pointer.type->is_array() && storage.kind == Storage::Kind::scratch;
    return t.ir.emit(
        storage.address.type,
        is_word ? fmt::format("getelementptr [{} x i32], {}, i32 0, {}", storage.words,
                              storage.address.with_type(), (bytes >> 2).with_type())
                : fmt::format("getelementptr i8, {}, {}", storage.address.with_type(), bytes.with_type()));
}

Operand call_buffer(Translation& t, const Pointer& pointer, unsigned offset, IrType result,
                    const std::string& operation, Operands data, unsigned cache_policy) {
    const bool is_indexed = pointer.storage->stride != 0;
    data.push_back(descriptor_of(t, pointer));
    if (is_indexed) {
        data.push_back(pointer.element.value_or(t.ir.word(0)));
    }
    Operand bytes = byte_offset(t, pointer, offset);
    // With a fixed offset and a descriptor that differs between lanes, LLVM would drop the bounds check.
    if (!is_indexed && pointer.descriptor_index && pointer.descriptor_index->form != Operand::constant) {
        bytes = bytes + opaque_zero(t.ir);
    }
    data.insert(data.end(), {bytes, t.ir.word(0), t.ir.word(cache_policy)});
    const bool is_invariant = pointer.storage->is_read_only && (cache_policy & glc) == 0;
    return t.ir.call(result, (is_indexed ? "amdgcn.struct.buffer." : "amdgcn.raw.buffer.") + operation, data,
                     is_invariant ? invariant : "");
}

Operands load(Translation& t, const Pointer& pointer, bool is_coherent) {
    note_access(pointer);
    const Storage& storage = *pointer.storage;
    if (storage.kind == Storage::Kind::descriptors) {
        return descriptors_of(t, pointer);
    }
    if (storage.kind == Storage::Kind::record) {
        return load_from_record(t, pointer);
    }
    const std::vector<IrType> types = pointer.type->part_types();
    const std::vector<unsigned> offsets = pointer.layout->offsets();
    Operands parts(types.size());
    if (is_in_buffer(pointer)) {
        for (const Run& run : runs_of(types, offsets)) {
            const Operands loaded = load_run(t, pointer, offsets[run[0]], picked(types, run), is_coherent);
            for (std::size_t index = 0; index < run.size(); ++index) {
                parts[run[index]] = loaded[index];
            }
        }
        return parts;
    }
    if (storage.kind == Storage::Kind::lds && (is_coherent || storage.is_coherent)) {
        pin_next_access(t.ir);
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part] = coerce(t.ir.load(type_in_memory(types[part]), address_of(t, pointer, offsets[part]),
                                       storage.kind == Storage::Kind::push_constants ? invariant : ""),
                             types[part]);
    }
    return parts;
}

void store(Translation& t, const Pointer& pointer, const Value& value, bool is_coherent) {
    note_access(pointer);
    const std::vector<IrType> types = pointer.type->part_types();
    const std::vector<unsigned> offsets = pointer.layout->offsets();
    if (value.parts.size() != types.size() || (pointer.storage->is_read_only && !is_in_buffer(pointer))) {
        refuse_as_damaged("a store does not match its destination");
    }
    t.ir.spend(types.size());
    Operands parts(types.size());
    std::transform(value.parts.begin(), value.parts.end(), types.begin(), parts.begin(), coerce);
    if (value.origin != nullptr) {
        use_sampler_of(t, value);
        pointer.storage->is_coherent = pointer.storage->is_coherent || value.origin->is_coherent;
    }
    if (is_in_buffer(pointer)) {
        for (const Run& run : runs_of(types, offsets)) {
            store_run(t, pointer, offsets[run[0]], picked(parts, run), is_coherent);
        }
    } else if (pointer.storage->kind == Storage::Kind::record) {
        store_in_record(t, pointer, parts);
    } else if (pointer.storage->kind != Storage::Kind::scratch || !pointer.type->has_array || parts.empty() ||
               !t.constant_arrays.store(pointer, address_of(t, pointer, 0), parts)) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            t.ir.store(coerce(parts[part], type_in_memory(types[part])),
                       address_of(t, pointer, offsets[part]));
        }
    }
}

Operands load_consecutive(Translation& t, const Pointer& pointer, unsigned count) {
    check_consecutive(pointer, count);
    return load_run(t, pointer, 0, std::vector<IrType>(count, pointer.type->scalar), false);
}

void store_consecutive(Translation& t, const Pointer& pointer, const Operands& parts) {
    check_consecutive(pointer, parts.size());
    store_run(t, pointer, 0, parts, false);
}

} // namespace durango::detail::spirv
