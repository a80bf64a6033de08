#pragma once

#include <durango/core/traffic_meter.hpp>
#include <durango/shader/compute_unit_config.hpp>

namespace durango::detail {

/// `shader.*`: one CU.
struct ShaderStatistics : Statistics {
    ShaderStatistics(const Clock& clock, std::size_t slots);

    void count_group(const Attributes& who, const Grid& grid, Occupancy limit);

    TrafficMeter traffic;
    Latency read_latency;
    Latency write_latency;
    Counter groups;
    Counter waves;
    Counter out_of_range;
    Counter unmapped;
    Counter vector_alu;
    Counter scalar_alu;
    Counter branches;
    Counter scalar_loads;
    Formula wave_slots;
    Counter wave_cycles;
    Counter waiting_to_issue;
    Counter waiting_for_data;
    Counter waiting_for_code;
    Counter waiting_at_barrier;
    Counter waiting_for_scalar;
    Counter waiting_for_lds;
    Counter branching;
    std::array<Counter, 5> limited_by; // by `Occupancy::Limiter`
    Counter occupancy_sum;
    Formula occupancy;
};

/// `lds.*`: one CU.
struct LdsStatistics : Statistics {
    explicit LdsStatistics(const Clock& clock);

    Counter instructions;
    Cause busy;
    Cause bank_conflict;
};

/// `simd.*`: one SIMD.
struct SimdStatistics : Statistics {
    explicit SimdStatistics(const Clock& clock);

    Cause vector_alu;
    Cause scalar_alu;
    Cause memory_latency;
};

} // namespace durango::detail
