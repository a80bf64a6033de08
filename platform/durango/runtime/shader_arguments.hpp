/// What a caller gives a compiled shader: its arguments by name, and the shape of the dispatch.
#pragma once

#include <durango/core/attributes.hpp>
#include <durango/core/line.hpp>
#include <durango/isa/code_object.hpp>
#include <durango/links/wave_program.hpp>
#include <durango/surface/image_view.hpp>

#include <map>
#include <variant>

namespace durango::detail {

/// For a pointer, a buffer or an image. Without a resource it is a null pointer, or a null descriptor.
struct MemoryArgument {
    ResourceId resource = 0;
    AddressRange addresses{0, 0};
    const Surface* surface = nullptr;
    const Format* format =
        nullptr; // of a typed buffer, or an image's view; by default, as declared or as stored
    std::optional<unsigned> mip = {};   // the only level that the shader sees
    unsigned layers = 1;                // `surface` is one of them
    std::optional<unsigned> layer = {}; // the first that the shader sees
    bool is_stencil = false;            // the shader sees that, and not the depth
};

/// A value's numbers, with the last index fastest. The type holds every 64-bit integer exactly.
using NumberArgument = std::vector<long double>;
/// A value as it lies in memory.
using ByteArgument = std::vector<std::uint8_t>;

struct LocalArgument {
    Bytes size;
};

using ArgumentValue = std::variant<MemoryArgument, NumberArgument, ByteArgument, LocalArgument, Sampler>;

/// By the names of `name_of`. An element of an array of descriptors is `NAME[INDEX]`.
struct ArgumentValues : std::map<std::string, ArgumentValue> {};

struct LaunchShape {
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    std::optional<std::array<std::uint32_t, 3>> threads = {}; // by default, as the shader declares
    std::array<std::uint64_t, 3> first_thread{};              // OpenCL's global offset
    unsigned dimensions = 3;
};

/// Any kind of shader can be dispatched with either.
using DispatchSize = std::variant<Grid, LaunchShape>;

/// The name under which a caller gives it; empty if the driver supplies it.
std::string name_of(const isa::Argument& argument, const isa::EntryPoint& entry);
/// The name of one element, if it is an array of descriptors.
std::string element_name(const std::string& name, const isa::Argument& argument, unsigned index);
bool may_write(const isa::Argument& argument);
/// The end of a message about a wrong argument.
std::string list_arguments(const isa::EntryPoint& entry);
/// Null if the shader declares none of that name.
const isa::Argument* declared_argument(const isa::EntryPoint& entry, const std::string& name);
/// Throws `InputError` if the shader declares none of that name.
const isa::Argument& find_argument(const isa::EntryPoint& entry, const std::string& name);

/// The size of a group. Throws `InputError` if the shader does not allow the shape.
std::array<std::uint32_t, 3> threads_of(const LaunchShape& shape, const isa::EntryPoint& entry);
Grid grid_of(const LaunchShape& shape, const isa::EntryPoint& entry);
/// For a shader that is not compiled, and so numbers its groups and threads in one dimension.
Grid flat_grid_of(const DispatchSize& size);
LaunchShape shape_of(const DispatchSize& size);
/// What a group takes of a CU, if it has `lds` bytes in all.
Shader::Needs needs_of(const isa::EntryPoint& entry, Bytes lds);

} // namespace durango::detail
