#include <durango/spirv/ring_abi.hpp>

#include <durango/spirv/memory_access.hpp>

#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

using isa::RingTable;

constexpr unsigned position_target = 12;
constexpr unsigned parameter_target = 32;
constexpr unsigned first_system_location = 1000;
constexpr unsigned locations_per_system_value = 16;

struct LinkedSystemValue {
    const char* semantic;
    bool is_per_patch;
};

/// Null for one that does not pass from stage to stage.
const LinkedSystemValue* find_linked(std::uint32_t built_in) {
    static const std::map<std::uint32_t, LinkedSystemValue> linked{
        {spv::BuiltInPosition, {"SV_Position", false}},
        {spv::BuiltInPointSize, {"PSIZE", false}},
        {spv::BuiltInClipDistance, {"SV_ClipDistance", false}},
        {spv::BuiltInCullDistance, {"SV_CullDistance", false}},
        {spv::BuiltInTessLevelOuter, {"SV_TessFactor", true}},
        {spv::BuiltInTessLevelInner, {"SV_InsideTessFactor", true}}};
    const auto found = linked.find(built_in);
    return found == linked.end() ? nullptr : &found->second;
}

} // namespace

RingAbi::RingAbi(Translation& translation, isa::Stage stage)
    : StageAbi(translation), rings_(t_.graphics.rings), table_(t_.ir.parameter(IrType::constant)),
      ring_offset_(t_.ir.parameter(IrType::i32)) {
    t_.entry.stage = stage;
    t_.entry.user_data = {isa::UserData::scratch_descriptor, isa::UserData::argument_block,
                          isa::UserData::rings};
}

/// A record's size must be known before the first access, so system values are declared at once too.
void RingAbi::declare_varyings(const EntryDeclaration& declaration) {
    if (t_.entry.stage == isa::Stage::vertex) {
        return StageAbi::declare_varyings(declaration);
    }
    for (const Id id : declaration.variables) {
        if (is_input_or_output(t_.module.definition(id))) {
            t_.value(id);
        }
    }
}

std::optional<Pointer> RingAbi::place_in_record(const Instruction& variable) {
    const Annotations& annotations = t_.module.annotations(variable.result);
    const Type& type = t_.types[variable.type].inner();
    bool is_per_patch = annotations.has(spv::DecorationPatch) ||
                        t_.module.annotations(type.without_arrays().id, 0).has(spv::DecorationPatch);
    if (const std::optional<std::uint32_t> built_in = built_in_of(annotations)) {
        const LinkedSystemValue* const linked = find_linked(*built_in);
        if (linked == nullptr) {
            return {};
        }
        is_per_patch = linked->is_per_patch;
    }
    const bool is_input = variable.at(0) == spv::StorageClassInput;
    Record* const record = record_for(is_input, is_per_patch);
    if (record == nullptr) {
        return {};
    }
    const Pointer whole = point_into(t_, *record, type, record->size);
    const Pointer own = is_per_patch ? whole : part_of(whole, *whole.layout->element, 0);
    record->size += round_up(own.layout->size, row_bytes);
    std::vector<RecordPort>& list = is_input ? record_inputs_ : record_outputs_;
    for (const Port& port : ports_of(is_input, own, annotations)) {
        const std::vector<RecordPort> values = values_of(port, is_per_patch);
        list.insert(list.end(), values.begin(), values.end());
    }
    if (list.size() > isa::RingInterface::most_outputs) {
        throw InputError("a stage may pass at most 128 values to the next");
    }
    if (is_input && !is_per_patch && (t_.module.is_hlsl || t_.entry.stage == isa::Stage::geometry)) {
        rings_.input_vertices = type.length;
    }
    return whole;
}

std::vector<RingAbi::RecordPort> RingAbi::values_of(const Port& port, bool is_per_patch) const {
    const auto value_at = [&](const Pointer& pointer, const isa::Varying& varying) {
        return RecordPort{pointer, {varying, is_per_patch, pointer.storage->block_offset + pointer.offset}};
    };
    if (!port.built_in) {
        return {value_at(port.pointer, port.varying)};
    }
    const LinkedSystemValue* const linked = find_linked(*port.built_in);
    const Layout& layout = *port.pointer.layout;
    const bool is_array = layout.type->is_array();
    const Layout& element = is_array ? *layout.element : layout;
    if (linked == nullptr || element.type->parts > 4 || element.type->scalar != IrType::f32) {
        refuse("the system value " + enumerant_name("BuiltIn", *port.built_in) + " between these stages");
    }
    std::vector<RecordPort> values;
    for (unsigned index = 0; index < (is_array ? layout.type->length : 1); ++index) {
        isa::Varying varying;
        varying.name = varying.semantic = linked->semantic + (is_array ? fmt::format("[{}]", index) : "");
        varying.location = first_system_location + *port.built_in * locations_per_system_value + index;
        varying.components = static_cast<unsigned>(element.type->parts);
        values.push_back(value_at(part_of(port.pointer, element, index * layout.stride), varying));
    }
    return values;
}

