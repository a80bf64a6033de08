/// Turns the value of one argument into the bytes that a shader reads. Each function throws `InputError` if
/// the value does not suit what the shader declares.
#pragma once

#include <durango/isa/descriptors.hpp>
#include <durango/runtime/shader_arguments.hpp>

namespace durango::detail {

/// The shader and the format must both have integers, or both real numbers.
void check_channels(const isa::Argument& argument, const Format& format);

/// Writes numbers or bytes into the `size` bytes at `place`.
void encode_value(const isa::Argument& argument, const ArgumentValue& value, std::uint8_t* place);

isa::BufferWords buffer_descriptor(const isa::Argument& argument, const MemoryArgument& memory);
/// What an OpenCL image points to: a descriptor, and three words that AMD's device libraries read.
struct OpenClImage {
    isa::ImageWords descriptor;
    std::uint32_t channel_type; // hsa_ext_image_channel_type_t
    std::uint32_t channel_order;
    std::uint32_t width;
};
OpenClImage opencl_image(const isa::Argument& argument, const MemoryArgument& memory);

/// The value as one of its kinds, which `expected` names for the message.
template <class Kind>
const Kind& value_as(const ArgumentValue& value, const char* expected) {
    if (const Kind* found = std::get_if<Kind>(&value)) {
        return *found;
    }
    throw InputError(std::string("expected ") + expected);
}

} // namespace durango::detail
