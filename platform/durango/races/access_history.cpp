/// The part of `AccessHistory` that keeps the entries.
#include <durango/races/access_history.hpp>

#include <durango/races/cache_rules.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {
namespace {

/// Whether all that could race with `earlier` is sure to be found in `later` too.
bool replaces(const Access& later, const Access& earlier) {
    if (earlier.kind == AccessType::unmap) {
        return later.is_mapping();
    }
    if (!later.reads()) {
        return true;
    }
    const Task& task = *earlier.task;
    return later.kind == earlier.kind && later.path == earlier.path &&
           (task.timeline == later.task->timeline ? task.number <= later.task->number
                                                  : task.precedes(*later.task));
}

/// What the host writes before the start is not a frame that the display is meant to show.
bool is_data_for(const Access& access, const Access& earlier) {
    const Agent* const agent = agent_with(access.task->origin.agent);
    const bool is_display = agent != nullptr && agent->kind == AgentKind::display;
    return earlier.writes() && !earlier.is_mapping() && !(is_display && earlier.path == AccessPath::host);
}

} // namespace

void AccessHistory::add(const std::shared_ptr<const Access>& access, ByteSet::Pages bytes) {
    for (auto& [page, in_page] : bytes) {
        in_page.shrink();
    }
    if (!bytes.empty()) {
        forget_targets_in({bytes.begin()->first * page_size, (bytes.rbegin()->first + 1) * page_size});
    }
    check(*access, bytes);
    for (auto& [page, in_page] : bytes) {
        add_to_page(page, {access, std::move(in_page)});
    }
}

/// A draw can have no race on a target that the queue's draw before it did not have, unless something came in
/// between. So it just takes that one's place, whatever the target's size.
void AccessHistory::add(const TargetUse& target) {
    constexpr std::size_t most_targets = 32;
    const Access& access = *target.access;
    for (const TargetUse& last : targets_) {
        const Task& task = *last.access->task;
        if (last.access->resource == access.resource && last.access->kind == access.kind &&
            last.range.first == target.range.first && last.range.end == target.range.end &&
            (last.also_reads || !target.also_reads) && task.timeline == access.task->timeline &&
            task.number < access.task->number) {
            last.access->task = access.task;
            return;
        }
    }
    if (target.also_reads) {
        Access read = access;
        read.kind = AccessType::read;
        check(read, pages_of(target.range));
    }
    add(target.access, pages_of(target.range));
    if (targets_.size() == most_targets) {
        targets_.erase(targets_.begin());
    }
    targets_.push_back(target);
}

void AccessHistory::forget_targets_in(AddressRange range) {
    targets_.erase(std::remove_if(targets_.begin(), targets_.end(),
                                  [range](const TargetUse& one) { return one.range.overlaps(range); }),
                   targets_.end());
}

void AccessHistory::add_to_page(std::uint64_t page, Entry added) {
    const Access& access = *added.access;
    const PageFlags flags = flags_of(page);
    Entries& entries = pages_[page];
    Entries stale_copies;
    for (Entry& entry : entries) {
        if (!entry.bytes.may_overlap(added.bytes)) {
            continue;
        }
        const PageBytes common = entry.bytes.common_with(added.bytes);
        if (common.empty()) {
            continue;
        }
        const Access& earlier = *entry.access;
        if (entry.is_stale_copy) {
            const bool is_overwritten = access.path == AccessPath::host && access.writes();
            entry.bytes.remove(access.path == earlier.path || is_overwritten ? common : PageBytes{});
            continue;
        }
        added.found_data = added.found_data || is_data_for(access, earlier);
        if (access.writes() && bypasses_cache_of(earlier, access, flags) &&
            flush_for(earlier, flags) != RaceFix::write_barrier) {
            stale_copies.push_back({entry.access, common, false, true, entry.flushes});
        }
        if (replaces(access, earlier)) {
            entry.bytes.remove(common);
        }
    }
    for (Entry& copy : stale_copies) {
        for (Entry& entry : entries) {
            if (entry.is_stale_copy && entry.access == copy.access) {
                entry.bytes.remove(copy.bytes);
            }
        }
        entries.push_back(std::move(copy));
    }
    entries.erase(
        std::remove_if(entries.begin(), entries.end(), [](const Entry& one) { return one.bytes.empty(); }),
        entries.end());
    entries.push_back(std::move(added));
}

void AccessHistory::add_flush(const std::shared_ptr<const Task>& task, RaceFix kind, AddressRange range) {
    range = {line_of(range.first), range.is_endless() ? range.end : line_of(range.end + line_size - 1)};
    forget_targets_in(range);
    for (auto page = pages_.lower_bound(range.first / page_size);
         page != pages_.end() && page->first * page_size < range.end; ++page) {
        const PageFlags flags = flags_of(page->first);
        const AddressRange flushed = PageBytes(range, page->first).bounds();
        for (Entry& entry : page->second) {
            const Task& earlier = *entry.access->task;
            const AddressRange offsets{std::max(flushed.first, entry.bytes.bounds().first),
                                       std::min(flushed.end, entry.bytes.bounds().end)};
            const auto is_as_good = [&](const Flush& flush) {
                return flush.task->timeline == task->timeline && flush.offsets.first <= offsets.first &&
                       flush.offsets.end >= offsets.end;
            };
            if (offsets.first < offsets.end && flush_for(*entry.access, flags) == kind &&
                (kind != RaceFix::write_barrier || earlier.origin.agent == task->origin.agent) &&
                earlier.precedes(*task) &&
                std::none_of(entry.flushes.begin(), entry.flushes.end(), is_as_good)) {
                entry.flushes.push_back({task, offsets});
            }
        }
    }
}

void AccessHistory::forget(AddressRange range) {
    pages_.erase(pages_.lower_bound(range.first / page_size),
                 pages_.lower_bound(divide_up(range.end, page_size)));
}

void AccessHistory::for_each_access(AddressRange range, const Visitor& visit) const {
    for (auto page = pages_.lower_bound(range.first / page_size);
         page != pages_.end() && page->first * page_size < range.end; ++page) {
        for (const Entry& entry : page->second) {
            if (!entry.bytes.common_with(PageBytes(range, page->first)).empty()) {
                std::vector<const Task*> flushes;
                flushes.reserve(entry.flushes.size());
                for (const Flush& flush : entry.flushes) {
                    flushes.push_back(flush.task.get());
                }
                visit(*entry.access, flushes);
            }
        }
    }
}

} // namespace durango::detail
