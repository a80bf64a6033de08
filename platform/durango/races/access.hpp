/// The unit in which the race detector remembers: all that one command does to one resource in one way.
#pragma once

#include <durango/core/line.hpp>
#include <durango/races/race.hpp>
#include <durango/races/timeline.hpp>

namespace durango::detail {

namespace isa {
struct CodeObject;
}

/// The caches that an access goes through.
enum class AccessPath : std::uint8_t {
    memory, ///< none: DMA engines, the display, generators and the fetch of indices
    io,     ///< none, but it probes the CPU's caches
    l2,
    render,
    cpu,
    host, ///< untimed, and sees into every cache
};

enum class Granularity : std::uint8_t {
    bytes,
    mips,   ///< whole mips stand for the texels that are read
    target, ///< a draw's whole target or stream output, which a queue's draws reach in order
};

/// An instruction of a shader.
struct CodePlace {
    std::string_view kernel = {};
    const isa::CodeObject* code = nullptr; // null unless it is compiled
    std::uint64_t offset = 0;
};

/// An instruction, with an outline of the bytes that it has used.
struct AccessSite {
    CodePlace place;
    AddressRange bounds{~std::uint64_t{0}, 0};
    ByteMask bytes_of_lines = 0;
    std::array<bool, 2> has_raced{}; // with another wave of its group, and with another group
};

/// Stands for the LDS. Resource 0 stands for the bytes of the GDS that no resource has.
constexpr ResourceId lds_resource = ~ResourceId{0};

struct Access {
    std::shared_ptr<const Task> task;
    ResourceId resource;
    AccessType kind;
    AccessPath path;
    bool is_placed = false;
    Granularity granularity = Granularity::bytes;
    std::vector<AccessSite> sites = {};

    bool reads() const { return kind == AccessType::read || kind == AccessType::atomic; }
    bool writes() const { return kind != AccessType::read; }
    bool is_mapping() const { return kind == AccessType::map || kind == AccessType::unmap; }

    /// The first instruction whose outline holds the address.
    CodePlace place_at(std::uint64_t address) const {
        for (const AccessSite& site : sites) {
            if (site.bounds.overlaps({address, address + 1}) &&
                (site.bytes_of_lines >> offset_in_line(address) & 1) != 0) {
                return site.place;
            }
        }
        return {};
    }
};

/// A draw's use of a whole target or stream output.
struct TargetUse {
    std::shared_ptr<Access> access;
    AddressRange range;
    bool also_reads; // before it writes
};

constexpr bool kinds_conflict(AccessType one, AccessType other) {
    return one != other || (one != AccessType::read && one != AccessType::atomic);
}

} // namespace durango::detail
