#include <durango/analysis/bottlenecks.hpp>

namespace durango::detail {
namespace {

using Role = Cause::Role;

/// A block whose own work and stalls fill this much of the time counts as saturated.
constexpr double saturation = 0.85;
constexpr double least_share_listed = 0.02;
constexpr std::size_t most_listed = 5;

std::string block_name(const std::string& group) {
    return group.substr(group.rfind('.') + 1);
}

} // namespace

std::vector<BlockLoad> find_loads(const StatisticsList& blocks, Time elapsed, const Selection& selection) {
    std::vector<BlockLoad> loads;
    for (const Sample& sample :
         sample_groups(elapsed == Time{} ? StatisticsList{} : blocks, elapsed, selection)) {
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

std::vector<Bottleneck> find_bottlenecks(const StatisticsList& blocks, Time elapsed,
                                         const Selection& selection) {
    if (elapsed == Time{}) {
        return {};
    }
    std::vector<Bottleneck> found;
    std::vector<Bottleneck> windows;
    bool saturated = false;
    for (const Sample& sample : sample_groups(blocks, elapsed, selection)) {
        double load = 0;
        for (const Metric* metric : sample.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            if (cause == nullptr || cause->role() >= Role::backpressure) {
                continue;
            }
            const double share = sample.peak_share(*cause);
            const bool is_window = cause->role() == Role::window;
            load += is_window ? 0 : share;
            if (share >= least_share_listed) {
                (is_window ? windows : found)
                    .push_back({block_name(sample.group()), cause->name(), cause->description(), share});
            }
        }
        saturated = saturated || load >= saturation;
    }
    if (!saturated) {
        found.insert(found.end(), windows.begin(), windows.end());
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a.share > b.share; });
    found.resize(std::min(found.size(), most_listed));
    return found;
}

} // namespace durango::detail
