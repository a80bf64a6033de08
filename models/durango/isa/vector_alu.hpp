/// How the vector ALU executes an opcode. Each opcode has one loop over the 64 lanes, made from its effect.
/// All opcodes share the steps around it: scalar sources, modifiers, the float modes and EXEC.
#pragma once

#include <durango/isa/decoder.hpp>
#include <durango/isa/effect.hpp>

namespace durango::detail::isa {

struct VectorInput {
    std::array<const Register*, 4> sources;
    Mode mode;
    unsigned opcode_number;
};

/// The `Opcode::Execute` for opcodes with this signature.
Opcode::Execute vector_execution_of(const Signature& signature);

/// Sets `is_flushed` in the sources of a run's instructions, which saves looking at their lanes.
void mark_flushed_sources(std::vector<Decoded>& instructions);

/// Copies an operand of any kind into as many registers as it has words.
void read_vector(const Registers& registers, const Operand& operand, Register* to);

template <class Value>
[[gnu::always_inline]] inline Value vector_argument(const VectorInput& input, std::size_t index,
                                                    unsigned lane) {
    if constexpr (std::is_same_v<Value, Mode>) {
        return input.mode;
    } else if constexpr (std::is_same_v<Value, LaneNumber>) {
        return {lane};
    } else if constexpr (std::is_same_v<Value, OpcodeNumber>) {
        return {input.opcode_number};
    } else {
        return lane_value<Value>(input.sources[index], lane);
    }
}

/// `values` may be among the sources, since no lane depends on another.
template <class Effect, class Result, class... Sources, std::size_t... index>
[[gnu::always_inline]] inline void apply_to_lanes(const VectorInput input, Register* values, Register* flags,
                                                  Result (Effect::* /*call*/)(Sources...) const,
                                                  std::index_sequence<index...> /*indices*/) {
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        // GCC does not vectorise the loop if this is a `const` structure.
        Result value = make_effect<Effect>()(vector_argument<Sources>(input, index, lane)...);
        if constexpr (std::is_same_v<Result, bool>) {
            set_lane_value(flags, lane, value);
        } else if constexpr (ResultShape<Result>::has_flag) {
            set_lane_value(values, lane, value.value);
            set_lane_value(flags, lane, value.flag);
        } else {
            set_lane_value(values, lane, value);
        }
    }
}

template <class Effect>
void portable_loop(const VectorInput& input, Register* values, Register* flags) {
    apply_to_lanes(input, values, flags, &Effect::operator(), source_indices(&Effect::operator()));
}

#ifdef __x86_64__
// `DURANGO_CLONED_FOR` cannot ask for two extensions at once.
template <class Effect>
[[gnu::target("avx2,fma"), gnu::flatten]] void avx2_loop(const VectorInput& input, Register* values,
                                                         Register* flags) {
    apply_to_lanes(input, values, flags, &Effect::operator(), source_indices(&Effect::operator()));
}

template <class Effect>
Opcode::LaneLoop fastest_loop() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? avx2_loop<Effect>
                                                                           : portable_loop<Effect>;
}
#else
template <class Effect>
Opcode::LaneLoop fastest_loop() {
    return portable_loop<Effect>;
}
#endif

/// Adds rows of one encoding and cost. A `bool` source or a flag in the result is a bit of a lane mask. An
/// opcode that compilers seldom use gets only the portable loop, which shortens the build.
template <bool is_rare = false>
struct VectorRows {
    OpcodeTable& table;
    Encoding encoding;
    unsigned cost = full_rate;
    unsigned common_traits = 0;

    template <class Effect>
    void operator()(unsigned number, const char* name, unsigned traits, Effect /*effect*/) const {
        static constexpr Signature signature = signature_of(&Effect::operator());
        Opcode& row = table.add(encoding, number, name, signature, vector_execution_of(signature),
                                common_traits | traits, cost);
        row.lane_loop = row.portable_lane_loop = portable_loop<Effect>;
        if constexpr (!is_rare) {
            row.lane_loop = fastest_loop<Effect>();
        }
    }

    template <class Effect>
    void operator()(unsigned number, const char* name, Effect effect) const {
        (*this)(number, name, 0, effect);
    }
};

using RareVectorRows = VectorRows<true>;

} // namespace durango::detail::isa
