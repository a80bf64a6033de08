#pragma once

#include <durango/links/wave_program.hpp>

namespace durango {

class Parameters;

constexpr unsigned simds_per_cu = 4;

struct ComputeUnitConfig {
    static constexpr unsigned most_accesses_per_wave = 64;

    Frequency clock = xbox_one_gpu_clock;
    unsigned waves_per_simd = 10;
    unsigned vgprs = 256;
    unsigned sgprs = 512;
    unsigned sgprs_per_wave = 104;
    Bytes lds_size = kibibytes(64);
    unsigned lds_banks = 32;
    Cycles lds_latency{64};
    Cycles taken_branch{20};
    unsigned accesses_per_wave = 16;
    unsigned prefetched_lines = 8;

    unsigned instance = 0;
    unsigned barriers = 16;
    unsigned double_slowdown = 16;
    unsigned product_slowdown = 4;

    unsigned wave_slots() const { return waves_per_simd * simds_per_cu; }

    void declare(Parameters& parameters);
};

/// How many waves of one shader a CU can hold, and which resource sets that limit.
struct Occupancy {
    enum class Limiter { wave_slots, vgprs, sgprs, lds, barriers };

    unsigned waves; ///< in whole groups; zero if not even one fits
    Limiter limiter;
};

/// The registers that a wave occupies. VGPRs are allocated in fours, and SGPRs in eights.
unsigned allocated_vgprs(const Shader::Needs& needs);
unsigned allocated_sgprs(const Shader::Needs& needs);

Occupancy occupancy_of(const ComputeUnitConfig& config, const Shader::Needs& needs, const Grid& grid);

/// Throws `InputError` unless one group fits on a CU.
void check_fits(const ComputeUnitConfig& config, const Shader::Needs& needs, const Grid& grid);

namespace detail {

/// The time factor of an ALU instruction on this CU.
inline unsigned slowdown_of(const ComputeUnitConfig& config, const Instruction& instruction) {
    switch (instruction.rate_class) {
    case RateClass::doubles:
        return instruction.slowdown * config.double_slowdown / ComputeUnitConfig{}.double_slowdown;
    case RateClass::integer_product:
        return config.product_slowdown;
    default:
        return instruction.slowdown;
    }
}

/// A group of one wave needs no barrier.
inline bool holds_barrier(const Shader::Needs& needs, const Grid& grid) {
    return needs.uses_barrier && grid.waves_per_group() > 1;
}

/// The reason why a group does not fit on an empty CU, or an empty string if it does.
std::string why_group_does_not_fit(const ComputeUnitConfig& config, const Shader::Needs& needs,
                                   const Grid& grid);

} // namespace detail
} // namespace durango
