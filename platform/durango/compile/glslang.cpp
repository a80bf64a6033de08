#include <durango/compile/glslang.hpp>

#include <durango/compile/included_files.hpp>
#include <durango/core/names.hpp>
#include <durango/spirv/hlsl_buffer_arrays.hpp>
#include <durango/spirv/hlsl_repairs.hpp>
#include <durango/spirv/hlsl_stages.hpp>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <sstream>

namespace durango::detail {
namespace {

constexpr Tool glslang{"glslangValidator", "glslang-tools", std::chrono::minutes(1)};

/// Each is defined unless the source has a function of that name.
constexpr std::array hlsl_macros{
    spirv::mul_macro,
    // glslang lacks these functions of HLSL 2021, but its operators still work on each component.
    "select(c,a,b)=((c)?(a):(b))", "and(a,b)=((a)&&(b))", "or(a,b)=((a)||(b))",
    // It would fold a constant `fmod` with the divisor's sign, and its `lit` multiplies by the exponent.
    "fmod(a,b)=fmod(asfloat(asuint((a)*1.0)),b)", "lit(l,h,m)=float4(1,max(l,0),min(l,h)<0?0:pow(h,m),1)",
    // It does not convert what these store. The sum makes it read a vector whole, and not word by word.
    "Store2(a,v)=Store2(a,(uint2)(v)+0u)", "Store3(a,v)=Store3(a,(uint3)(v)+0u)",
    "Store4(a,v)=Store4(a,(uint4)(v)+0u)"};

/// Keeps the lines that start with `label`, as `file:line: KIND: message`. After a first error, glslang adds
/// others that only say that it has stopped.
std::string glslang_messages(const std::string& output, const std::string& label, const std::string& kind) {
    std::string messages;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
        const bool is_aftermath = has("compilation errors.") || has("compilation terminated") ||
                                  has("missing #endif") || has("' : Expected") ||
                                  has("cannot be preceded by another token");
        // Arguments are bound by name, so a root signature has nothing to say.
        const bool is_root_signature = boost::icontains(line, "'RootSignature' : unrecognized attribute");
        if (line.rfind(label, 0) == 0 && (messages.empty() || !is_aftermath) && !is_root_signature) {
            line = trimmed(std::string_view(line).substr(label.size()));
            const std::size_t end_of_place =
                line.rfind("durango_file_", 0) == 0 ? line.find(": ") : std::string::npos;
            // A linker's message that ends in a colon goes on with a function's mangled name.
            if (std::string name;
                !line.empty() && line.back() == ':' && lines.peek() == ' ' && std::getline(lines, name)) {
                line += " " + std::string(trimmed(name.substr(0, name.find('('))));
            }
            messages +=
                line.insert(end_of_place == std::string::npos ? 0 : end_of_place + 2, kind + ": ") + "\n";
        }
    }
    return messages;
}

/// The first line with a swizzle such as `._12_21` or `._m01_m10`.
std::string place_of_matrix_swizzle(const std::vector<SourceCopy>& copies) {
    for (const SourceCopy& copy : copies) {
        for (std::size_t at = copy.text.find("._"); at != std::string::npos;
             at = copy.text.find("._", at + 1)) {
            const std::string swizzle = boost::erase_all_copy(copy.text.substr(at + 1, 8), "m");
            if (swizzle.size() >= 6 && swizzle[3] == '_' && swizzle[1] != swizzle[4]) {
                const auto line = 1 + std::count(copy.text.data(), &copy.text[at], '\n') - copy.added_lines;
                return copy.original + ":" + std::to_string(line);
            }
        }
    }
    return copies[0].original;
}

class GlslangRun {
public:
    GlslangRun(const ShaderSource& source, const BuildOptions& options, const std::string& stage)
        : source_(source.file), copies_(copy_with_includes(source, options)), arguments_{"-S", stage} {
        for (const std::string& define : options.defines) {
            arguments_.push_back("-D" + define);
        }
    }

