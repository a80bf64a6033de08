/// Turns a shader's source into a code object. The compilers run as child processes, and a cache on disk
/// keeps their results. docs/compilers.md describes the languages, the options and the limits.
#pragma once

#include <durango/isa/stage_names.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace durango::detail {

struct ShaderSource {
    std::filesystem::path file;           ///< its extension gives the language
    std::optional<std::string> text = {}; ///< in place of the file's content, for an OpenCL driver
    std::string entry = {};               ///< empty: the only entry point, else `main`
    std::vector<std::pair<std::string, std::string>> defines = {};
    isa::Stage stage = isa::Stage::compute; ///< only HLSL needs it
    /// `-I`, `-D` and `-O` for every language, and OpenCL's build options. Any other is refused by name.
    std::vector<std::string> options = {};
    /// The stage that takes a vertex or domain shader's outputs: `pixel`, `hull` or `geometry`.
    isa::Stage next_stage = isa::Stage::pixel;
};

struct Compiled {
    /// For OpenCL C, assembly and code objects, it holds all of the file's kernels.
    std::shared_ptr<const isa::CodeObject> code;
    std::string log; ///< the compiler's warnings
    bool was_cached = false;
    std::string bytes = {}; ///< the linked ELF file
};

/// Whether the file's extension is that of a language.
bool is_shader(const std::filesystem::path& file);

/// Throws `InputError`.
Compiled compile(const ShaderSource& source);

/// The code object with these `Compiled::bytes`, as from a `.hsaco` file. Errors start with `name`.
Compiled load_compiled(std::string bytes, const std::string& name);

/// An empty `entry` is the only entry point, else `main`. The `InputError` lists those that exist.
const isa::EntryPoint& find_entry_point(const isa::CodeObject& code, const std::string& entry);

} // namespace durango::detail
