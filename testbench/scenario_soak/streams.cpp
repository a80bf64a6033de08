#include "streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace durango::soak {
namespace {

bool conflict(const Use& a, const Use& b) {
    const bool commute = a.kind == b.kind && a.kind != Use::Kind::write;
    const bool are_apart = a.route == b.route && (a.end <= b.first || b.end <= a.first);
    return a.region == b.region && a.first != a.end && b.first != b.end && !commute && !are_apart;
}

class Synchroniser {
public:
    Synchroniser(const std::vector<Region>& regions, const std::vector<Operation>& operations)
        : before(operations.size()), regions_(regions), operations_(operations) {
        for (std::size_t index = 0; index < operations.size(); ++index) {
            order_after_conflicts(index);
        }
    }

    std::vector<Synchronisation> before;

private:
    void order_after_conflicts(std::size_t index) {
        const Operation& operation = operations_[index];
        const std::string id = operation.agent.id();
        const bool is_queue = operation.agent.kind == Agent::Kind::queue;
        std::map<std::string, std::size_t> latest; // the last conflicting operation of each other agent
        bool needs_barrier = false;
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            const std::string other = operations_[earlier].agent.id();
            for (const Use& own : operation.uses) {
                for (const Use& theirs : operations_[earlier].uses) {
                    if (!conflict(own, theirs)) {
                        continue;
                    }
                    if (other != id) {
                        latest[other] = earlier;
                    }
                    // Draws reach their targets in order. Only a barrier drops what the L1 caches hold.
                    const bool are_draws = own.route == Route::render && theirs.route == Route::render;
                    needs_barrier |= other == id ? !are_draws && earlier >= unordered_from_[id]
                                                 : own.route == Route::shader;
                }
            }
        }
        for (const auto& [other, earlier] : latest) {
            wait_for(earlier, index);
        }
        const bool is_flush = is_queue && operation.kind != Operation::Kind::work;
        if (is_queue && needs_barrier && !is_flush) {
            before[index].has_barrier = true;
            unordered_from_[id] = index;
        } else if (is_flush) {
            unordered_from_[id] = index + 1;
        }
    }

    /// The driver decides whether a target is compressed when a step is submitted. A fence does not order
    /// submissions, so work on a surface waits for a signal.
    void wait_for(std::size_t earlier, std::size_t index) {
        const Operation& operation = operations_[index];
        const bool uses_surface =
            std::any_of(operation.uses.begin(), operation.uses.end(),
                        [&](const Use& use) { return regions_[use.region].format.has_value(); });
        if (operation.prefers_fences && !uses_surface && operation.agent.kind == Agent::Kind::queue &&
            operations_[earlier].agent.kind == Agent::Kind::queue) {
            before[index].fences.push_back(earlier);
        } else if (awaited_.insert({operation.agent.stream(), earlier}).second) {
            before[index].signals.push_back(earlier);
        }
    }

    const std::vector<Region>& regions_;
    const std::vector<Operation>& operations_;
    std::map<std::string, std::size_t>
        unordered_from_; // for each queue, the first operation after its last barrier
    std::set<std::pair<std::string, std::size_t>> awaited_; // by stream and operation
};

/// Whether any operation waits for this one in that way.
bool is_awaited(std::size_t index, const std::vector<Synchronisation>& before,
                std::vector<std::size_t> Synchronisation::*waits) {
    return std::any_of(before.begin(), before.end(), [&](const Synchronisation& one) {
        return std::count((one.*waits).begin(), (one.*waits).end(), index) > 0;
    });
}

std::vector<std::string> steps_of(const Operation& operation, std::size_t index,
                                  const std::vector<Synchronisation>& before) {
    std::vector<std::string> steps;
    for (const std::size_t earlier : before[index].fences) {
        steps.push_back(fmt::format("wait_fence: {{resource: fences, offset: {}}}", earlier * 4));
    }
    if (before[index].has_barrier) {
        steps.emplace_back("barrier");
    }
    steps.insert(steps.end(), operation.steps.begin(), operation.steps.end());
    if (is_awaited(index, before, &Synchronisation::fences)) {
        steps.push_back(fmt::format("fence: {{resource: fences, offset: {}}}", index * 4));
    }
    if (is_awaited(index, before, &Synchronisation::signals)) {
        steps.push_back(fmt::format("signal: done{}", index));
    }
    if (const Agent& agent = operation.agent; !agent.submitter.empty()) {
        return {fmt::format("submit: {{queue: {}, {}steps: [{}]}}", agent.name, agent.submit_keys,
                            fmt::join(steps, ", "))};
    }
    return steps;
}

} // namespace

std::vector<Synchronisation> synchronise(const std::vector<Region>& regions,
                                         const std::vector<Operation>& operations) {
    return Synchroniser(regions, operations).before;
}

std::map<std::string, std::vector<std::string>> make_streams(const std::vector<Region>& regions,
                                                             const std::vector<Operation>& operations,
                                                             const std::vector<Synchronisation>& before) {
    std::map<std::string, std::vector<std::string>> all;
    std::map<std::pair<std::string, std::string>, std::size_t> selected; // dump offsets, by stream and name
    for (std::size_t index = 0; index < operations.size(); ++index) {
        const Operation& operation = operations[index];
        std::vector<std::string>& stream = all[operation.agent.stream()];
        // Points each name that has two regions at the one that the operation uses.
        for (const Use& use : operation.uses) {
            const Region& region = regions[use.region];
            if (std::exchange(selected[{operation.agent.stream(), region.name}], region.dump_offset) !=
                region.dump_offset) {
                stream.push_back(region.selector);
            }
        }
        for (const std::size_t earlier : before[index].signals) {
            stream.push_back(fmt::format("wait: done{}", earlier));
        }
        const std::vector<std::string> steps = steps_of(operation, index, before);
        stream.insert(stream.end(), steps.begin(), steps.end());
    }
    return all;
}

} // namespace durango::soak
