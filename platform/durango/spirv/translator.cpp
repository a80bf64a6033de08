#include <durango/spirv/translator.hpp>

#include <durango/core/names.hpp>
#include <durango/spirv/hlsl_repairs.hpp>
#include <durango/spirv/resources.hpp>
#include <durango/spirv/stage_abi.hpp>

#include <algorithm>

namespace durango::detail::spirv {
namespace {

const EntryDeclaration& choose_entry_point(const Module& module, const std::string& name) {
    if (module.entry_points.empty()) {
        throw InputError("the module has no entry point");
    }
    if (name.empty() && module.entry_points.size() == 1) {
        return module.entry_points[0];
    }
    const std::string wanted = name.empty() ? "main" : name;
    std::vector<std::string> names;
    for (const EntryDeclaration& declaration : module.entry_points) {
        if (declaration.name == wanted) {
            return declaration;
        }
        names.push_back(declaration.name);
    }
    throw InputError("there is no entry point " + in_quotes(wanted) + "; the module has " + joined(names));
}

std::unique_ptr<StageAbi> make_abi(Translation& translation, const EntryDeclaration& declaration) {
    switch (declaration.model) {
    case spv::ExecutionModelGLCompute:
        return make_compute_abi(translation, declaration);
    case spv::ExecutionModelVertex:
        return make_vertex_abi(translation);
    case spv::ExecutionModelFragment:
        return make_pixel_abi(translation);
    case spv::ExecutionModelGeometry:
        return make_geometry_abi(translation);
    case spv::ExecutionModelTessellationControl:
        return make_hull_abi(translation);
    case spv::ExecutionModelTessellationEvaluation:
        return make_domain_abi(translation);
    default:
        refuse("the execution model " + enumerant_name("ExecutionModel", declaration.model));
    }
}

void check_execution_modes(const Module& module, Id function, StageAbi& abi) {
    static const std::set<std::uint32_t> supported{spv::ExecutionModeLocalSize,
                                                   spv::ExecutionModeLocalSizeId,
                                                   spv::ExecutionModeOriginUpperLeft,
                                                   spv::ExecutionModeDepthReplacing,
                                                   spv::ExecutionModeDepthGreater,
                                                   spv::ExecutionModeDepthLess,
                                                   spv::ExecutionModeDepthUnchanged,
                                                   spv::ExecutionModeStencilRefReplacingEXT,
                                                   spv::ExecutionModeSubgroupUniformControlFlowKHR};
    for (const Instruction& mode : module.execution_modes) {
        if (mode.at(0) == function && supported.count(mode.at(1)) == 0 && !abi.take_mode(mode)) {
            refuse("the execution mode " + enumerant_name("ExecutionMode", mode.at(1)));
        }
    }
}

TranslatedShader translate_entry_point(Translation& translation) {
    const EntryDeclaration& declaration = choose_entry_point(translation.module, translation.options.entry);
    translation.entry.name = declaration.name;
    translation.abi = make_abi(translation, declaration);
    check_execution_modes(translation.module, declaration.function, *translation.abi);
    translation.abi->declare_varyings(declaration);
    translate_entry_function(translation, declaration.function);
    translation.abi->write_outputs();
    translation.ir.emit({}, "ret void");
    finish_arguments(translation);
    if (translation.entry.stage != isa::Stage::compute) {
        translation.entry.graphics = std::make_shared<const isa::GraphicsInfo>(translation.graphics);
    }
    return {translation.ir.finish(translation.abi->signature()), translation.entry,
            translation.abi->extra_rsrc1()};
}

} // namespace

TranslatedShader translate(std::string_view bytes, const TranslationOptions& options) {
    const Module module = at_place(options.source, [&] {
        Module read(bytes);
        if (read.is_hlsl) {
            repair_hlsl(read, options.hlsl);
        }
        return read;
    });
    const auto translate_with = [&](const ConstantArrays& arrays) {
        Translation translation(module, options);
        translation.constant_arrays = arrays;
        try {
            TranslatedShader shader = translate_entry_point(translation);
            return std::pair(std::move(shader), translation.constant_arrays.has_probes());
        } catch (const InputError& error) {
            throw InputError(translation.place(), error.what());
        }
    };
    const auto [shader, has_probes] = translate_with({});
    if (!has_probes) {
        return shader;
    }
    return translate_with(ConstantArrays::from_probes(options.optimise ? options.optimise(shader.ir) : ""))
        .first;
}

bool has_specialisation_arithmetic(std::string_view bytes) {
    const Module module(bytes);
    return std::any_of(
        module.instructions.begin(), module.instructions.end(),
        [](const Instruction& instruction) { return instruction.op == spv::OpSpecConstantOp; });
}

} // namespace durango::detail::spirv
