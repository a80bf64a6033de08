/// Sorts the memory instructions of one shader into the parts of a footprint.
#pragma once

#include <durango/races/group_log.hpp>
#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// Of an instruction that moves data.
inline AccessType access_kind_of(const LaneAccess& access) {
    return !access.writes() ? AccessType::read : access.reads() ? AccessType::atomic : AccessType::write;
}

class ShaderAccesses {
public:
    explicit ShaderAccesses(Footprint& footprint) : footprint_(footprint) {}

    /// What the command cannot write goes straight into its footprint, and the rest into the wave's list.
    /// Lanes outside `covered` only complete a quad, so what they read from the latter does not count.
    void add(const LaneAccess& access, const CodePlace& place, LaneMask covered, RunList& list);
    void add_in_gds(const LaneAccess& access, const CodePlace& place, RunList& list);

private:
    /// Where the accesses of one instruction to one resource go.
    struct Target {
        std::uint64_t offset = ~std::uint64_t{0};
        ResourceId resource = 0;
        FootprintPart* part = nullptr; // null if the resource is not tracked
        std::size_t site = 0;
        bool may_be_written = false;
        AddressRange last_mips{0, 0}; // what the instruction has added already
    };

    void find_target(Target& target, const LaneAccess& access, const CodePlace& place, AccessPath path);
    void add_mips(Target& target, const LaneAccess& access);
    void add_range(const Target& target, AddressRange range, RunList* list);

    Footprint& footprint_;
    std::array<Target, 64> targets_; // direct-mapped, by the instruction's offset
    Pieces pieces_;
};

} // namespace durango::detail
