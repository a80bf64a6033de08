/// Finds in preprocessed HLSL the facts that glslang's SPIR-V loses. For example, it gives a byte address
/// buffer the type of a structured one, and drops `globallycoherent` from the second buffer of a type.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace durango::detail::spirv {

/// Of the entry point, if it is a hull or domain shader.
struct HlslTessellation {
    /// By the index of the parameter: true for an `InputPatch`, and false for an `OutputPatch`.
    using Patches = std::map<std::size_t, bool>;

    std::string patch_function;
    Patches entry_patches;
    Patches function_patches;
    std::optional<float> largest_factor;
    bool rounds_to_power_of_two = false;
};

struct HlslDeclarations {
    struct Resource {
        std::string type; ///< such as `RWTexture2D<float4>`
        bool is_coherent = false;
        bool is_buffer_array = false; ///< an array of structured buffers
        std::size_t token = 0;        ///< of its name
    };

    std::map<std::string, Resource> resources; ///< by name
    std::set<std::string> placed;              ///< the constants that have a `packoffset` or a `register`
    /// Each with the attribute that gives its stage, if it has one: `numthreads`, `maxvertexcount`,
    /// `patchconstantfunc` or else `domain`. One inside a structure or a namespace has `member`.
    std::map<std::string, std::string> functions;
    std::set<std::string> spellings_of_numthreads; ///< glslang ignores all but the one in lower case
    HlslTessellation tessellation;
};

/// Words, strings and single signs, without directives.
std::vector<std::string_view> hlsl_tokens(std::string_view text);

HlslDeclarations scan_hlsl(std::string_view text);

} // namespace durango::detail::spirv
