/// Which accesses see each other's caches, as in the table of flushes in docs/sharing.md.
#pragma once

#include <durango/memory/page_table.hpp>
#include <durango/races/access.hpp>

namespace durango::detail {

/// The flush that empties the cache or buffer that an access uses, if it uses one.
inline std::optional<RaceFix> flush_for(const Access& access, const PageFlags& flags) {
    if (access.path == AccessPath::l2 || access.path == AccessPath::render) {
        return RaceFix::flush_gpu_caches;
    }
    if (access.path != AccessPath::cpu || (!flags.cpu_cached && !access.writes())) {
        return std::nullopt;
    }
    return flags.cpu_cached ? RaceFix::flush_cpu_cache : RaceFix::write_barrier;
}

/// Whether `other` reaches memory without looking into the cache or buffer that `access` uses.
inline bool bypasses_cache_of(const Access& access, const Access& other, const PageFlags& flags) {
    const std::optional<RaceFix> flush = flush_for(access, flags);
    if (!flush || other.path == AccessPath::host) {
        return false;
    }
    if (flush == RaceFix::write_barrier) {
        return other.task->origin.agent != access.task->origin.agent;
    }
    return other.path != access.path &&
           (flush == RaceFix::flush_gpu_caches || (other.path != AccessPath::io && !flags.gpu_coherent));
}

} // namespace durango::detail
