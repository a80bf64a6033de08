#include <durango/spirv/types.hpp>

#include <algorithm>

namespace durango::detail::spirv {
namespace {

constexpr unsigned deepest_type = 32;
constexpr std::uint64_t most_parts_in_value = 65536;
constexpr std::uint64_t most_parts_counted = std::uint64_t{1} << 32;

IrType number_type(const Instruction& definition) {
    const bool is_float = definition.op == spv::OpTypeFloat;
    for (const IrType type :
         {IrType::i8, IrType::i16, IrType::i32, IrType::i64, IrType::f16, IrType::f32, IrType::f64}) {
        if (type.is_float() == is_float && type.bits() == definition.at(0)) {
            return type;
        }
    }
    refuse("a number of " + std::to_string(definition.at(0)) + " bits");
}

void append_part_types(const Type& type, std::vector<IrType>& parts) {
    if (type.op == spv::OpTypeSampledImage) {
        parts.insert(parts.end(), {type.element->scalar, sampler_descriptor});
    } else if (type.scalar != IrType::none) {
        parts.insert(parts.end(), type.parts, type.scalar);
    } else if (type.parts > 0) {
        for (unsigned index = 0; index < type.length; ++index) {
            append_part_types(*type.element, parts);
        }
        for (const Type* member : type.members) {
            append_part_types(*member, parts);
        }
    }
}

void read_image(const Instruction& definition, Type& type) {
    type.dimensions = definition.at(1);
    type.has_layers = definition.at(3) != 0;
    type.is_multisampled = definition.at(4) != 0;
    type.is_storage = definition.at(5) == 2;
    type.format = definition.at(6);
    type.scalar = type.dimensions == spv::DimBuffer ? buffer_descriptor
                  : type.is_multisampled            ? multisampled_descriptor
                                                    : image_descriptor;
    if (type.dimensions > spv::DimBuffer || type.dimensions == spv::DimRect) {
        refuse("an image of the kind " + enumerant_name("Dim", type.dimensions));
    }
    if (type.element->scalar != IrType::f32 && type.element->scalar != IrType::i32) {
        refuse("an image whose channels are not read as 32 bits");
    }
}

} // namespace

std::pair<const Type*, std::size_t> Type::child(std::uint32_t index) const {
    if (index >= std::max<std::size_t>(length, members.size())) {
        refuse_as_damaged("an index lies outside its composite");
    }
    if (members.empty()) {
        return {element, index * element->parts};
    }
    std::size_t first = 0;
    for (std::uint32_t before = 0; before < index; ++before) {
        first += members[before]->parts;
    }
    return {members[index], first};
}

const Type& Type::inner() const {
    if (element == nullptr) {
        refuse_as_damaged("an operand has the wrong type");
    }
    return *element;
}

std::vector<IrType> Type::part_types() const {
    if (parts > most_parts_in_value) {
        throw InputError("a value may have at most 65,536 numbers");
    }
    std::vector<IrType> result;
    append_part_types(*this, result);
    return result;
}

const Type& TypeTable::find(Id id, unsigned depth) {
    const auto found = types_.find(id);
    if (depth + (found == types_.end() ? 0 : found->second.depth) > deepest_type) {
        throw InputError("types may be nested at most 32 deep");
    }
    if (found != types_.end()) {
        return found->second;
    }
    const Instruction& definition = module_.definition(id);
    Type type;
    type.id = id;
    type.op = definition.op;
    type.parts = 1;
    type.has_array = type.is_array();
    switch (definition.op) {
    case spv::OpTypeVoid:
        type.parts = 0;
        break;
    case spv::OpTypeBool:
        type.scalar = IrType::i1;
        break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
        type.scalar = number_type(definition);
        type.is_signed = definition.op == spv::OpTypeInt && definition.at(1) != 0;
        break;
    case spv::OpTypeSampler:
        type.scalar = sampler_descriptor;
        break;
    default:
        read_composite(definition, type, depth);
    }
    return types_.emplace(id, std::move(type)).first->second;
}

void TypeTable::read_composite(const Instruction& definition, Type& type, unsigned depth) {
    const auto nested = [&](Id id) {
        const Type& inner = find(id, depth + 1);
        if (inner.op == spv::OpTypePointer || inner.op == spv::OpTypeVoid) {
            refuse("a pointer in memory");
        }
        type.depth = std::max(type.depth, inner.depth + 1);
        type.is_unsized = type.is_unsized || inner.is_unsized;
        type.has_array = type.has_array || inner.has_array;
        return &inner;
    };
    switch (definition.op) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
        type.element = nested(definition.at(0));
        type.length = definition.at(1);
        type.scalar = type.element->scalar;
        type.is_signed = type.element->is_signed;
        type.parts = type.length * type.element->parts;
        if (type.length == 0 || type.length > 4 || type.scalar == IrType::none || type.scalar.count > 1 ||
            type.depth != (definition.op == spv::OpTypeVector ? 1 : 2)) {
            refuse_as_damaged("a vector or a matrix has a wrong length or element");
        }
        break;
    case spv::OpTypeArray:
        type.element = nested(definition.at(0));
        type.length = module_.literal(definition.at(1)).value_or(0);
        type.parts = std::min(type.length * type.element->parts, most_parts_counted);
        if (type.length == 0 || type.element->parts == 0) {
            refuse("an array that is empty, or whose length is not a constant,");
        }
        break;
    case spv::OpTypeRuntimeArray:
        type.element = nested(definition.at(0));
        type.parts = 0;
        type.is_unsized = true;
        break;
    case spv::OpTypeStruct:
        type.parts = 0;
        for (const Id member : definition.operands) {
            type.members.push_back(nested(member));
            type.parts = std::min(type.parts + type.members.back()->parts, most_parts_counted);
        }
        break;
    case spv::OpTypePointer:
        type.element = nested(definition.at(1));
        type.parts = 0;
        break;
    case spv::OpTypeImage:
        type.element = nested(definition.at(0));
        read_image(definition, type);
        break;
    case spv::OpTypeSampledImage:
        type.element = nested(definition.at(0));
        type.parts = 2;
        if (type.element->op != spv::OpTypeImage) {
            refuse_as_damaged("a sampled image has no image");
        }
        break;
    default:
        definition.refuse();
    }
}

} // namespace durango::detail::spirv
