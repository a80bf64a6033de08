#include <durango/isa/vector_alu.hpp>

#include <durango/isa/float_math.hpp>
#include <durango/isa/wave.hpp>

#include <bitset>
#include <cfenv>

namespace durango::detail::isa {
namespace {

constexpr bool is_real(OperandType type) {
    return type == OperandType::f32 || type == OperandType::f64;
}

/// Whether any lane has a denormal or a NaN, which need a closer look.
template <class Real>
DURANGO_CLONED_FOR("avx2")
bool may_be_special(const Register* values) {
    // Without the sign, and shifted left by one.
    constexpr bool is_double = std::is_same_v<Real, double>;
    constexpr u32 least_normal = is_double ? 0x00200000 : 0x01000000;
    constexpr u32 infinity = is_double ? 0xFFE00000 : 0xFF000000;
    LaneBlock least = ~LaneBlock{}; // less 1, so that a zero is greatest
    LaneBlock greatest{};
    for (unsigned lane = 0; lane < wave_size; lane += block_lanes) {
        LaneBlock size;
        std::memcpy(&size, &values[is_double ? 1 : 0][lane], sizeof size);
        size += size;
        if constexpr (is_double) { // the lower word only counts as zero or not
            LaneBlock lower;
            std::memcpy(&lower, &values[0][lane], sizeof lower);
            size |= lower != 0 ? LaneBlock{} + 1 : LaneBlock{};
        }
        greatest = size > greatest ? size : greatest;
        size -= 1;
        least = size < least ? size : least;
    }
    return bits_in_any_lane((least < least_normal - 1) | (greatest > infinity)) != 0;
}

bool may_be_special(OperandType type, const Register* values) {
    return type == OperandType::f32 ? may_be_special<float>(values) : may_be_special<double>(values);
}

template <class Real, class Change>
[[gnu::always_inline]] inline void change_lanes(Register* values, Change change) {
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        set_lane_value(values, lane, change(lane_value<Real>(values, lane), lane));
    }
}

template <class Real>
DURANGO_CLONED_FOR("avx2")
void flush_lanes(Register* values) {
    change_lanes<Real>(values, [](Real value, unsigned /*lane*/) { return flushed(value); });
}

bool flushes_sources(const Opcode& opcode, OperandType type, Mode mode) {
    return is_real(type) && !opcode.has(trait::keeps_inputs) &&
           (opcode.has(trait::always_flushes) || mode.flushes_inputs(type == OperandType::f64));
}

DURANGO_CLONED_FOR("avx2") void change_signs(const Register& from, u32 kept, u32 flipped, Register& to) {
    for (unsigned lane = 0; lane < wave_size; lane += block_lanes) {
        LaneBlock block;
        std::memcpy(&block, &from[lane], sizeof block);
        block = (block & kept) ^ flipped;
        std::memcpy(&to[lane], &block, sizeof block);
    }
}

/// For a source that is not just VGPRs.
void copy_source(const Registers& registers, const Operand& operand, OperandType type, Register* copy) {
    if (type == OperandType::mask) {
        expand_mask(scalar_value(registers, operand), *copy);
        return;
    }
    const Register* signs = &copy[operand.words - 1];
    if (operand.kind == Operand::Kind::vgpr && operand.words == 1) {
        signs = &registers.vgprs[operand.index];
    } else {
        read_vector(registers, operand, copy);
    }
    if (operand.is_absolute || operand.is_negated) {
        const u32 sign = type == OperandType::f16 ? 0x8000 : 0x80000000;
        change_signs(*signs, operand.is_absolute ? ~sign : ~0U, operand.is_negated ? sign : 0,
                     copy[operand.words - 1]);
    }
}

/// Returns the VGPRs themselves if they need no change, and otherwise `copy`.
template <bool has_reals>
[[gnu::always_inline]] inline const Register* prepare_source(const Registers& registers, const Opcode& opcode,
                                                             const Operand& operand, OperandType type,
                                                             Register* copy) {
    const Register* values = copy;
    if (operand.kind == Operand::Kind::vgpr && !operand.is_absolute && !operand.is_negated &&
        type != OperandType::mask) {
        values = &registers.vgprs[operand.index];
    } else {
        copy_source(registers, operand, type, copy);
    }
    if (has_reals && !(operand.is_flushed && registers.mode.flushes_results(false)) &&
        flushes_sources(opcode, type, registers.mode) && may_be_special(type, values)) {
        std::memmove(copy, values, operand.words * sizeof(Register));
        type == OperandType::f32 ? flush_lanes<float>(copy) : flush_lanes<double>(copy);
        return copy;
    }
    return values;
}

/// Hosts differ in the NaN that they give. The GPU gives its first source that is one, or else its default.
template <class Real>
void choose_nans(const Opcode& opcode, const VectorInput& input, Register* values) {
    change_lanes<Real>(values, [&](Real value, unsigned lane) {
        for (std::size_t index = 0; std::isnan(value) && index < input.sources.size(); ++index) {
            if (opcode.signature.sources[index] == operand_type<Real> &&
                std::isnan(lane_value<Real>(input.sources[index], lane))) {
                return quieted(lane_value<Real>(input.sources[index], lane));
            }
        }
        return std::isnan(value) ? default_nan<Real>() : value;
    });
}

/// The hardware ignores OMOD in IEEE mode, and when it keeps denormal results.
template <class Real>
DURANGO_CLONED_FOR("avx2")
void apply_output_modifiers(const Decoded& instruction, Mode mode, Register* values) {
    if (instruction.output_modifier != 0 && !mode.is_ieee() &&
        mode.flushes_results(sizeof(Real) > word_size)) {
        const Real factor = std::array<Real, 4>{1, 2, 4, 0.5}[instruction.output_modifier];
        change_lanes<Real>(values, [=](Real value, unsigned /*lane*/) {
            return std::isnan(value) ? value : flushed(value * factor);
        });
    }
    if (instruction.clamps) {
        const bool keeps_nan = !mode.clamps_nan_to_zero();
        change_lanes<Real>(values, [=](Real value, unsigned /*lane*/) {
            const Real clamped = value > 0 ? (value < 1 ? value : 1) : 0;
            return (as_bit(keeps_nan) & as_bit(std::isnan(value))) != 0 ? value : clamped;
        });
    }
}

template <class Real>
void finish_reals(const Decoded& instruction, const VectorInput& input, Register* values) {
    const Opcode& opcode = *instruction.opcode;
    if (may_be_special<Real>(values)) {
        if (!opcode.has(trait::own_nans)) {
            choose_nans<Real>(opcode, input, values);
        }
        if (!opcode.has(trait::keeps_result) &&
            (opcode.has(trait::always_flushes) || input.mode.flushes_results(sizeof(Real) > word_size))) {
            flush_lanes<Real>(values);
        }
    }
    if (instruction.clamps || instruction.output_modifier != 0) {
        apply_output_modifiers<Real>(instruction, input.mode, values);
    }
}

/// Runs the lane loop in the wave's rounding mode, and then sees to NaNs, denormals and modifiers.
void compute_reals(const Decoded& instruction, VectorInput& input, Register* values, Register* flags) {
    const Opcode& opcode = *instruction.opcode;
    const OperandType result = opcode.signature.result;
    // Rounding to a half keeps order, so its modifiers can be applied before it.
    Register modified;
    if (result == OperandType::f16) {
        modified = *input.sources[0];
        apply_output_modifiers<float>(instruction, input.mode, &modified);
        input.sources[0] = &modified;
    }
    const Mode::Rounding rounding = input.mode.rounding(result == OperandType::f64);
    if (rounding == Mode::Rounding::nearest_even || !opcode.has(trait::rounds)) {
        opcode.lane_loop(input, values, flags);
    } else {
        std::fesetround(
            std::array{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}[static_cast<unsigned>(rounding)]);
        opcode.lane_loop(input, values, flags);
        std::fesetround(FE_TONEAREST);
    }
    if (result == OperandType::f32) {
        finish_reals<float>(instruction, input, values);
    } else if (result == OperandType::f64) {
        finish_reals<double>(instruction, input, values);
    }
}

bool overlap(const Operand& source, const Operand& destination) {
    return source.kind == Operand::Kind::vgpr && source.index < destination.index + destination.words &&
           destination.index < source.index + source.words;
}

template <std::size_t sources, bool has_reals>
void execute_vector(Wave& wave, const Decoded& instruction) {
    const Opcode& opcode = *instruction.opcode;
    const LaneMask lanes = wave.exec();
    Register* const destination = &wave.vgprs[instruction.destination.index];
    alignas(64) std::array<std::array<Register, 4>, sources> copies;
    VectorInput input{{}, wave.mode, opcode.number};
    bool is_in_place = lanes == all_lanes;
    for (std::size_t index = 0; index < sources; ++index) {
        const Operand& operand = instruction.sources[index];
        input.sources[index] = prepare_source<has_reals>(
            wave, opcode, operand, opcode.signature.sources[index], copies[index].data());
        // `choose_nans` needs the sources afterwards.
        is_in_place = is_in_place && !(has_reals && overlap(operand, instruction.destination));
    }

    alignas(64) std::array<Register, 4> results;
    alignas(64) Register flags;
    Register* const values = is_in_place ? destination : results.data();
    if constexpr (has_reals) {
        compute_reals(instruction, input, values, &flags);
    } else {
        opcode.lane_loop(input, values, &flags);
    }
    for (unsigned word = 0; !is_in_place && word < instruction.destination.words; ++word) {
        copy_lanes(results[word], lanes, destination[word]);
    }
    if (opcode.signature.writes_mask) {
        const LaneMask mask = pack_mask(flags) & lanes;
        wave.set_pair(instruction.mask_destination.index, mask);
        if (opcode.has(trait::writes_exec)) {
            wave.set_pair(operand_code::exec, mask);
        }
    }
}

template <bool has_reals>
constexpr std::array executions_by_sources{execute_vector<1, has_reals>, execute_vector<2, has_reals>,
                                           execute_vector<3, has_reals>, execute_vector<4, has_reals>};

} // namespace