    void add(const std::vector<std::string>& arguments) {
        arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
    }

    /// `text` is preprocessed, so the macros that the user has defined must not apply again.
    void replace_source(std::string text) {
        copies_[0].text = std::move(text);
        arguments_.erase(
            std::remove_if(arguments_.begin(), arguments_.end(),
                           [](const std::string& each) { return each.size() > 2 && each[1] == 'D'; }),
            arguments_.end());
    }

    ToolProduct preprocess() const { return run({"-E"}); }

    SpirvSource compile(const std::string& environment = "vulkan1.1") const {
        SpirvSource result{run({"-V", "--target-env", environment, "-g", "-Od", "--auto-map-bindings",
                                "--auto-map-locations"}),
                           {source_}};
        result.module.log = with_original_names(result.module.log, copies_);
        for (const SourceCopy& copy : copies_) {
            result.options.files[copy.name] = copy.original;
        }
        return result;
    }

private:
    ToolProduct run(std::vector<std::string> arguments) const {
        const bool only_preprocesses = arguments[0] == "-E";
        arguments.insert(arguments.end(), arguments_.begin(), arguments_.end());
        CacheKey key{source_, {"glslang", joined(arguments, "\n")}};
        for (const SourceCopy& copy : copies_) {
            key.inputs.push_back(copy.text);
        }
        return cached(key, [&](WorkFolder& folder) {
            for (const SourceCopy& copy : copies_) {
                folder.write(copy.name, copy.text);
            }
            arguments.push_back(folder.path(copies_[0].name));
            if (!only_preprocesses) {
                arguments.insert(arguments.end(), {"-o", folder.path("module.spv")});
            }
            const ToolOutput output = folder.try_run(glslang, arguments);
            if (!output.succeeded) {
                refuse(output.text);
            }
            if (!only_preprocesses) {
                refuse_missing_functionality(output.text);
            }
            return only_preprocesses ? ToolProduct{output.text}
                                     : ToolProduct{folder.read("module.spv"),
                                                   glslang_messages(output.text, "WARNING: ", "warning")};
        });
    }

    /// glslang reports success, and writes wrong code.
    void refuse_missing_functionality(const std::string& output) const {
        const std::string missing = glslang_messages(output, "Missing functionality: ", "error");
        if (missing.find("matrix swizzle") != std::string::npos) {
            throw InputError(place_of_matrix_swizzle(copies_),
                             "reading a swizzle of a matrix across its rows is not supported");
        }
        if (!missing.empty()) {
            throw InputError(source_, std::string(trimmed(missing)) + " is not supported");
        }
    }

    [[noreturn]] void refuse(const std::string& output) const {
        std::istringstream lines(glslang_messages(output, "ERROR: ", "error"));
        std::vector<std::string> errors;
        for (std::string line; std::getline(lines, line);) {
            errors.push_back(line.rfind("durango_file_", 0) == 0 ? with_original_names(line, copies_)
                                                                 : source_ + ": " + line);
        }
        throw errors.empty() ? InputError(source_, with_original_names(output, copies_))
                             : InputError(joined(errors, "\n"));
    }

