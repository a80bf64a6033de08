/// The part of `AccessHistory` that decides what is wrong with an access, and what would fix it.
#include <durango/races/access_history.hpp>

#include <durango/races/cache_rules.hpp>

namespace durango::detail {
namespace {

/// The draws of one queue reach a target in order.
bool are_ordered_draws(const Access& one, const Access& other) {
    return one.granularity == Granularity::target && other.granularity == Granularity::target &&
           one.task->timeline == other.task->timeline && one.resource == other.resource;
}

bool are_aliases(const Access& one, const Access& other) {
    return one.resource != other.resource && one.is_placed && other.is_placed;
}

bool needs_write_back(const Access& first, const Access& second, const PageFlags& flags) {
    return first.writes() && second.kind != AccessType::map && bypasses_cache_of(first, second, flags);
}

} // namespace

void AccessHistory::check(const Access& access, const ByteSet::Pages& bytes) {
    std::optional<std::pair<const Access*, std::uint64_t>> unwritten; // the mapping, and an address
    bool has_data = false;
    for (const auto& [page, in_page] : bytes) {
        for (const Entry& entry : pages_[page]) {
            if (!entry.bytes.may_overlap(in_page)) {
                continue;
            }
            const PageBytes common = entry.bytes.common_with(in_page);
            if (common.empty()) {
                continue;
            }
            const Overlap overlap{entry, access, page, common};
            check(overlap);
            if (entry.access->kind == AccessType::map && !unwritten) {
                unwritten = {entry.access.get(), overlap.address()};
            }
            has_data =
                has_data || (entry.access->writes() && !entry.access->is_mapping() && !entry.is_stale_copy);
        }
    }
    if (unwritten && access.reads() && (access.granularity == Granularity::bytes || !has_data)) {
        log_.add(RaceKind::never_written, RaceFix::write_first, unwritten->second, {*unwritten->first},
                 {access});
    }
}

void AccessHistory::check(const Overlap& overlap) {
    const Access& earlier = *overlap.entry.access;
    const Access& access = overlap.access;
    const bool is_ordered = earlier.task->precedes(*access.task);
    if (overlap.entry.is_stale_copy) {
        if (is_ordered && access.reads() && access.path == earlier.path) {
            require_flush(overlap, RaceKind::stale_copy);
        }
    } else if (!kinds_conflict(earlier.kind, access.kind) || are_ordered_draws(earlier, access)) {
        return;
    } else if (earlier.task == access.task) {
        check_within_task(overlap);
    } else if (!is_ordered) {
        report_unordered(overlap);
    } else if (earlier.kind == AccessType::unmap) {
        if (!access.is_mapping() && access.path != AccessPath::host) {
            log_.add(RaceKind::not_mapped,
                     earlier.path == AccessPath::host ? RaceFix::map_first : RaceFix::unmap_later,
                     overlap.address(), {earlier}, {access});
        }
    } else if (earlier.writes() && access.reads() && are_aliases(earlier, access) &&
               earlier.path != AccessPath::host) {
        log_.add(RaceKind::aliased, RaceFix::move_resource, overlap.address(), {earlier}, {access});
    } else if (needs_write_back(earlier, access, flags_of(overlap.page))) {
        require_flush(overlap, RaceKind::unflushed_write);
    }
}

/// Races between a command's waves are found while it runs.
void AccessHistory::check_within_task(const Overlap& overlap) {
    const Access& earlier = *overlap.entry.access;
    const Access& access = overlap.access;
    const bool is_target = earlier.granularity == Granularity::target;
    const Access& other = is_target ? access : earlier;
    if (is_target != (access.granularity == Granularity::target) && other.path == AccessPath::l2) {
        log_.add(RaceKind::feedback, RaceFix::second_surface, overlap.address(),
                 {is_target ? earlier : access}, {other});
    } else if (are_aliases(earlier, access) && access.path == AccessPath::l2) {
        log_.add(RaceKind::aliased, RaceFix::move_resource, overlap.address(), {earlier}, {access});
    }
}

/// The fix keeps the order of submission that this run had, unless a read then has nothing to read.
void AccessHistory::report_unordered(const Overlap& overlap) {
    const Access& earlier = *overlap.entry.access;
    const Access& access = overlap.access;
    if (access.task->precedes(*earlier.task)) {
        return; // a wait has seen its write of a fence before its command ended
    }
    const bool is_one_queue = earlier.task->timeline == access.task->timeline;
    bool is_reversed = access.task->turn < earlier.task->turn;
    if (is_one_queue) {
        is_reversed = access.task->number < earlier.task->number;
    } else if (earlier.is_mapping() || access.is_mapping()) {
        is_reversed =
            earlier.kind == AccessType::unmap ? !access.is_mapping() : access.kind == AccessType::map;
    } else if (earlier.writes() != access.writes() && !overlap.entry.found_data) {
        is_reversed = access.writes();
    }
    const Access& first = is_reversed ? access : earlier;
    const Access& second = is_reversed ? earlier : access;
    const PageFlags flags = flags_of(overlap.page);
    const std::optional<RaceFix> flush =
        needs_write_back(first, second, flags) ? flush_for(first, flags) : std::nullopt;
    log_.add(race_between(first.kind, second.kind),
             is_one_queue ? flush.value_or(RaceFix::barrier) : RaceFix::wait, overlap.address(), {first},
             {second}, is_one_queue ? std::nullopt : flush);
}

void AccessHistory::require_flush(const Overlap& overlap, RaceKind kind) {
    PageBytes left = overlap.bytes;
    for (const Flush& flush : overlap.entry.flushes) {
        const PageBytes flushed = left.common_with(PageBytes(flush.offsets, 0));
        if (!flushed.empty() &&
            (flush.task == overlap.access.task || flush.task->precedes(*overlap.access.task))) {
            needed_flushes_.insert(flush.task->flush);
            left.remove(flushed);
        }
    }
    const Access& earlier = *overlap.entry.access;
    if (!left.empty()) {
        log_.add(kind, *flush_for(earlier, flags_of(overlap.page)),
                 overlap.page * page_size + left.bounds().first, {earlier}, {overlap.access});
    }
}

} // namespace durango::detail
