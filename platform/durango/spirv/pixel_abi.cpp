/// A pixel shader interpolates its inputs from the barycentric coordinates that its wave starts with. It
/// exports colours as 32-bit channels to targets 0 to 7, and depth, stencil and coverage to target 8.
#include <durango/spirv/stage_abi.hpp>

#include <durango/links/pixel_registers.hpp>

#include <spirv/unified1/GLSL.std.450.h>

namespace durango::detail::spirv {
namespace {

constexpr unsigned depth_target = 8;
constexpr unsigned null_target = 9;

Operand derivative(Operand value, bool is_vertical, bool is_fine) {
    const unsigned step = is_vertical ? 2 : 1;
    const unsigned keep = is_fine ? 3 - step : 0;
    const Operand first = from_quad(value, {0, 1 & keep, 2 & keep, 3 & keep});
    const Operand second = from_quad(value, {step, (1 & keep) + step, (2 & keep) + step, (3 & keep) + step});
    return in_whole_quads(second - first);
}

class PixelAbi final : public StageAbi {
public:
    explicit PixelAbi(Translation& translation)
        : StageAbi(translation), primitives_(t_.ir.parameter(IrType::i32)) {
        t_.entry.stage = isa::Stage::pixel;
        t_.entry.user_data = {isa::UserData::scratch_descriptor, isa::UserData::argument_block};
        for (unsigned input = 0; input < pixel_register::input_count; ++input) {
            const unsigned count = pixel_register::registers_of(input);
            registers_.push_back(
                t_.ir.parameter({input < pixel_register::ancillary ? IrType::f32 : IrType::i32, count}));
        }
    }

    std::string signature() const override {
        std::string parameters = "<4 x i32> inreg %scratch, ptr addrspace(4) inreg " +
                                 t_.argument_block.text() + ", i32 inreg " + primitives_.text();
        for (const Operand& input : registers_) {
            parameters += ", " + input.with_type();
        }
        return "amdgpu_ps " + function_text(parameters);
    }

    bool take_mode(const Instruction& mode) override {
        t_.graphics.tests_early |= mode.at(1) == spv::ExecutionModeEarlyFragmentTests;
        return mode.at(1) == spv::ExecutionModeEarlyFragmentTests;
    }

    bool translate(const Instruction& instruction) override {
        const spv::Op op = instruction.op;
        if (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse) {
            translate_derivative(instruction);
        } else if (op == spv::OpKill || op == spv::OpTerminateInvocation) {
            t_.graphics.discards = true;
            t_.ir.call({}, "amdgcn.kill", {t_.ir.flag(false)});
        } else if (op == spv::OpDemoteToHelperInvocation) {
            t_.graphics.discards = true;
            t_.ir.call({}, "amdgcn.wqm.demote", {t_.ir.flag(false)});
        } else if (op == spv::OpIsHelperInvocationEXT) {
            t_.define(instruction, system_value(spv::BuiltInHelperInvocation));
        } else if (op == spv::OpExtInst && instruction.at(1) >= GLSLstd450InterpolateAtCentroid &&
                   instruction.at(1) <= GLSLstd450InterpolateAtOffset) {
            translate_interpolation(instruction);
        } else {
            return false;
        }
        return true;
    }

private:
    void translate_derivative(const Instruction& instruction) {
        // The opcodes are three plain ones, three fine and three coarse: across, down, and the width.
        const unsigned variant = instruction.op - spv::OpDPdx;
        const bool is_fine = variant / 3 == 1;
        t_.for_each_part(instruction, 0, [&](const Parts& x) {
            return variant % 3 < 2 ? derivative(x[0], variant % 3 == 1, is_fine)
                                   : absolute(derivative(x[0], false, is_fine)) +
                                         absolute(derivative(x[0], true, is_fine));
        });
    }

    Operands weights(const isa::Varying& varying, pixel_register::Place place) const {
        const bool is_linear = varying.interpolation == isa::Varying::Interpolation::linear;
        return split(registers_[unsigned{is_linear ? pixel_register::linear_weights
                                                   : pixel_register::perspective_weights} +
                                place]);
    }

    Operands interpolate(const isa::Varying& varying, const Operands& weights) {
        constexpr std::uint32_t first_vertex = 2;
        IrWriter& ir = t_.ir;
        Operands parts;
        for (unsigned component = 0; component < varying.components; ++component) {
            const auto step = [&](const char* name, Operands arguments) {
                arguments.insert(arguments.end(), {ir.word(component), ir.word(varying.slot), primitives_});
                return ir.call(IrType::f32, name, arguments);
            };
            parts.push_back(
                varying.interpolation == isa::Varying::Interpolation::flat
                    ? step("amdgcn.interp.mov", {ir.word(first_vertex)})
                    : step("amdgcn.interp.p2", {step("amdgcn.interp.p1", {weights[0]}), weights[1]}));
        }
        return parts;
    }

