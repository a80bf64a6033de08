/// Translates one entry point of a SPIR-V module into LLVM IR for the GPU, and describes its arguments. It
/// inlines every function and splits every vector. All optimisation is left to LLVM.
#pragma once

#include <durango/isa/code_object.hpp>
#include <durango/spirv/hlsl_declarations.hpp>

#include <functional>
#include <map>
#include <string_view>

namespace durango::detail::spirv {

/// The name of the function in the IR, whatever the entry point's is.
constexpr const char* function_symbol = "shader";

struct TranslationOptions {
    std::string source;     ///< the file's name, for messages
    std::string entry = {}; ///< empty: the only entry point, else `main`
    /// The user's names for the files that the module names, by the last part of the path.
    std::map<std::string, std::string> files = {};
    /// If it is given, the module is what glslang made of this HLSL, and its buffers get Direct3D's layout.
    std::optional<HlslDeclarations> hlsl = {};
    /// Gives the text of the IR after LLVM's optimiser. Without it, arrays of computed constants stay
    /// variables.
    std::function<std::string(const std::string& ir)> optimise = {};
    isa::Stage next_stage = isa::Stage::pixel; ///< after a vertex or domain shader
};

struct TranslatedShader {
    std::string ir;
    /// Without what only the code generator knows: the code's place, the registers and the memory sizes.
    isa::EntryPoint entry;
    std::uint32_t extra_rsrc1 = 0; ///< bits that the code generator leaves out
};

/// Throws `InputError`.
TranslatedShader translate(std::string_view bytes, const TranslationOptions& options);

/// Whether it computes with specialisation constants. spirv-opt must fold those before `translate`.
bool has_specialisation_arithmetic(std::string_view bytes);

} // namespace durango::detail::spirv