void RingAbi::list_inputs() {
    for (const RecordPort& port : record_inputs_) {
        if (port.pointer.is_reached()) {
            rings_.inputs.push_back(port.value);
        }
    }
}

void RingAbi::write_if_read(const isa::RingValue& value, const std::function<void(Operand)>& write) {
    if (rings_.outputs.size() == isa::RingInterface::most_outputs) {
        throw InputError("a stage may pass at most 128 values to the next");
    }
    const Operand offset = table_entry(offsetof(RingTable, offsets) + 4 * rings_.outputs.size());
    rings_.outputs.push_back(value);
    only_if(compare("ne", offset, t_.ir.word(RingTable::unread)), [&] { write(offset); });
}

void RingAbi::write_outputs() {
    list_inputs();
    const isa::Stage next = rings_.next_stage = t_.options.next_stage;
    if (next == isa::Stage::pixel) {
        return StageAbi::write_outputs();
    }
    const Operand lane = lane_number(t_.ir);
    for (const Port& port : written_outputs()) {
        for (const RecordPort& output : values_of(port, false)) {
            const Operands words = words_of(output.pointer);
            write_if_read(output.value, [&](Operand offset) {
                for (unsigned word = 0; word < words.size(); ++word) {
                    if (next == isa::Stage::hull) {
                        const Operand vertex = lane * table_entry(offsetof(RingTable, vertex_stride));
                        t_.ir.store(words[word], lds_address(vertex + offset + 4 * word));
                    } else {
                        store_in_ring(offsetof(RingTable, output_ring), lane * 4 + word * interleaved_word,
                                      ring_offset_ + offset * (interleaved_word >> 2), {words[word]});
                    }
                }
            });
        }
    }
}

void RingAbi::export_outputs(Outputs& outputs) {
    std::vector<Export> positions{{position_target, outputs.take(spv::BuiltInPosition)}};
    positions[0].channels.resize(4, t_.ir.number(IrType::f32, 0));
    if (const Operands size = outputs.take(spv::BuiltInPointSize); !size.empty()) {
        positions.push_back({position_target + 1, size});
    }
    Operands distances = outputs.take(spv::BuiltInClipDistance);
    const Operands culling = outputs.take(spv::BuiltInCullDistance);
    t_.graphics.clip_distances = static_cast<unsigned>(distances.size());
    t_.graphics.cull_distances = static_cast<unsigned>(culling.size());
    distances.insert(distances.end(), culling.begin(), culling.end());
    if (distances.size() > 8) {
        throw InputError("a vertex may have at most 8 clip and cull distances");
    }
    for (unsigned first = 0; first < distances.size(); first += 4) {
        positions.push_back({position_target + 2 + first / 4,
                             slice(distances, first, std::min<std::size_t>(distances.size() - first, 4))});
    }
    positions.back().is_last = true;
    for (const Export& position : positions) {
        emit(position);
    }
    for (const auto& [slot, channels] : outputs.by_slot) {
        emit({parameter_target + slot, channels});
    }
}

Operand RingAbi::table_entry(std::size_t offset, IrType type) {
    const IrWriter::Prologue prologue(t_.ir);
    const Operand address = t_.ir.emit(
        IrType::constant, fmt::format("getelementptr inbounds i8, {}, i64 {}", table_.with_type(), offset));
    return t_.ir.load(type, address, invariant);
}

Operand RingAbi::load_from_ring(std::size_t descriptor, Operand offset, Operand wave_offset) {
    return t_.ir.call(IrType::i32, "amdgcn.raw.buffer.load.i32",
                      {table_entry(descriptor, buffer_descriptor), offset, wave_offset, t_.ir.word(glc)},
                      invariant);
}

void RingAbi::store_in_ring(std::size_t descriptor, Operand offset, Operand wave_offset,
                            const Operands& words) {
    const Operand data = join(words);
    t_.ir.call({}, "amdgcn.raw.buffer.store" + data.type.suffix(),
               {data, table_entry(descriptor, buffer_descriptor), offset, wave_offset, t_.ir.word(glc)});
}

Operand RingAbi::lds_address(Operand offset) {
    return t_.ir.emit(IrType::lds, "inttoptr " + offset.with_type() + " to " + IrType(IrType::lds).name());
}

std::string RingAbi::ring_parameters() const {
    return fmt::format("ptr addrspace(4) inreg {}, i32 inreg {}", table_.text(), ring_offset_.text());
}

std::string RingAbi::ring_signature(const Operands& sgprs, const Operands& vgprs) const {
    std::string text = fmt::format("<4 x i32> inreg %scratch, ptr addrspace(4) inreg {}, {}",
                                   t_.argument_block.text(), ring_parameters());
    for (const Operand& sgpr : sgprs) {
        text += ", i32 inreg " + sgpr.text();
    }
    for (const Operand& vgpr : vgprs) {
        text += ", " + vgpr.with_type();
    }
    return "amdgpu_vs " + function_text(text);
}

} // namespace durango::detail::spirv