Opcode::Execute vector_execution_of(const Signature& signature) {
    const auto is_float = [](OperandType type) { return is_real(type) || type == OperandType::f16; };
    const auto* const first = signature.sources.data();
    const auto* const end = std::find(first, first + signature.sources.size(), OperandType::none);
    const bool has_reals = is_float(signature.result) || std::any_of(first, end, is_float);
    return (has_reals ? executions_by_sources<true> : executions_by_sources<false>)
        .at(static_cast<std::size_t>(end - first - 1));
}

/// Within a run the mode stays the same, and a lane loop can only take lanes out of EXEC.
void mark_flushed_sources(std::vector<Decoded>& instructions) {
    std::bitset<Registers::most_vgprs> is_flushed;
    for (Decoded& instruction : instructions) {
        const Opcode& opcode = *instruction.opcode;
        if (opcode.lane_loop == nullptr) {
            is_flushed.reset();
            continue;
        }
        for (std::size_t index = 0; index < instruction.sources.size(); ++index) {
            Operand& source = instruction.sources[index];
            const auto bits = static_cast<u32>(source.value);
            const bool is_normal_constant = source.kind == Operand::Kind::constant &&
                                            bit_cast<u32>(flushed(bit_cast<float>(bits))) == bits;
            source.is_flushed =
                opcode.signature.sources[index] == OperandType::f32 &&
                (source.kind == Operand::Kind::vgpr ? is_flushed[source.index] : is_normal_constant);
        }
        for (unsigned word = 0; word < instruction.destination.words; ++word) {
            is_flushed[instruction.destination.index + word] =
                opcode.signature.result == OperandType::f32 && !opcode.has(trait::keeps_result);
        }
    }
}

void read_vector(const Registers& registers, const Operand& operand, Register* to) {
    if (operand.kind == Operand::Kind::vgpr) {
        std::copy_n(&registers.vgprs[operand.index], operand.words, to);
        return;
    }
    const u64 value = scalar_value(registers, operand);
    for (unsigned word = 0; word < operand.words; ++word) {
        broadcast(word < 2 ? bit_field(value, 32 * word, 32) : registers.sgprs[operand.index + word],
                  to[word]);
    }
}

} // namespace durango::detail::isa
