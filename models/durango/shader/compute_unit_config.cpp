#include <durango/shader/compute_unit_config.hpp>

#include <durango/core/parameters.hpp>
#include <durango/core/quantity.hpp>

namespace durango {
namespace {

/// The upper limit keeps an absurd count from wrapping round to zero.
unsigned rounded_registers(unsigned count, unsigned granule) {
    return static_cast<unsigned>(divide_up(std::clamp(count, 1U, 1U << 31), granule) * granule);
}

} // namespace

void ComputeUnitConfig::declare(Parameters& parameters) {
    constexpr Provenance vendor = Provenance::vendor;
    const Range<Cycles> delays{Cycles{0}, Cycles{10'000}};
    parameters.add("gpu.cu.waves_per_simd", waves_per_simd, {1, 64}, vendor, "Waves that a SIMD holds");
    parameters.add("gpu.cu.vgprs", vgprs, {4, 4096}, vendor, "Vector registers of a SIMD");
    parameters.add("gpu.cu.sgprs", sgprs, {8, 8192}, vendor, "Scalar registers of a SIMD");
    parameters.add("gpu.cu.sgprs_per_wave", sgprs_per_wave, {8, 8192}, vendor,
                   "Scalar registers that a wave may have");
    parameters.add("gpu.cu.barriers", barriers, {1, 256}, Provenance::proxy,
                   "Groups of compiled code with several waves that a CU holds");
    parameters.add("gpu.cu.taken_branch", taken_branch, {Cycles{1}, delays.max}, Provenance::proxy,
                   "GPU clocks that a taken branch holds up its wave");
    parameters.add("gpu.cu.double_slowdown", double_slowdown, powers_of_two(2U, 64U), Provenance::proxy,
                   "A product of doubles takes this many times a float's time, and a sum half as many");
    parameters.add("gpu.cu.product_slowdown", product_slowdown, {1, 64}, Provenance::proxy,
                   "A product of 32-bit integers takes this many times a float's time");
    parameters.add("gpu.cu.accesses_per_wave", accesses_per_wave, {1, most_accesses_per_wave},
                   Provenance::assumed, "Vector memory instructions that a wave keeps in flight");
    parameters.add("gpu.cu.prefetched_lines", prefetched_lines, {0, 64}, Provenance::assumed,
                   "Lines of code that are fetched ahead of a wave");
    parameters.add("gpu.lds.size", lds_size, {Bytes{0}, mebibytes(16)}, vendor, "Local data share of a CU");
    parameters.add("gpu.lds.banks", lds_banks, powers_of_two(1U, wave_size), Provenance::proxy,
                   "Banks of one word");
    parameters.add("gpu.lds.latency", lds_latency, delays, Provenance::assumed,
                   "GPU clocks from the end of an LDS access to its result");
}

unsigned allocated_vgprs(const Shader::Needs& needs) {
    return rounded_registers(needs.vgprs, 4);
}

unsigned allocated_sgprs(const Shader::Needs& needs) {
    return rounded_registers(needs.sgprs, 8);
}

Occupancy occupancy_of(const ComputeUnitConfig& config, const Shader::Needs& needs, const Grid& grid) {
    const unsigned group = std::max(grid.waves_per_group(), 1U);
    const std::uint64_t by_lds =
        needs.lds == Bytes{} ? config.wave_slots() : config.lds_size.value / needs.lds.value;
    const std::array<std::uint64_t, 5> groups{
        config.wave_slots() / group, config.vgprs / allocated_vgprs(needs) * simds_per_cu / group,
        config.sgprs / allocated_sgprs(needs) * simds_per_cu / group, by_lds,
        detail::holds_barrier(needs, grid) ? config.barriers : config.wave_slots()};
    const auto* const fewest = std::min_element(groups.begin(), groups.end());
    return {static_cast<unsigned>(*fewest * group), static_cast<Occupancy::Limiter>(fewest - groups.begin())};
}

void check_fits(const ComputeUnitConfig& config, const Shader::Needs& needs, const Grid& grid) {
    using std::to_string;
    if (needs.sgprs > config.sgprs_per_wave) {
        throw InputError("the kernel needs " + to_string(needs.sgprs) + " SGPRs; expected at most " +
                         to_string(config.sgprs_per_wave) + " in a wave");
    }
    if (const std::string reason = detail::why_group_does_not_fit(config, needs, grid); !reason.empty()) {
        throw InputError(reason);
    }
}

std::string detail::why_group_does_not_fit(const ComputeUnitConfig& config, const Shader::Needs& needs,
                                           const Grid& grid) {
    using std::to_string;
    if (grid.threads == 0) {
        return "a group has no threads";
    }
    const Occupancy occupancy = occupancy_of(config, needs, grid);
    if (occupancy.waves > 0) {
        return {};
    }
    const std::array<std::string, 4> reasons{
        "a SIMD holds " + to_string(config.waves_per_simd) + " waves",
        "each needs " + to_string(needs.vgprs) + " VGPRs, and a SIMD has " + to_string(config.vgprs) +
            "; 'spill' moves registers to memory",
        "each needs " + to_string(needs.sgprs) + " SGPRs, and a SIMD has " + to_string(config.sgprs),
        "it needs " + to_text(needs.lds) + " of LDS, and a CU has " + to_text(config.lds_size)};
    return "a group of " + to_string(grid.waves_per_group()) +
           " waves does not fit on a CU: " + reasons.at(static_cast<std::size_t>(occupancy.limiter));
}

} // namespace durango
