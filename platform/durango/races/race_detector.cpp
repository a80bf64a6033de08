#include <durango/races/race_detector.hpp>

#include <durango/soc/agents.hpp>

namespace durango::detail {
namespace {

AddressRange fence_word_at(std::uint64_t address) {
    return {address, address + sizeof(std::uint32_t)};
}

} // namespace

Footprint& RaceDetector::open(Timeline& timeline, Task::Origin origin) {
    const std::shared_ptr<Task> task = timeline.submit(origin);
    task->turn = next_turn();
    return open_.try_emplace({task->timeline, task->number}, *this, task).first->second;
}

/// Writes go before reads, since a command may read what it has written itself.
void RaceDetector::commit(Footprint& footprint) {
    for (FootprintPart& part : footprint.parts) {
        if (part.first_read) {
            history.check(*part.access, pages_of(*std::exchange(part.first_read, std::nullopt)));
        }
    }
    commit(footprint.targets, *footprint.task);
    for (const bool reads : {false, true}) {
        for (FootprintPart& part : footprint.parts) {
            if (part.access->reads() == reads && !part.bytes.empty()) {
                commit(part);
            }
        }
    }
    commit(footprint.later_targets, *footprint.task);
}

/// A queue's draws may end in any order, but the history must get them in the order of submission,
/// since each replaces the one before. So a use waits for the last earlier draw to its target that has not
/// ended.
void RaceDetector::commit(std::vector<TargetUse>& targets, const Task& holder) {
    if (targets.empty()) {
        return;
    }
    const auto newest = std::make_reverse_iterator(open_.lower_bound({holder.timeline, holder.number}));
    const auto none = std::make_reverse_iterator(open_.lower_bound({holder.timeline, 0}));
    for (const TargetUse& target : std::exchange(targets, {})) {
        const auto earlier = std::find_if(newest, none, [&target](const auto& open) {
            return std::any_of(open.second.targets.begin(), open.second.targets.end(),
                               [&target](const TargetUse& one) { return one.range.overlaps(target.range); });
        });
        if (earlier != none) {
            earlier->second.later_targets.push_back(target);
        } else {
            history.add(target);
        }
    }
}

void RaceDetector::commit(FootprintPart& part) {
    ByteSet::Pages bytes = part.bytes.take();
    for (auto page = bytes.begin(); part.access->writes() && page != bytes.end(); ++page) {
        for (auto fence = fences_.lower_bound(page->first * page_size);
             fence != fences_.end() && fence->first / page_size == page->first; ++fence) {
            if (!page->second.common_with(PageBytes(fence_word_at(fence->first), page->first)).empty()) {
                fence->second.released = {};
            }
        }
    }
    history.add(part.access, std::move(bytes));
}

void RaceDetector::close(Footprint& footprint) {
    commit(footprint);
    open_.erase({footprint.task->timeline, footprint.task->number});
}

void RaceDetector::commit_all() {
    for (auto& [key, footprint] : open_) {
        if (footprint.task->has_started) {
            commit(footprint);
        }
    }
}

VectorClock RaceDetector::ended() const {
    VectorClock clock;
    for (const Timeline& timeline : timelines_) {
        const auto oldest = open_.lower_bound({timeline.index(), 0});
        const bool is_busy = oldest != open_.end() && oldest->first.first == timeline.index();
        clock.raise(timeline.index(), is_busy ? oldest->first.second - 1 : timeline.last_number());
    }
    return clock;
}

void RaceDetector::begin_fence_write(const Task& task, std::uint64_t address, std::uint32_t value) {
    fences_[address].in_flight.emplace_back(&task, value);
}

void RaceDetector::end_fence_write(const Task& task, std::uint64_t address) {
    FenceWord& fence = fences_[address];
    const auto write = std::find_if(fence.in_flight.begin(), fence.in_flight.end(),
                                    [&task](const auto& one) { return one.first == &task; });
    fence.released.add(write->second, task.end_clock());
    fence.in_flight.erase(write);
}

VectorClock RaceDetector::clock_of_fence(std::uint64_t address, std::uint32_t value) {
    FenceWord& fence = fences_[address];
    fence.is_awaited = true;
    if (value == 0) {
        return {};
    }
    if (const VectorClock* clock = fence.released.find(value)) {
        return *clock;
    }
    for (const auto& [task, written] : fence.in_flight) {
        if (written >= value) {
            return task->end_clock();
        }
    }
    // An ordinary write has set the word.
    VectorClock clock;
    history.for_each_access(fence_word_at(address), [&clock](const Access& access, const auto& /*flushes*/) {
        clock.join(access.writes() ? access.task->end_clock() : VectorClock{});
    });
    for (const auto& [key, footprint] : open_) {
        if (footprint.task->has_started && footprint.may_write(fence_word_at(address))) {
            clock.join(footprint.task->end_clock());
        }
    }
    return clock;
}

VectorClock RaceDetector::clock_of_users(AddressRange range, const Task& map) const {
    VectorClock clock;
    const auto add = [&](const Task* task) {
        const Agent* const agent = agent_with(task->origin.agent);
        if (agent != nullptr && (agent->kind == AgentKind::queue || agent->kind == AgentKind::dma) &&
            task->has_ended && map.started_after.includes(*task->submitted_after)) {
            clock.join(task->end_clock());
        }
    };
    history.for_each_access(range, [&](const Access& access, const std::vector<const Task*>& flushes) {
        add(access.task.get());
        std::for_each(flushes.begin(), flushes.end(), add);
    });
    return clock;
}

std::vector<Race> RaceDetector::findings() {
    commit_all();
    return log.findings();
}

/// A wait polls memory, so it relies on the flushes that follow an ordinary write of its word.
std::set<std::size_t> RaceDetector::needed_flushes() {
    commit_all();
    std::set<std::size_t> needed = history.needed_flushes();
    const auto add_flushes = [&needed](const Access& access, const std::vector<const Task*>& flushes) {
        if (access.writes() && !flushes.empty()) {
            needed.insert(flushes.front()->flush);
        }
    };
    for (const auto& [address, fence] : fences_) {
        if (fence.is_awaited) {
            history.for_each_access(fence_word_at(address), add_flushes);
        }
    }
    return needed;
}

} // namespace durango::detail
