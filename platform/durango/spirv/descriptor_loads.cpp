#include <durango/spirv/descriptor_loads.hpp>

#include <durango/core/names.hpp>

#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

using isa::Argument;

Operand load_descriptor(Translation& t, const Pointer& pointer, std::size_t argument, IrType type) {
    const unsigned offset = t.entry.arguments[argument].offset;
    const Operand index = pointer.descriptor_index.value_or(t.ir.word(0));
    if (index.form != Operand::constant) {
        return t.ir.load(type, argument_address(t, index * type.bytes() + offset), invariant);
    }
    // LLVM would merge loads in two branches by a phi, and then take the descriptor to differ between lanes.
    const IrWriter::Prologue prologue(t.ir);
    return t.ir.load(type, argument_address(t, index * type.bytes() + offset), invariant);
}

} // namespace

unsigned reserve_in_block(Translation& t, std::uint64_t size) {
    const unsigned offset = t.entry.argument_block_size;
    if (offset + size > largest_block_of_arguments) {
        throw InputError("a shader's descriptors and push constants may have at most 16 KiB");
    }
    t.entry.argument_block_size = round_up(offset + size, 16);
    return offset;
}

std::size_t add_argument(Translation& t, Argument argument) {
    argument.offset = reserve_in_block(t, argument.size);
    t.entry.arguments.push_back(std::move(argument));
    return t.entry.arguments.size() - 1;
}

Operand argument_address(Translation& t, Operand offset) {
    return t.ir.emit(IrType::constant,
                     fmt::format("getelementptr inbounds i8, {}, {}", t.argument_block.with_type(),
                                 convert(offset, IrType::i64).with_type()));
}

Operand descriptor_of(Translation& t, const Pointer& pointer) {
    Argument& argument = t.entry.arguments[pointer.storage->argument];
    if (pointer.storage->rewritten_length != 0 && !pointer.descriptor_index) {
        refuse("this use of the array of structured buffers " + in_quotes(argument.name));
    }
    argument.is_used = true;
    if (argument.parent) {
        t.entry.arguments[*argument.parent].is_used = true;
    }
    const bool is_multisampled = argument.dimensions == Argument::Dimensions::two_multisampled;
    return load_descriptor(t, pointer, pointer.storage->argument,
                           argument.kind != Argument::Kind::image ? buffer_descriptor
                           : is_multisampled                      ? multisampled_descriptor
                                                                  : image_descriptor);
}

Operands descriptors_of(Translation& t, const Pointer& pointer) {
    Operands descriptors{descriptor_of(t, pointer)};
    if (pointer.type->op == spv::OpTypeSampledImage) {
        const std::optional<std::size_t> sampler = pointer.storage->sampler;
        descriptors.push_back(sampler ? load_descriptor(t, pointer, *sampler, sampler_descriptor)
                                      : t.ir.undefined(sampler_descriptor));
    }
    return descriptors;
}

void use_sampler_of(Translation& t, const Value& sampled_image) {
    if (sampled_image.origin != nullptr && sampled_image.origin->sampler) {
        t.entry.arguments[*sampled_image.origin->sampler].is_used = true;
    }
}

} // namespace durango::detail::spirv
