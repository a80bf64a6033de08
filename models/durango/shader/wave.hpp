/// The state that a compute unit keeps for its groups, waves and SIMDs.
#pragma once

#include <durango/core/ring.hpp>
#include <durango/links/group_launch.hpp>
#include <durango/shader/compute_unit_statistics.hpp>
#include <durango/shader/shader_profile.hpp>

namespace durango::detail {

struct Wave;

struct Group {
    Transaction* launch = nullptr;
    Shader* shader = nullptr;
    StageIo* stage = nullptr;
    Bytes allocated_lds;
    bool holds_barrier = false;
    Attributes who;
    unsigned running = 0;
    std::vector<Wave*> at_barrier;
    std::vector<std::uint8_t> lds;
};

struct Simd {
    Simd(const Clock& clock, unsigned number) : index(number), statistics(clock) {}

    /// The sequencer visits the SIMDs in turn, one in each clock.
    Cycles visit_from(Cycles cycle) const { return cycle + Cycles{(index - cycle.value) % simds_per_cu}; }

    unsigned index;
    std::vector<Wave*> waves; // by priority, then oldest first
    unsigned vgprs_used = 0;
    unsigned sgprs_used = 0;
    Cycles next_visit = Cycles::max();
    std::array<Cycles, static_cast<std::size_t>(Instruction::Kind::export_data) + 1> free_at{}; // by kind
    unsigned awaiting_data = 0; // the number of waves in that state
    Cycles all_awaiting_since;
    SimdStatistics statistics;
};

struct Wave {
    enum class State {
        ready,       // can issue at the SIMD's first visit from `ready_at` on
        awaiting_ta, // ready, and in the CU's queue for the texture unit
        awaiting_data,
        awaiting_code,
        awaiting_export,
        at_barrier,
    };

    /// Whether this wave issues before `other`: by priority, then by age.
    bool issues_before(const Wave& other) const {
        return group->who.priority != other.group->who.priority
                   ? group->who.priority > other.group->who.priority
                   : serial < other.serial;
    }

    /// Keeps the wave from issuing before `until`. Returns the cycles that this adds.
    Cycles stall_until(Cycles until, Stall cause) {
        const Cycles added = std::max(until, ready_at) - ready_at;
        ready_at += added;
        if (needs->profile != nullptr) {
            needs->profile->at(instruction.offset).stall(cause) += added.value;
        }
        return added;
    }

    /// Issues `count` instructions at `ready_at`, after which the wave is busy for `duration`.
    void execute(std::uint64_t count, Cycles duration) {
        ready_at += duration;
        if (needs->profile != nullptr) {
            ShaderProfile::Counts& counts = needs->profile->at(instruction.offset);
            counts.instructions += count;
            counts.executing += duration.value;
        }
    }

    /// The end of an LDS instruction. They are numbered from 1, and end in order.
    Cycles& lds_end(std::uint64_t number) { return lds_ends[number % lds_ends.size()]; }
    Cycles& ended_at(std::uint64_t access) { return access_ends[access % access_ends.size()]; }

    Group* group = nullptr;
    const Shader::Needs* needs = nullptr; // for its code and its profile
    Simd* simd = nullptr;
    WaveProgram* program = nullptr;
    unsigned slot = 0;
    std::uint64_t serial = 0;
    Cycles started;

    State state = State::ready;
    Instruction instruction;
    Cycles ready_at;
    std::uint64_t code_line = 0; // the line in its instruction buffer
    std::uint64_t prefetched_until = 0;

    Ring<Transaction*> accesses; // vector memory instructions in flight
    std::uint64_t accesses_ended = 0;
    std::array<Cycles, ComputeUnitConfig::most_accesses_per_wave> access_ends{};
    unsigned others_in_flight = 0; // scalar loads and GDS instructions
    Cycles others_end;
    std::uint64_t lds_issued = 0;
    std::array<Cycles, 16> lds_ends{}; // `s_waitcnt` can leave at most 15 in flight
};

} // namespace durango::detail
