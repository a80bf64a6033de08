/// A compute unit: four SIMDs, their registers, the LDS and the sequencer.
/// The sequencer visits one SIMD per clock, and issues one instruction of each type, each from the oldest
/// ready wave of the highest priority. Vector memory instructions are chosen in the same order, but across
/// all four SIMDs, which keeps a wave's loads together. Consecutive ALU instructions are simulated together,
/// up to the end of their cache line. Registers and LDS do not fragment.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/measure.hpp>
#include <durango/links/group_launch.hpp>
#include <durango/shader/shader_cache.hpp>
#include <durango/shader/wave.hpp>

#include <deque>

namespace durango {

class ComputeUnit : public Block<ComputeUnit> {
public:
    using Config = ComputeUnitConfig;

    LaunchTargetPort from_cp{"from_cp"};
    LaneInitiatorPort to_td{"to_td"};
    LaneInitiatorPort to_gds{"to_gds"};
    InitiatorPort to_scalar_cache{"to_scalar_cache"};
    InitiatorPort to_instruction_cache{"to_instruction_cache"};

    /// `instructions` is the cache that `to_instruction_cache` leads to. Without one, code takes no time to
    /// fetch.
    ComputeUnit(const sc_core::sc_module_name& name, const Config& config,
                ShaderCache* instructions = nullptr);

    /// The cache that `to_scalar_cache` leads to, which `s_dcache_inv` empties.
    void set_scalar_cache(ShaderCache& cache) { scalar_cache_ = &cache; }

    StatisticsList statistics() const;
    /// For counting groups that ran untimed.
    detail::ShaderStatistics& shader_statistics() { return statistics_; }

private:
    using Group = detail::Group;
    using Simd = detail::Simd;
    using Wave = detail::Wave;

    // compute_unit.cpp: starting and ending groups.
    unsigned room_on(const Simd& simd, const Shader::Needs& needs) const;
    Bytes lds_of(const GroupLaunch& launch) const;
    bool has_room_for(const GroupLaunch& launch) const;
    bool must_wait(const Transaction& launch) const;
    detail::Admission admission(const Transaction& launch) {
        return detail::Admission{}.unless(must_wait(launch), no_room_);
    }
    void accept_launch(Transaction& launch, Time time);
    void start_group(Transaction& launch, Time time);
    void start_wave(Group& group, const GroupLaunch& launch, unsigned index, Cycles now);
    void end_wave(Wave& wave, Cycles now);
    void release_barrier_if_full(Group& group, Cycles now);

    // sequencer.cpp: issuing instructions.
    void step();
    void visit(Simd& simd, Cycles now);
    Cycles issuable_from(const Wave& wave) const;
    void issue(Wave& wave, Cycles now);
    void issue_alu(Wave& wave, Cycles now);
    void issue_other(Wave& wave, Cycles now);
    void advance(Wave& wave);
    void prepare(Wave& wave);
    bool wait_is_over(Wave& wave, std::uint64_t accesses, std::optional<unsigned> others_left);
    bool may_export(Wave& wave);
    void resume(Wave& wave, Cycles now);
    void wake_at(Cycles cycle) { alarm_.set(cycle == Cycles::max() ? never : clock_.time_of(cycle)); }

    // wave_memory.cpp: memory accesses and instruction fetch.
    Cycles feed_texture_unit(Cycles now);
    Transaction& describe_access(Wave& wave);
    void issue_lds(Wave& wave, Cycles now);
    void issue_scalar_load(Wave& wave, Cycles now);
    void on_vector_response(Transaction& response, Time time);
    void on_scalar_response(Transaction& response, Time time);
    void end_other_access(Transaction& instruction, Time time);
    void retire(Transaction& instruction);
    bool has_code(Wave& wave);
    bool request_code(std::uint64_t line, const Attributes& who);
    void on_code(Transaction& response, Time time);

    Config config_;
    Clock clock_;
    ShaderCache* instruction_cache_;
    ShaderCache* scalar_cache_ = nullptr;
    std::deque<Simd> simds_;
    std::vector<Wave> slots_;
    std::vector<Wave*> free_slots_;
    detail::Pool<Group> groups_;
    Bytes lds_used_;
    unsigned barriers_used_ = 0;
    std::uint64_t waves_started_ = 0;
    std::vector<Wave*> waiting_for_ta_; // by priority, then oldest first
    Cycles ta_issue_free_at_;
    Cycles lds_free_at_;
    std::vector<std::uint64_t> code_in_flight_;
    TransactionPool instructions_;
    TransactionPool reads_;

    detail::ShaderStatistics statistics_;
    detail::LdsStatistics lds_statistics_;
    Cause no_room_;

    Alarm alarm_;
    detail::InputArbiter<ComputeUnit, &ComputeUnit::admission, &ComputeUnit::accept_launch> arbiter_;
};

} // namespace durango
