/// What the race detector reports: two accesses that nothing orders, or a use of memory that is wrong at any
/// timing.
#pragma once

#include <durango/core/names.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace durango::detail {

enum class RaceKind {
    read_after_write,
    write_after_read,
    write_after_write,
    unflushed_write, ///< the two are ordered, but no flush is sure to write the first back in between
    stale_copy,      ///< no flush is sure to drop the copy that the first access left in the reader's cache
    never_written,
    not_mapped,
    feedback, ///< a draw's shader uses the draw's own target
    aliased,  ///< a placed resource is read after another was written in its place
};

enum class RaceFix {
    wait,
    barrier,
    group_barrier,
    split_work,
    flush_gpu_caches,
    flush_cpu_cache,
    write_barrier,
    write_first,
    map_first,
    unmap_later,
    second_surface,
    move_resource,
};

/// `map` and `unmap` are those of a transient resource. They conflict with other accesses as writes do.
enum class AccessType : std::uint8_t { read, write, atomic, map, unmap };

/// The names under which the data shares are reported.
constexpr const char* lds_name = "LDS";
constexpr const char* gds_name = "GDS";

const Choices<RaceKind>& race_kinds();
const Choices<RaceFix>& race_fixes();
const Choices<AccessType>& access_types();

constexpr bool is_unordered(RaceKind kind) {
    return kind <= RaceKind::write_after_write;
}

constexpr RaceKind race_between(AccessType first, AccessType second) {
    return first == AccessType::read    ? RaceKind::write_after_read
           : second == AccessType::read ? RaceKind::read_after_write
                                        : RaceKind::write_after_write;
}

struct Race {
    /// A text that does not apply is empty.
    struct Party {
        AccessType access;
        std::string resource;
        std::string agent;
        std::string step;
        std::string place; ///< of the step: FILE:LINE
        std::string kernel;
        std::string source; ///< of a compiled shader's instruction: FILE:LINE
    };

    RaceKind kind;
    RaceFix fix;
    std::optional<RaceFix> flush; ///< what the first must do before it signals, if the fix is `wait`
    std::string resource;
    std::uint64_t offset;       ///< of the first byte that was found
    std::optional<Party> first; ///< none for a resource that was never mapped
    Party second;
    bool expected = false;
    bool fails = false; ///< it makes the run fail
};

} // namespace durango::detail
