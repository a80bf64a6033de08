#include <durango/compile/compiler.hpp>

#include <durango/compile/assembly.hpp>
#include <durango/compile/code_object_reader.hpp>
#include <durango/compile/graphics_languages.hpp>
#include <durango/compile/opencl_c.hpp>
#include <durango/core/input_error.hpp>
#include <durango/input/input_file.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

namespace durango::detail {
namespace {

Compiled load_product(ToolProduct product, const ShaderSource& source) {
    Compiled compiled = load_compiled(std::move(product.bytes), source.file);
    compiled.log = std::move(product.log);
    compiled.was_cached = product.was_cached;
    return compiled;
}

Compiled from_opencl_c(const ShaderSource& source) {
    return load_product(compile_opencl_program(source), source);
}

Compiled from_assembly(const ShaderSource& source) {
    return load_product(assemble_program(source), source);
}

Compiled from_code_object(const ShaderSource& source) {
    if (!source.defines.empty() || !source.options.empty()) {
        throw InputError(source.file, "is already compiled, so it takes no defines or options");
    }
    return load_compiled(source.text ? *source.text : read_whole_file(source.file, largest_object_file),
                         source.file);
}

struct Language {
    const char* extension;
    Compiled (*compile)(const ShaderSource&);
};

constexpr std::array languages{
    Language{".cl", from_opencl_c},  Language{".hlsl", compile_hlsl},      Language{".comp", compile_glsl},
    Language{".vert", compile_glsl}, Language{".frag", compile_glsl},      Language{".geom", compile_glsl},
    Language{".tesc", compile_glsl}, Language{".tese", compile_glsl},      Language{".spv", compile_spirv},
    Language{".s", from_assembly},   Language{".hsaco", from_code_object},
};

} // namespace

bool is_shader(const std::filesystem::path& file) {
    return std::any_of(languages.begin(), languages.end(), [&](const Language& language) {
        return boost::iequals(file.extension().string(), language.extension);
    });
}

Compiled compile(const ShaderSource& source) {
    const std::string extension = boost::to_lower_copy(source.file.extension().string());
    std::vector<std::string> known;
    for (const Language& language : languages) {
        if (extension == language.extension) {
            return language.compile(source);
        }
        known.emplace_back(language.extension);
    }
    throw InputError(source.file,
                     fmt::format("its extension must give its language: {}", fmt::join(known, ", ")));
}

Compiled load_compiled(std::string bytes, const std::string& name) {
    auto code = std::make_shared<const isa::CodeObject>(read_code_object(bytes, name));
    return {std::move(code), "", false, std::move(bytes)};
}

const isa::EntryPoint& find_entry_point(const isa::CodeObject& code, const std::string& entry) {
    if (entry.empty() && code.entry_points.size() == 1) {
        return code.entry_points.front();
    }
    std::vector<std::string> names;
    for (const isa::EntryPoint& candidate : code.entry_points) {
        if (candidate.name == (entry.empty() ? "main" : entry)) {
            return candidate;
        }
        names.push_back(candidate.name);
    }
    if (names.empty()) {
        throw InputError("the source has no entry point");
    }
    throw InputError(
        fmt::format("{}; the source has {}",
                    entry.empty() ? "an entry must be chosen" : "there is no entry '" + entry + "'",
                    fmt::join(names, ", ")));
}

} // namespace durango::detail
