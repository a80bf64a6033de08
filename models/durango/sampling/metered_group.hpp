/// Stands between a shader and whatever runs one of its groups, and counts the group's work. A group can
/// begin untimed and continue on a CU, to which its waves then look like new ones.
#pragma once

#include <durango/links/group_launch.hpp>
#include <durango/sampling/probe_queue.hpp>
#include <durango/sampling/wave_slots.hpp>
#include <durango/shader/compute_unit_config.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

class MeteredGroup;

/// What all metered groups share.
struct Metering {
    WorkMeter& meter;
    ComputeUnitConfig cu;
    Cycles wave_interval;
    WaveSlots slots;
    ProbeQueue probes{meter};
    std::uint64_t lds_accesses = 0;
    Pieces pieces = {}; // of the newest access to memory
    LaneAccess copy = {};
};

class MeteredWave final : public WaveProgram {
public:
    void start(MeteredGroup& group, WaveIdentity identity);
    /// Ends the shader's wave, unless it has ended.
    void finish();
    /// For a wave that has run untimed. The next calls give `current` again, after one to empty the L1, whose
    /// lines may lack what the wave has written.
    void prepare_for_cu();

    Instruction next() override;
    void describe(LaneAccess& access) override;
    void deliver(const LaneAccess& access) override;

    /// Like `describe`, but an access to memory is left as `address_access` makes it, with
    /// `Metering::pieces`.
    void describe_untimed(LaneAccess& access);

    const Instruction& current() const { return current_; }
    unsigned slot() const { return slot_; }
    bool has_ended() const { return program_ == nullptr; }
    /// How long it would have lived so far, if it were alone.
    double clocks() const { return clocks_; }

private:
    enum class Handover { none, invalidate, repeat, done };

    /// A vector memory instruction that is in flight.
    struct Access {
        const LaneAccess* access;
        double lines;
        double clocks;
    };

    void count_current();
    void count_wait(bool for_memory, bool for_others);
    void count_access(LaneAccess& access);
    void count_ended(std::size_t accesses);
    void probe_lines();

    MeteredGroup* group_ = nullptr;
    WaveProgram* program_ = nullptr;
    unsigned slot_ = 0;
    Instruction current_;
    Handover handover_ = Handover::none;
    bool ignores_result_ = false;
    double clocks_ = 0;
    std::uint64_t accesses_ = 0;         // to vector memory
    std::uint64_t awaited_accesses_ = 0; // those issued before the last wait for memory
    std::uint64_t untimed_accesses_ = 0;
    bool has_others_ = false; // accesses to the LDS or the scalar cache since the last wait for them
    std::vector<Access> in_flight_;
    std::vector<std::uint64_t> lines_;
};

class MeteredGroup final : public Shader {
public:
    void begin(Metering& shared, const GroupLaunch& launch, const Attributes& who);

    const Needs& needs() const override { return shader->needs(); }
    const Needs& needs_of_wave(unsigned wave) const override { return shader->needs_of_wave(wave); }
    WaveProgram& start(const WaveIdentity& identity) override;
    void finish(WaveProgram& program) override { static_cast<MeteredWave&>(program).finish(); }

    Metering* metering = nullptr;
    Shader* shader = nullptr;
    AgentId agent = 0;
    Occupancy occupancy{};
    double share_of_gpu = 0;  // that one wave takes
    std::uint64_t number = 0; // in the `ProbeQueue`
    std::vector<MeteredWave> waves;
    double clocks = 0;       // the sum over its waves
    double longest_wave = 0; // of those that have ended

    bool began_untimed = false;
    std::vector<std::uint8_t> lds; // only if it did
};

} // namespace durango::detail
