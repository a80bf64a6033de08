#include <durango/spirv/texel_access.hpp>

namespace durango::detail::spirv {

namespace {

/// Which stored sample has a sample's colour. The mask has two bits for each sample, or four if there are
/// eight.
Operand stored_sample_of(const Texel& texel, const Operands& address) {
    IrWriter& ir = *texel.descriptor.writer;
    const Operands masks = slice(split(texel.descriptor), image_descriptor.count, image_descriptor.count);
    Operands arguments{ir.word(1)};
    arguments.insert(arguments.end(), address.begin(), address.end());
    arguments.insert(arguments.end(), {join(masks), ir.word(0), ir.word(0)});
    const Operand mask = reinterpret(
        ir.call(IrType::f32,
                std::string("amdgcn.image.load.2d") + (texel.image.has_layers ? "array" : "") + ".f32.i32",
                arguments, invariant),
        IrType::i32);
    const Operand sample = convert(texel.sample.value_or(ir.word(0)), IrType::i32, true);
    const Operand bits = select(compare("eq", samples_of(texel.descriptor), 8), ir.word(4), 2);
    const Operand stored = mask >> (sample * bits & 31) & ((1 << bits) - 1);
    return select(compare("eq", masks[1], 0), sample, stored);
}

} // namespace

Operand main_descriptor(Operand descriptor) {
    return descriptor.type == multisampled_descriptor
               ? join(slice(split(descriptor), 0, image_descriptor.count))
               : descriptor;
}

Operand samples_of(Operand descriptor) {
    // The field for the last mip holds their logarithm, in the two highest types of image.
    const Operand word = split(descriptor)[3];
    return select(compare("uge", word >> 28, 14), 1 << (word >> 16 & 15), 1);
}

Operands call_image_read(IrWriter& ir, const std::string& name, const std::string& overloads,
                         Operands arguments, bool reports_residency, unsigned cache_policy,
                         std::string_view attachment) {
    arguments.insert(arguments.end(), {ir.word(reports_residency ? 1 : 0), ir.word(cache_policy)});
    if (!reports_residency) {
        return split(
            ir.call(four_channels, "amdgcn.image." + name + ".v4f32" + overloads, arguments, attachment));
    }
    const auto [channels, status] = ir.call_with_status(
        four_channels, "amdgcn.image." + name + ".sl_v4f32i32s" + overloads, arguments, attachment);
    Operands result = split(channels);
    result.insert(result.begin(), status);
    return result;
}

unsigned axes_of(const Type& image) {
    return image.dimensions == spv::DimBuffer ? 1 : std::min(image.dimensions + 1, 3U);
}

unsigned texel_coordinates(const Type& image) {
    return axes_of(image) + (image.has_layers && image.dimensions != spv::DimCube ? 1 : 0);
}

std::string dimensions_suffix(const Type& image, bool is_sampled) {
    if (image.dimensions == spv::DimCube) {
        return is_sampled ? ".cube" : ".2darray";
    }
    return "." + std::to_string(axes_of(image)) + "d" + (image.has_layers ? "array" : "") +
           (image.is_multisampled ? "msaa" : "");
}

Operand Texel::access(const std::string& operation, IrType result, Operands data,
                      unsigned cache_policy) const {
    IrWriter& ir = *descriptor.writer;
    const IrType moved = data.empty() ? result : data[0].type;
    const bool has_channels = moved == four_channels;
    const std::string_view attachment = image.is_storage ? "" : invariant;
    if (image.dimensions == spv::DimBuffer) {
        data.insert(data.end(),
                    {descriptor, slice(coordinates, 0, 1)[0], ir.word(0), ir.word(0), ir.word(cache_policy)});
        return ir.call(result,
                       "amdgcn.struct.buffer." + operation + (has_channels ? ".format" : "") + moved.suffix(),
                       data, attachment);
    }
    if (has_channels) {
        data.push_back(ir.word(all_channels));
    }
    const Operands place = image_address();
    data.insert(data.end(), place.begin(), place.end());
    data.insert(data.end(), {ir.word(0), ir.word(cache_policy)});
    return ir.call(result, "amdgcn.image." + operation + image_suffix() + moved.suffix() + ".i32", data,
                   attachment);
}

Operands Texel::load(bool reports_residency, unsigned cache_policy) const {
    if (!reports_residency) {
        return split(access("load", four_channels, {}, cache_policy));
    }
    if (image.dimensions == spv::DimBuffer) {
        refuse("the residency of a typed buffer");
    }
    Operands arguments = image_address();
    arguments.insert(arguments.begin(), descriptor.writer->word(all_channels));
    return call_image_read(*descriptor.writer, "load" + image_suffix(), ".i32", arguments, true, cache_policy,
                           image.is_storage ? "" : invariant);
}

std::string Texel::image_suffix() const {
    return (level && !image.is_multisampled ? ".mip" : "") + dimensions_suffix(image, false);
}

Operands Texel::image_address() const {
    Operands address;
    for (const Operand& coordinate : slice(coordinates, 0, texel_coordinates(image))) {
        address.push_back(convert(coordinate, IrType::i32, true));
    }
    if (image.is_multisampled) {
        address.push_back(stored_sample_of(*this, address));
    } else if (level) {
        address.push_back(convert(*level, IrType::i32, true));
    }
    address.push_back(main_descriptor(descriptor));
    return address;
}

} // namespace durango::detail::spirv