    std::string source_;
    std::vector<SourceCopy> copies_;
    std::vector<std::string> arguments_;
};

struct HlslStageName {
    const char* name;
    const char* in_glslang;
    std::string_view attribute; ///< that marks an entry point
};

/// By `isa::Stage`.
constexpr std::array hlsl_stages{HlslStageName{"compute", "comp", "numthreads"},
                                 HlslStageName{"vertex", "vert", ""},
                                 HlslStageName{"pixel", "frag", ""},
                                 HlslStageName{"hull", "tesc", "patchconstantfunc"},
                                 HlslStageName{"domain", "tese", "domain"},
                                 HlslStageName{"geometry", "geom", "maxvertexcount"}};

/// glslang would make an empty shader of an entry point that does not exist.
std::string choose_hlsl_entry(const ShaderSource& source, const HlslStageName& stage,
                              const spirv::HlslDeclarations& declarations) {
    std::vector<std::string> candidates;
    for (const auto& [name, attribute] : declarations.functions) {
        if (attribute == stage.attribute) {
            candidates.push_back(name);
        }
    }
    std::string entry = !source.entry.empty()    ? source.entry
                        : candidates.size() == 1 ? candidates[0]
                                                 : "main";
    if (std::count(candidates.begin(), candidates.end(), entry) > 0) {
        return entry;
    }
    const std::string needed = "[" + std::string(stage.attribute) + "]" +
                               (source.stage == isa::Stage::compute
                                    ? ". For another stage, give 'durango compile' its --stage and --entry"
                                    : "");
    const auto found = declarations.functions.find(entry);
    if (found == declarations.functions.end() || found->second == "member") {
        throw InputError(source.file, "there is no entry point " + in_quotes(entry) + "; the source has " +
                                          (!candidates.empty()       ? joined(candidates)
                                           : stage.attribute.empty() ? "none"
                                                                     : "no function with " + needed));
    }
    const auto* const own =
        std::find_if(hlsl_stages.begin(), hlsl_stages.end(),
                     [&](const HlslStageName& each) { return each.attribute == found->second; });
    throw InputError(source.file, found->second.empty() ? "the " + std::string(stage.name) + " shader '" +
                                                              entry + "' needs " + needed
                                                        : "'" + entry + "' is a " + own->name + " shader");
}

} // namespace

SpirvSource hlsl_to_spirv(const ShaderSource& source, const BuildOptions& options) {
    const HlslStageName& stage = hlsl_stages.at(static_cast<std::size_t>(source.stage));
    GlslangRun run(source, options, stage.in_glslang);
    run.add({"-D"});
    const ToolProduct text = run.preprocess();
    const std::string entry = choose_hlsl_entry(source, stage, spirv::scan_hlsl(text.bytes));
    spirv::HlslStage rewritten = at_place(source.file, [&] {
        return spirv::rewrite_for_stage(text.bytes, entry, source.stage, source.next_stage);
    });
    spirv::HlslDeclarations declarations = spirv::scan_hlsl(rewritten.text);
    declarations.tessellation = rewritten.tessellation;
    if (std::any_of(declarations.resources.begin(), declarations.resources.end(),
                    [](const auto& named) { return named.second.is_buffer_array; })) {
        rewritten.text = spirv::rewrite_buffer_arrays(rewritten.text, declarations);
    }
    if (rewritten.text != text.bytes) {
        run.replace_source(std::move(rewritten.text));
    }
    for (const std::string macro : hlsl_macros) {
        if (declarations.functions.count(macro.substr(0, macro.find('('))) == 0) {
            run.add({"-D" + macro});
        }
    }
    for (const std::string& spelling : declarations.spellings_of_numthreads) {
        run.add({"-D" + spelling + "(x,y,z)=numthreads(x,y,z)"});
    }
    run.add({"-fhlsl_functionality1", "--hlsl-offsets", "-e", entry});
    // In HLSL a discarded pixel goes on as a helper lane, which glslang expresses only from this version on.
    SpirvSource result = source.stage == isa::Stage::pixel ? run.compile("vulkan1.3") : run.compile();
    result.module.was_cached = result.module.was_cached && text.was_cached;
    if (declarations.functions.count("mul") != 0) {
        result.module.log += source.file.string() +
                             ": warning: since the source defines a function 'mul', the operator * gives the "
                             "matrix product of two matrices\n";
    }
    result.options.hlsl = std::move(declarations);
    return result;
}

SpirvSource glsl_to_spirv(const ShaderSource& source, const BuildOptions& options, const std::string& stage) {
    SpirvSource result = GlslangRun(source, options, stage).compile();
    result.options.entry = source.entry;
    return result;
}

} // namespace durango::detail
