/// GFX7 is the instruction set of the GPU (GCN 1.1, Sea Islands). This folder decodes and emulates it,
/// without any timing. A code object is compiled code, with all that a driver must know to run it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace durango::detail::isa {

struct GraphicsInfo;

enum class Stage { compute, vertex, pixel, hull, domain, geometry };

enum class ScalarType { i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64, boolean };

/// Something that a shader takes from its caller. The driver writes it into the shader's argument block.
struct Argument {
    enum class Kind {
        value,           ///< numbers, at `offsets`
        pointer,         ///< the address of a buffer
        local_pointer,   ///< the 32-bit offset of a part of the LDS, whose size the caller chooses
        buffer,          ///< a buffer descriptor, with `stride` 0 if it is addressed in bytes
        typed_buffer,    ///< a buffer descriptor with a format
        constant_buffer, ///< a buffer descriptor, for a buffer or for the values that name it as `parent`
        counter,         ///< a buffer descriptor, for the count word of the append or consume buffer `parent`
        image,           ///< an image descriptor
        sampler,         ///< a sampler descriptor
        image_pointer,   ///< OpenCL's image: the address of a descriptor
        sampler_pointer, ///< OpenCL's sampler: the address of a descriptor
        // The driver supplies the rest by itself.
        global_offset, ///< 64 bits, for the axis `axis`
        group_count,   ///< three 32-bit numbers
        printf_buffer, ///< an address
        zero,
    };
    enum class Access { read, write, read_write };
    enum class Dimensions { one, two, three, cube, two_multisampled, buffer };

    std::string name;      ///< as in the source; `a.b[1].c` for a member of a structure
    std::string type_name; ///< as in the source, for messages
    Kind kind = Kind::value;
    unsigned offset = 0; ///< in the argument block; for a value with a `parent`, in that buffer
    unsigned size = 0;   ///< the bytes at `offset`
    std::optional<std::size_t> parent = {}; ///< the index of another argument
    Access access = Access::read;
    /// Otherwise the source declares it but the entry point does not use it. The caller may then leave it
    /// out.
    bool is_used = true;
    std::string alias = {}; ///< a second name, `block.member`, for a member of a block

    /// Of a value, and of the channels of a typed buffer or an image. A structure of OpenCL has 32-bit words,
    /// or bytes if its size is not a multiple of 4.
    ScalarType scalar = ScalarType::u32;
    /// A value's array lengths, then a matrix's rows, then its columns or a vector's length. A typed buffer
    /// has its channels here. It is empty for one number.
    std::vector<unsigned> shape = {};
    std::vector<unsigned> offsets = {}; ///< of a value's numbers from `offset`, with the last index fastest

    unsigned stride = 0;       ///< of a structured buffer's elements
    unsigned content_size = 0; ///< of a constant buffer
    unsigned alignment = 4;    ///< of what a local pointer points to
    unsigned axis = 0;
    unsigned count = 1; ///< an array of descriptors has this many, one after another
    Dimensions dimensions = Dimensions::two;
    bool is_array = false; ///< the image has layers

    // What OpenCL's clGetKernelArgInfo reports.
    std::string address_space = {}; ///< global, constant, local or private
    std::string qualifiers = {}; ///< those of const, restrict and volatile that it has, with spaces between
};

/// A value that a vertex or pixel shader reads from the stage before it, or writes for the next.
struct Varying {
    enum class Interpolation { perspective, linear, flat };

    std::string name;
    std::string semantic;  ///< such as TEXCOORD0 or SV_Target1; empty in GLSL
    unsigned location = 0; ///< as the source or SPIR-V gives it
    unsigned slot = 0;     ///< the vertex buffer descriptor, parameter or colour target that the code uses
    unsigned components = 4;
    ScalarType scalar = ScalarType::f32;
    Interpolation interpolation = Interpolation::perspective;
};

/// What the driver puts into the next user SGPRs of a wave.
enum class UserData {
    scratch_descriptor, ///< 4 SGPRs
    dispatch_packet,    ///< 2: the address of an HSA dispatch packet
    queue,              ///< 2: the address of an HSA queue, of which only the apertures are read
    argument_block,     ///< 2: its address
    dispatch_id,        ///< 2
    flat_scratch,       ///< 2
    scratch_size,       ///< 1
    vertex_buffers,     ///< 2: the address of one buffer descriptor for each input
    instanced_inputs,   ///< 1: a bit for each input that is fetched by instance, and not by vertex
    rings,              ///< 2: the address of the descriptors of the rings between stages
};

struct EntryPoint {
    std::string name;
    Stage stage = Stage::compute;
    std::uint64_t code_offset = 0; ///< in the image; a multiple of 256
    std::uint64_t code_size = 0;   ///< without the functions that it calls

    std::uint32_t rsrc1 = 0; ///< the register COMPUTE_PGM_RSRC1, or that of the graphics stage
    std::uint32_t rsrc2 = 0; ///< likewise. The size of a compute shader's LDS is left out
    std::vector<UserData> user_data;
    unsigned vgprs = 0;
    unsigned sgprs = 0;
    unsigned lds = 0;     ///< bytes for a group, without those of local pointers
    unsigned scratch = 0; ///< bytes for a lane

    std::optional<std::array<unsigned, 3>> group_size; ///< if the source declares it
    unsigned largest_group = 1024;                     ///< in threads
    std::vector<Argument> arguments;
    unsigned argument_block_size = 0;

    std::vector<Varying> inputs;
    std::vector<Varying> outputs;
    std::uint32_t pixel_inputs = 0; ///< the register SPI_PS_INPUT_ADDR: which VGPRs a pixel wave starts with
    std::shared_ptr<const GraphicsInfo> graphics = {}; ///< null for a compute shader

    std::string attributes = {}; ///< as OpenCL's clGetKernelInfo reports them
};

/// The code from `offset` up to the next entry's comes from this line. Line 0 is code of no line.
struct SourceLine {
    std::uint64_t offset = 0; ///< in the image
    unsigned file = 0;        ///< an index into `CodeObject::files`
    unsigned line = 0;
};

struct CodeObject {
    /// The driver adds the image's address to the 64-bit word at `offset`.
    struct Relocation {
        std::uint64_t offset;
    };

    std::vector<std::uint8_t> image; ///< code, constants and variables, as they lie in memory
    bool has_variables = false;      ///< the code writes to its image
    std::vector<Relocation> relocations;
    std::vector<EntryPoint> entry_points;
    std::vector<std::string> files;
    std::vector<SourceLine> lines;           ///< by offset
    std::vector<std::string> printf_formats; ///< as the metadata has them
};

} // namespace durango::detail::isa
