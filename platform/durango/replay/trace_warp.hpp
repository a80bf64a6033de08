/// Replays one warp as a half-filled wave. It inserts a wait before the first instruction that uses a load's
/// register, and before one that awaits groups of asynchronous copies.
#pragma once

#include <durango/replay/traced_kernel.hpp>

#include <bitset>
#include <functional>

namespace durango::detail {

class TraceWarp final : public WaveProgram {
public:
    /// Gives the GPU's address for a traced one.
    using Translation = std::function<std::uint64_t(std::uint64_t)>;

    /// The kernel and the translation must outlive the wave.
    void start(TracedKernel& kernel, const Translation& translate, WarpTrace rows, unsigned slot);
    Instruction next() override;
    void describe(LaneAccess& access) override;
    void deliver(const LaneAccess& /*access*/) override {} // a trace has no values

private:
    Instruction wait_for(const TraceRow& row) const;
    void issue(const TraceRow& row);

    TracedKernel* kernel_ = nullptr;
    const Translation* translate_ = nullptr;
    WarpTrace rows_;
    std::size_t next_ = 0;
    unsigned slot_ = 0;

    // Vector accesses are numbered from 1, and end in order.
    std::array<std::uint64_t, TraceRow::register_count> loaded_by_{};
    std::bitset<TraceRow::register_count> loaded_by_other_;
    std::uint64_t issued_ = 0;
    std::uint64_t awaited_ = 0;
    std::uint64_t last_copy_ = 0;
    std::uint64_t last_other_access_ = 0;
    std::vector<std::uint64_t> group_ends_; // the last copy at the time that each group was closed
    bool has_waited_ = false;               // for the next row
};

} // namespace durango::detail
