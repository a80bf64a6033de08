#include <durango/shader/compute_unit_statistics.hpp>

namespace durango::detail {

ShaderStatistics::ShaderStatistics(const Clock& clock, std::size_t slots)
    : Statistics("shader", clock), traffic(*this),
      read_latency(*this, "read_latency_ns", "From the issue of a vector load to its data"),
      write_latency(*this, "write_latency_ns", "From the issue of a vector store until the L2 has all of it"),
      groups(*this, "groups", "", "Groups started"), waves(*this, "waves", "", "Waves started"),
      out_of_range(*this, "out_of_range", "", "Accesses of a lane outside its buffer, its LDS or the GDS"),
      unmapped(*this, "unmapped", "", "Reads of a lane from an unmapped page"),
      vector_alu(*this, "instructions.vector_alu", "", "Vector ALU instructions"),
      scalar_alu(*this, "instructions.scalar_alu", "", "Scalar ALU instructions"),
      branches(*this, "instructions.branch", "", "Branches"),
      scalar_loads(*this, "instructions.scalar_load", "", "Loads through the scalar cache"),
      wave_slots(*this, "wave_slots", "", "Waves that the CUs have room for",
                 [slots](const Sample& sample) { return sample.instances() * static_cast<double>(slots); }),
      wave_cycles(*this, "wave_cycles", "cycles", "The lifetimes of all waves"),
      waiting_to_issue(*this, "wave_cycles.issuing_access", "cycles",
                       "The part in which a wave waits to issue a vector memory instruction"),
      waiting_for_data(*this, "wave_cycles.awaiting_access", "cycles",
                       "The part in which it waits for one to end"),
      waiting_for_code(*this, "wave_cycles.awaiting_code", "cycles",
                       "The part in which it waits for its code"),
      waiting_at_barrier(*this, "wave_cycles.at_barrier", "cycles",
                         "The part in which it waits for its group"),
      waiting_for_scalar(*this, "wave_cycles.awaiting_scalar", "cycles",
                         "The part in which it waits for a scalar load or for the GDS"),
      waiting_for_lds(*this, "wave_cycles.awaiting_lds", "cycles",
                      "The part in which it waits for the result of an LDS instruction"),
      branching(*this, "wave_cycles.taken_branch", "cycles", "The part in which a taken branch holds it up"),
      limited_by{{{*this, "limited_by.wave_slots", "", "Groups whose occupancy only the wave slots limit"},
                  {*this, "limited_by.vgprs", "", "Groups whose occupancy the vector registers limit"},
                  {*this, "limited_by.sgprs", "", "Groups whose occupancy the scalar registers limit"},
                  {*this, "limited_by.lds", "", "Groups whose occupancy the LDS limits"},
                  {*this, "limited_by.barriers", "", "Groups whose occupancy the CU's barriers limit"}}},
      occupancy_sum(*this, "occupancy_sum", "", "Waves that a CU could hold, summed over the groups started"),
      occupancy(*this, "occupancy", "", "Waves that a SIMD can hold, as a mean over the groups started",
                [this](const Sample& sample) {
                    return sample.sum(occupancy_sum) / sample.sum(groups) / simds_per_cu;
                }) {}

void ShaderStatistics::count_group(const Attributes& who, const Grid& grid, Occupancy limit) {
    groups.add(who);
    waves.add(who, grid.waves_per_group());
    limited_by.at(static_cast<std::size_t>(limit.limiter)).add(who);
    occupancy_sum.add(who, limit.waves);
}

LdsStatistics::LdsStatistics(const Clock& clock)
    : Statistics("lds", clock), instructions(*this, "instructions", "", "LDS instructions"),
      busy(*this, "access", Cause::Role::busy, "The LDS serves a wave"),
      bank_conflict(*this, "bank_conflict", Cause::Role::stall, "Lanes take turns at a bank of the LDS") {}

SimdStatistics::SimdStatistics(const Clock& clock)
    : Statistics("simd", clock), vector_alu(*this, "vector_alu", Cause::Role::busy, "A SIMD computes"),
      scalar_alu(*this, "scalar_alu", Cause::Role::busy, "The scalar unit works for this SIMD's waves"),
      memory_latency(*this, "memory_latency", Cause::Role::window,
                     "Every wave of a SIMD waits for data: there are too few to hide the latency") {}

} // namespace durango::detail
