#include <durango/device/pipeline_inputs.hpp>

#include <durango/core/names.hpp>
#include <durango/isa/descriptors.hpp>
#include <durango/runtime/varyings.hpp>

namespace durango::detail {
namespace {

isa::BufferWords attribute_descriptor(const VertexAttribute& attribute, const isa::Varying& input) {
    if (attribute.format == nullptr) {
        throw InputError("it has no format");
    }
    const Format& format = *attribute.format;
    const unsigned alignment = std::min(format.bytes, word_size);
    if (has_integers(format) == (input.scalar == isa::ScalarType::f32)) {
        throw InputError(std::string("its format is ") + format.name + ", but the shader declares " +
                         (has_integers(format) ? "floats" : "integers"));
    }
    if ((attribute.buffer.addresses.first | attribute.stride) % alignment != 0) {
        throw InputError("expected an offset and a stride that are multiples of " +
                         std::to_string(alignment));
    }
    if (attribute.stride != 0 && attribute.stride < format.bytes) {
        throw InputError("expected a stride of 0, or of at least " + std::to_string(format.bytes));
    }
    // The last element needs only its own bytes, and not a whole stride.
    const std::uint64_t size = attribute.buffer.size().value;
    const std::uint64_t padding = attribute.stride != 0 ? attribute.stride - format.bytes : 0;
    return isa::encode_buffer(attribute.buffer.addresses.first, size + padding, attribute.stride, &format);
}

} // namespace

StageInputs bind_attributes(const isa::EntryPoint& shader, const std::vector<VertexAttribute>& attributes) {
    StageInputs inputs;
    std::vector<std::uint32_t>& table = inputs.tables[isa::UserData::vertex_buffers];
    for (const isa::Varying& input : shader.inputs) {
        const auto attribute =
            std::find_if(attributes.begin(), attributes.end(),
                         [&](const VertexAttribute& one) { return is_called(input, one.name); });
        if (attribute == attributes.end()) {
            throw InputError("the attribute " + in_quotes(label_of(input)) +
                             " is missing; the vertex shader declares " + list_varyings(shader.inputs));
        }
        const isa::BufferWords words = at_place("attribute " + in_quotes(attribute->name),
                                                [&] { return attribute_descriptor(*attribute, input); });
        table.insert(table.end(), words.begin(), words.end());
        inputs.instanced_inputs |= attribute->step_rate != 0 ? 1U << input.slot : 0;
        inputs.bindings.push_back({attribute->buffer.resource, attribute->buffer.addresses, false});
    }
    return inputs;
}

unsigned common_step_rate(const std::vector<VertexAttribute>& attributes) {
    unsigned rate = 0;
    for (const VertexAttribute& attribute : attributes) {
        if (rate != 0 && attribute.step_rate != 0 && attribute.step_rate != rate) {
            throw InputError("attributes with different step rates in one draw are not supported");
        }
        rate = std::max(rate, attribute.step_rate);
    }
    return std::max(rate, 1U);
}

} // namespace durango::detail
