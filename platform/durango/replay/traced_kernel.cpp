#include <durango/replay/traced_kernel.hpp>

#include <durango/core/line.hpp>

#include <utility>

namespace durango::detail {

void TracedKernel::attach(Shader::Needs& needs) {
    needs.code_address = code_address_;
    needs.profile = &cycles_;
    needs_ = needs;
}

void TracedKernel::count_issue(const TraceRow& row) {
    LineProfile& entry = instructions_[row.counter];
    if (!entry.traced) {
        entry.line = row.source_line;
        entry.traced = TracedInstruction{row.counter, row.opcode};
    }
    entry.counts.instructions += row.continues ? 0 : 1;
}

void TracedKernel::count_access(const TraceRow& row, const LaneAccess& access) {
    TracedInstruction& traced = *instructions_.at(row.counter).traced;
    traced.bytes += std::uint64_t{count_lanes(access.active)} * access.size;
    if (row.space == TraceRow::Space::shared) {
        return;
    }
    std::array<std::uint64_t, warp_size> lines{};
    auto* end = lines.begin();
    for_each_lane(access.active, [&](unsigned lane) {
        if (const std::uint64_t line = line_of(access.address[lane]);
            std::find(lines.begin(), end, line) == end) {
            *end++ = line;
        }
    });
    traced.cache_lines += static_cast<std::uint64_t>(end - lines.begin());
}

KernelProfile TracedKernel::profile(std::string name) const {
    KernelProfile kernel{std::move(name), needs_.vgprs, needs_.sgprs, static_cast<unsigned>(needs_.lds.value),
                         0};
    ShaderProfile unclaimed = cycles_; // where the code wraps, the lowest address gets the cycles
    for (const auto& [counter, entry] : instructions_) {
        LineProfile& line = kernel.lines.emplace_back(entry);
        line.counts = std::exchange(unclaimed.at(offset_of(counter)), {});
        line.counts.instructions = entry.counts.instructions; // the compute unit also counts inserted waits
    }
    return kernel;
}

} // namespace durango::detail
