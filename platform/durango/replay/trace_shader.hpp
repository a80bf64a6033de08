/// Runs traced kernels on one queue, one after another.
#pragma once

#include <durango/core/pool.hpp>
#include <durango/device/resource_table.hpp>
#include <durango/replay/kernel_trace.hpp>
#include <durango/replay/trace_warp.hpp>
#include <durango/shader/compute_unit_config.hpp>

#include <unordered_map>

namespace durango::detail {

/// What the queues of one replay share.
struct TracedProgram {
    enum class Warning { shared_queues, trimmed, missing_blocks, bulk_copies };

    ResourceTable& memory;
    ComputeUnitConfig config;
    /// For a bad line or a full memory, since no exception may be thrown through the kernel.
    std::function<void(const InputError&)> on_error;

    std::map<std::string, TracedKernel> kernels = {};
    /// Every 64 KiB of the traced addresses gets a page of DRAM when it is first touched.
    std::unordered_map<std::uint64_t, VirtualAddress> pages = {};
    std::map<Warning, std::string> warnings = {}; // the first of each kind
};

class TraceShader final : public Shader {
public:
    explicit TraceShader(TracedProgram& program) : program_(program) {}

    /// The waves of the kernel before must have ended. Throws `InputError`.
    Grid load(const std::string& name, std::unique_ptr<KernelTrace> trace);

    const Needs& needs() const override { return needs_; }
    WaveProgram& start(const WaveIdentity& identity) override;
    void finish(WaveProgram& program) override { warps_.give(static_cast<TraceWarp&>(program)); }

private:
    void read_block(const WaveIdentity& first);
    std::uint64_t translate(std::uint64_t traced);

    TracedProgram& program_;
    TraceWarp::Translation translation_ = [this](std::uint64_t traced) { return translate(traced); };
    std::unique_ptr<KernelTrace> trace_;
    TracedKernel* kernel_ = nullptr;
    Needs needs_;
    std::vector<WarpTrace> block_;
    Pool<TraceWarp> warps_;
};

} // namespace durango::detail
