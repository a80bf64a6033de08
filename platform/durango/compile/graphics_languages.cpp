#include <durango/compile/graphics_languages.hpp>

#include <durango/compile/code_image.hpp>
#include <durango/compile/code_object_reader.hpp>
#include <durango/compile/glslang.hpp>
#include <durango/compile/graphics_stage.hpp>
#include <durango/compile/llvm_workarounds.hpp>
#include <durango/core/names.hpp>
#include <durango/input/input_file.hpp>
#include <durango/spirv/module.hpp>

#include <boost/algorithm/string/case_conv.hpp>

namespace durango::detail {
namespace {

constexpr Tool spirv_val{"spirv-val", "spirv-tools", std::chrono::minutes(1)};
constexpr Tool spirv_opt{"spirv-opt", "spirv-tools", std::chrono::minutes(1)};
constexpr Tool llvm_opt{"opt-15", "llvm-15"};
constexpr Tool llvm_llc{"llc-15", "llvm-15"};

void fold_specialisation_constants(SpirvSource& spirv) {
    const std::string& name = spirv.options.source;
    if (!at_place(name, [&] { return spirv::has_specialisation_arithmetic(spirv.module.bytes); })) {
        return;
    }
    const ToolProduct folded = cached({name, {"spirv-opt", spirv.module.bytes}}, [&](WorkFolder& folder) {
        folder.run(spirv_opt,
                   {"--skip-validation", "--freeze-spec-const", "--fold-spec-const-op-composite",
                    folder.write("module.spv", spirv.module.bytes), "-o", folder.path("folded.spv")});
        return ToolProduct{folder.read("folded.spv")};
    });
    spirv.module.bytes = folded.bytes;
    spirv.module.was_cached = spirv.module.was_cached && folded.was_cached;
}

ToolProduct generate_shader_code(const std::string& name, const spirv::TranslatedShader& shader,
                                 unsigned optimisation) {
    const bool is_compute = shader.entry.stage == isa::Stage::compute;
    // The translator's variables must become registers, which takes at least -O1. LLVM may not move any to
    // the LDS. Nor may it merge two branches' accesses, since each lane would then have a descriptor of its
    // own.
    const std::vector<std::string> common{is_compute ? "-mtriple=amdgcn-amd-amdhsa" : "-mtriple=amdgcn--",
                                          "-mcpu=bonaire",
                                          "-mattr=-flat-for-global",
                                          "-O" + std::to_string(std::max(optimisation, 1U)),
                                          "-amdhsa-code-object-version=4",
                                          "-disable-promote-alloca-to-lds",
                                          no_machine_sinking,
                                          "-sink-common-insts=false"};
    return cached({name, {"llc", ir_changes_version, shader.ir, joined(common)}}, [&](WorkFolder& folder) {
        const auto run = [&](const Tool& tool, std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), common.begin(), common.end());
            folder.run(tool, arguments);
        };
        run(llvm_opt, {folder.write("shader.ll", shader.ir), "-S", "-o", folder.path("optimised.ll")});
        run(llvm_llc, {folder.write("optimised.ll", avoid_llvm_faults(folder.read("optimised.ll"))),
                       is_compute ? "-filetype=obj" : "-filetype=asm", "-o", folder.path("shader")});
        return ToolProduct{is_compute ? link_object(folder, "shader")
                                      : link_graphics_stage(folder, folder.read("shader"))};
    });
}

isa::CodeObject read_compute_shader(const std::string& bytes, const std::string& name,
                                    isa::EntryPoint translated) {
    isa::CodeObject code = read_code_object(bytes, name);
    isa::EntryPoint& kernel = code.entry_points.at(0);
    kernel.name = std::move(translated.name);
    kernel.arguments = std::move(translated.arguments);
    kernel.group_size = translated.group_size;
    return code;
}

Compiled compile_module(SpirvSource spirv, const BuildOptions& options, isa::Stage next_stage) {
    spirv.options.next_stage = next_stage;
    fold_specialisation_constants(spirv);
    const std::string& name = spirv.options.source;
    spirv.options.optimise = [&](const std::string& ir) {
        const ToolProduct optimised = cached({name, {"opt", ir}}, [&](WorkFolder& folder) {
            folder.run(llvm_opt, {"-mtriple=amdgcn--", "-O2", "-S", "-strip-debug",
                                  folder.write("probes.ll", ir), "-o", folder.path("folded.ll")});
            return ToolProduct{folder.read("folded.ll")};
        });
        spirv.module.was_cached = spirv.module.was_cached && optimised.was_cached;
        return optimised.bytes;
    };
    const spirv::TranslatedShader shader = spirv::translate(spirv.module.bytes, spirv.options);
    ToolProduct product = generate_shader_code(name, shader, options.optimisation);
    auto code = std::make_shared<const isa::CodeObject>(
        shader.entry.stage == isa::Stage::compute ? read_compute_shader(product.bytes, name, shader.entry)
                                                  : read_graphics_stage(product.bytes, name, shader));
    return {std::move(code), spirv.module.log, spirv.module.was_cached && product.was_cached,
            std::move(product.bytes)};
}

} // namespace

Compiled compile_hlsl(const ShaderSource& source) {
    const BuildOptions options = parse_build_options(source);
    return compile_module(hlsl_to_spirv(source, options), options, source.next_stage);
}

Compiled compile_glsl(const ShaderSource& source) {
    const BuildOptions options = parse_build_options(source);
    const std::string stage = boost::to_lower_copy(source.file.extension().string().substr(1));
    return compile_module(glsl_to_spirv(source, options, stage), options, source.next_stage);
}

Compiled compile_spirv(const ShaderSource& source) {
    const BuildOptions options = parse_build_options(source);
    if (!options.defines.empty()) {
        throw InputError(source.file, "is already compiled, so it takes no defines");
    }
    const std::string bytes =
        source.text ? *source.text : read_whole_file(source.file, Bytes{spirv::largest_module});
    // Its own reader gives the clearer message for a file that is not SPIR-V at all.
    at_place(source.file, [&] { return spirv::Module(bytes).is_hlsl; });
    ToolProduct checked = cached({source.file, {"spirv-val", bytes}}, [&](WorkFolder& folder) {
        const ToolOutput output =
            folder.try_run(spirv_val, {"--before-hlsl-legalization", "--skip-block-layout",
                                       folder.write("module.spv", bytes)});
        if (!output.succeeded) {
            throw InputError(source.file, "the SPIR-V is damaged: " + output.text);
        }
        return ToolProduct{};
    });
    checked.bytes = bytes;
    return compile_module({checked, {source.file, source.entry}}, options, source.next_stage);
}

} // namespace durango::detail