    void translate_interpolation(const Instruction& instruction) {
        const Pointer& pointer = t_.pointer(instruction.at(2));
        const auto next = pointer.storage->inputs.upper_bound(pointer.offset);
        if (instruction.at(1) == GLSLstd450InterpolateAtSample) {
            refuse("interpolation at a chosen sample");
        }
        if (next == pointer.storage->inputs.begin() || pointer.variable_offset) {
            refuse("interpolation of anything but an input with constant indices");
        }
        const auto [offset, slot] = *std::prev(next);
        const isa::Varying& varying = t_.entry.inputs[slot];
        const bool has_offset = instruction.at(1) == GLSLstd450InterpolateAtOffset;
        Operands chosen =
            weights(varying, has_offset ? pixel_register::at_centre : pixel_register::at_centroid);
        for (Operand& weight : chosen) {
            if (has_offset) {
                weight = weight + dot({derivative(weight, false, true), derivative(weight, true, true)},
                                      t_.parts(instruction.at(3)));
            }
        }
        t_.define(instruction,
                  slice(interpolate(varying, chosen), (pointer.offset - offset) / 4, pointer.type->parts));
    }

    Operands read_input(const Port& port) override {
        t_.graphics.runs_per_sample |= port.is_per_sample;
        return interpolate(port.varying,
                           weights(port.varying, port.is_per_sample ? pixel_register::at_sample
                                                 : port.is_centroid ? pixel_register::at_centroid
                                                                    : pixel_register::at_centre));
    }

    const isa::Varying& add_primitive_id() {
        const auto slot = static_cast<unsigned>(t_.entry.inputs.size());
        if (slot == most_varyings) {
            throw InputError("a pixel shader may have at most 32 inputs, with the primitive's number");
        }
        return t_.entry.inputs.emplace_back(isa::Varying{"", isa::primitive_id_semantic, most_varyings, slot,
                                                         1, isa::ScalarType::u32,
                                                         isa::Varying::Interpolation::flat});
    }

    Operands system_value(std::uint32_t built_in) override {
        Operands position = slice(registers_, pixel_register::position_x, 4);
        t_.graphics.runs_per_sample |=
            built_in == spv::BuiltInSamplePosition || built_in == spv::BuiltInSampleId;
        switch (built_in) {
        case spv::BuiltInPrimitiveId:
            return {coerce(interpolate(add_primitive_id(), {})[0], IrType::i32)};
        case spv::BuiltInFragCoord:
            // HLSL has the w of clip space here, and GLSL its reciprocal.
            position[3] = t_.module.is_hlsl ? position[3] : 1 / position[3];
            return position;
        case spv::BuiltInSamplePosition:
            return {intrinsic("amdgcn.fract", {position[0]}), intrinsic("amdgcn.fract", {position[1]})};
        case spv::BuiltInFrontFacing:
            return {compare("ogt", registers_[pixel_register::front_face], 0)};
        case spv::BuiltInSampleId:
            return {registers_[pixel_register::ancillary] >> 8 & 15};
        case spv::BuiltInSampleMask:
            return {registers_[pixel_register::coverage]};
        case spv::BuiltInHelperInvocation:
            return {binary("xor", t_.ir.call(IrType::i1, "amdgcn.live.mask", {}), 1)};
        default:
            return {};
        }
    }

    void export_outputs(Outputs& outputs) override {
        std::vector<Export> exports;
        Export depth{depth_target, {}};
        isa::GraphicsInfo& info = t_.graphics;
        for (const auto& [built_in, is_exported] : {std::pair{spv::BuiltInFragDepth, &info.exports_depth},
                                                    {spv::BuiltInFragStencilRefEXT, &info.exports_stencil},
                                                    {spv::BuiltInSampleMask, &info.exports_coverage}}) {
            const Operands parts = outputs.take(built_in);
            // Once the tests have been made, a depth or a stencil reference has no effect.
            *is_exported = !parts.empty() && (!info.tests_early || built_in == spv::BuiltInSampleMask);
            depth.channels.push_back(*is_exported ? parts[0] : t_.ir.undefined(IrType::f32));
        }
        if (info.exports_depth || info.exports_stencil || info.exports_coverage) {
            exports.push_back(depth);
        }
        for (const auto& [slot, channels] : outputs.by_slot) {
            exports.push_back({slot, channels});
        }
        if (exports.empty()) {
            exports.push_back({null_target, {}});
        }
        exports.back().is_last = true;
        for (const Export& each : exports) {
            emit(each);
        }
    }

    Operand primitives_; ///< for M0: where the parameters of the wave's primitives lie
    Operands registers_;
};

} // namespace

std::unique_ptr<StageAbi> make_pixel_abi(Translation& translation) {
    return std::make_unique<PixelAbi>(translation);
}

} // namespace durango::detail::spirv
