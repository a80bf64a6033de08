/// Rewrites what glslang rejects, ignores or gets wrong in HLSL's hull, domain and geometry shaders.
#pragma once

#include <durango/spirv/hlsl_declarations.hpp>
#include <durango/spirv/translator.hpp>

namespace durango::detail::spirv {

/// `Append` on a geometry shader's second stream becomes a call of this name with a 1 after it, and so on.
constexpr std::string_view append_function = "durango_append";
/// glslang knows clip and cull distances only in vertex and pixel shaders. With this before their semantics,
/// they pass as ordinary values.
constexpr std::string_view hidden_semantic = "DURANGO_";

struct HlslStage {
    std::string text;
    HlslTessellation tessellation;
};

/// `text` is preprocessed. The entry points of other stages are removed, since some crash glslang.
HlslStage rewrite_for_stage(std::string_view text, const std::string& entry, isa::Stage stage,
                            isa::Stage next_stage);

} // namespace durango::detail::spirv
