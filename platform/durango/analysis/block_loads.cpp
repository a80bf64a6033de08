#include <durango/analysis/block_loads.hpp>

namespace durango::detail {

std::vector<BlockLoad> find_loads(const std::vector<Sample>& samples) {
    using Role = Cause::Role;
    std::vector<BlockLoad> loads;
    for (const Sample& sample : samples) {
        BlockLoad& block = loads.emplace_back(BlockLoad{sample.group(), 0, {}});
        double work = 0;
        for (const Metric* metric : sample.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            const double share =
                cause != nullptr && cause->role() < Role::backpressure ? sample.peak_share(*cause) : 0;
            if (share > 0) {
                block.causes.emplace_back(
                    Bottleneck{sample.group(), cause->name(), cause->description(), share},
                    cause->role() == Role::busy);
                work = std::max(work, cause->role() == Role::busy ? share : 0);
                block.load += cause->role() == Role::stall ? share : 0;
            }
        }
        block.load = std::min(block.load + work, 1.0);
    }
    return loads;
}

} // namespace durango::detail
