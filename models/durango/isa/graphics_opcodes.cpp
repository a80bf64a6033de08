/// The opcodes that interpolate a pixel's attributes, and that export a wave's results.
#include <durango/core/input_error.hpp>
#include <durango/isa/disassembler.hpp>
#include <durango/isa/float_math.hpp>
#include <durango/isa/wave.hpp>

namespace durango::detail::isa {
namespace {

StageIo& stage_io_of(const Wave& wave, const Decoded& instruction) {
    if (wave.stage_io == nullptr) {
        throw InputError(instruction.opcode->name + " cannot be used in a compute shader");
    }
    return *wave.stage_io;
}

void read_parameter(const Wave& wave, const Decoded& instruction, StageIo::Parameter parameter,
                    Register& to) {
    broadcast(0, to);
    stage_io_of(wave, instruction).read_plane(instruction.target, instruction.channels, parameter, to);
}

/// Each slope is replaced by the result.
DURANGO_CLONED_FOR("fma")
void follow_slopes(const Register& __restrict starts, const Register& __restrict coordinates,
                   Register& __restrict slopes) {
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const float sum = std::fma(lane_value<float>(&coordinates, lane), lane_value<float>(&slopes, lane),
                                   lane_value<float>(&starts, lane));
        const float kept =
            std::fabs(sum) < std::numeric_limits<float>::min() ? std::copysign(0.0F, sum) : sum;
        set_lane_value(&slopes, lane, std::isnan(sum) ? default_nan<float>() : kept);
    }
}

/// The destination becomes `starts` plus the source times a slope.
void interpolate(Wave& wave, const Decoded& instruction, StageIo::Parameter slope, const Register& starts) {
    alignas(64) Register values;
    read_parameter(wave, instruction, slope, values);
    follow_slopes(starts, wave.vgprs[instruction.sources[0].index], values);
    copy_lanes(values, wave.exec(), wave.vgprs[instruction.destination.index]);
}

void interpolate_first(Wave& wave, const Decoded& instruction) {
    alignas(64) Register starts;
    read_parameter(wave, instruction, StageIo::Parameter::p0, starts);
    interpolate(wave, instruction, StageIo::Parameter::p10, starts);
}

void interpolate_second(Wave& wave, const Decoded& instruction) {
    interpolate(wave, instruction, StageIo::Parameter::p20, wave.vgprs[instruction.destination.index]);
}

void move_parameter(Wave& wave, const Decoded& instruction) {
    alignas(64) Register values;
    read_parameter(wave, instruction, static_cast<StageIo::Parameter>(instruction.sources[0].value), values);
    copy_lanes(values, wave.exec(), wave.vgprs[instruction.destination.index]);
}

DURANGO_CLONED_FOR("avx2")
void unpack_halves(const Register& __restrict pairs, unsigned shift, Register& __restrict to) {
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        set_lane_value(&to, lane, from_half({pairs[lane] >> shift}));
    }
}

void export_results(Wave& wave, const Decoded& instruction) {
    Export data{instruction.target, wave.exec(), {}, instruction.has(flag::done), instruction.has(flag::vm)};
    std::array<Register, 4> unpacked;
    for_each_lane(instruction.channels, [&](unsigned channel) {
        const Register& source = wave.vgprs[instruction.sources[channel].index];
        data.channels[channel] = &source;
        if (instruction.has(flag::compr)) {
            unpack_halves(source, channel % 2 * 16, unpacked[channel]);
            data.channels[channel] = &unpacked[channel];
        }
    });
    stage_io_of(wave, instruction).take(data);
}

} // namespace

std::string export_target_name(unsigned target) {
    if (target >= Export::first_parameter) {
        return "param" + std::to_string(target - Export::first_parameter);
    }
    if (target >= Export::first_position && target < Export::first_position + 4) {
        return "pos" + std::to_string(target - Export::first_position);
    }
    if (target < Export::depth) {
        return "mrt" + std::to_string(target);
    }
    return target == Export::depth ? "mrtz" : target == Export::nothing ? "null" : "";
}

void add_graphics_opcodes(OpcodeTable& table) {
    constexpr Signature with_coordinate{OperandType::f32, {OperandType::f32}};
    table.add(Encoding::vintrp, 0, "v_interp_p1_f32", with_coordinate, interpolate_first);
    table.add(Encoding::vintrp, 1, "v_interp_p2_f32", with_coordinate, interpolate_second);
    table.add(Encoding::vintrp, 2, "v_interp_mov_f32", {OperandType::f32}, move_parameter);
    table.add(Encoding::exp, 0, "exp", {}, export_results);
}

} // namespace durango::detail::isa
