#include <durango/spirv/layout.hpp>

namespace durango::detail::spirv {
namespace {

unsigned checked_size(std::uint64_t bytes) {
    if (bytes >= std::uint64_t{1} << 31) {
        throw InputError("a type must be smaller than 2 GiB");
    }
    return static_cast<unsigned>(bytes);
}

unsigned extent(unsigned count, unsigned stride, unsigned last) {
    return count == 0 ? 0 : checked_size(std::uint64_t{count - 1} * stride + last);
}

unsigned required(const Annotations& annotations, spv::Decoration decoration) {
    const std::optional<std::uint32_t> value = annotations.find(decoration);
    if (!value) {
        refuse_as_damaged("a buffer's type lacks an offset or a stride");
    }
    return checked_size(*value);
}

void append_offsets(const Layout& layout, unsigned start, std::vector<unsigned>& offsets) {
    if (layout.type->op == spv::OpTypeSampledImage) {
        offsets.insert(offsets.end(), {start, start + layout.type->element->scalar.bytes()});
    } else if (layout.element != nullptr) {
        for (unsigned index = 0; index < layout.type->length; ++index) {
            append_offsets(*layout.element, start + index * layout.stride, offsets);
        }
    } else if (layout.type->scalar != IrType::none) {
        offsets.push_back(start);
    }
    for (const Layout::Member& member : layout.members) {
        if (member.layout->type->parts > 0) {
            append_offsets(*member.layout, start + member.offset, offsets);
        }
    }
}

} // namespace

unsigned round_up(std::uint64_t bytes, unsigned alignment) {
    return checked_size((bytes + alignment - 1) / alignment * alignment);
}

std::vector<unsigned> Layout::offsets(unsigned start) const {
    std::vector<unsigned> result;
    result.reserve(type->part_types().size());
    append_offsets(*this, start, result);
    return result;
}

const Layout& LayoutTable::find(const Type& type, LayoutRules rules, MatrixOrder order) {
    const Layout*& known = known_[{type.id, rules, order.is_row_major, order.stride}];
    if (known != nullptr) {
        return *known;
    }
    Layout layout;
    layout.type = &type;
    if (type.op == spv::OpTypeVector) {
        layout = vector_layout(type, type.scalar.bytes());
    } else if (type.op == spv::OpTypeMatrix) {
        lay_out_matrix(layout, rules, order);
    } else if (type.is_array()) {
        lay_out_array(layout, rules, order);
    } else if (type.op == spv::OpTypeStruct) {
        lay_out_structure(layout, rules);
    } else {
        layout.size = type.op == spv::OpTypeSampledImage
                          ? type.element->scalar.bytes() + sampler_descriptor.bytes()
                          : type.scalar.bytes();
        layout.alignment = std::max(IrType(type.scalar.base).bytes(), 1U);
    }
    known = &layouts_.emplace_back(std::move(layout));
    return *known;
}

const Layout& LayoutTable::vector_layout(const Type& type, unsigned stride) {
    const Layout& scalar = find(*type.element, LayoutRules::packed);
    return layouts_.emplace_back(
        Layout{&type, extent(type.length, stride, scalar.size), scalar.alignment, &scalar, stride, {}});
}

void LayoutTable::lay_out_matrix(Layout& layout, LayoutRules rules, MatrixOrder order) {
    const Type& column = *layout.type->element;
    const unsigned scalar = column.scalar.bytes();
    // In memory it is a list of vectors: its rows or its columns.
    const unsigned vector = (order.is_row_major ? layout.type->length : column.length) * scalar;
    const unsigned vectors = order.is_row_major ? column.length : layout.type->length;
    const unsigned stride = rules == LayoutRules::declared ? order.stride
                            : rules == LayoutRules::packed ? vector
                                                           : round_up(vector, row_bytes);
    layout.element = &vector_layout(column, order.is_row_major ? stride : scalar);
    layout.stride = order.is_row_major ? scalar : stride;
    layout.size = extent(vectors, stride, vector);
    layout.alignment = rules == LayoutRules::constant_buffer && vectors > 1 ? row_bytes : scalar;
}

void LayoutTable::lay_out_array(Layout& layout, LayoutRules rules, MatrixOrder order) {
    layout.element = &find(*layout.type->element, rules, order);
    const bool has_rows = rules == LayoutRules::constant_buffer || rules == LayoutRules::record;
    layout.alignment = has_rows ? row_bytes : layout.element->alignment;
    layout.stride = rules == LayoutRules::declared
                        ? required(module_.annotations(layout.type->id), spv::DecorationArrayStride)
                        : round_up(layout.element->size, layout.alignment);
    layout.size = extent(layout.type->length, layout.stride, layout.element->size);
}

void LayoutTable::lay_out_structure(Layout& layout, LayoutRules rules) {
    const bool has_rows = rules == LayoutRules::constant_buffer;
    const bool is_block = module_.annotations(layout.type->id).has(spv::DecorationBlock);
    layout.alignment = has_rows ? row_bytes : 1;
    for (std::uint32_t index = 0; index < layout.type->members.size(); ++index) {
        const Annotations& annotations = module_.annotations(layout.type->id, index);
        const Layout& member = find(*layout.type->members[index], rules,
                                    {annotations.has(spv::DecorationRowMajor) && rules != LayoutRules::record,
                                     annotations.find(spv::DecorationMatrixStride).value_or(0)});
        unsigned offset = round_up(layout.size, rules == LayoutRules::record ? row_bytes : member.alignment);
        if (rules == LayoutRules::declared ||
            (has_rows && is_block && placed_.count(annotations.name) != 0)) {
            offset = required(annotations, spv::DecorationOffset);
        } else if (has_rows && offset % row_bytes + member.size > row_bytes) {
            offset = round_up(offset, row_bytes);
        }
        layout.members.push_back({offset, &member});
        layout.size = std::max(layout.size, checked_size(std::uint64_t{offset} + member.size));
        layout.alignment = std::max(layout.alignment, member.alignment);
    }
    if (rules == LayoutRules::packed && !layout.type->is_unsized) {
        layout.size = round_up(layout.size, layout.alignment);
    }
}

} // namespace durango::detail::spirv
