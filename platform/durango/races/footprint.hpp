/// The bytes that one running command has read and written so far.
#pragma once

#include <durango/races/access.hpp>
#include <durango/races/byte_set.hpp>

#include <list>
#include <optional>

namespace durango::detail {

class RaceDetector;

struct FootprintPart {
    std::shared_ptr<Access> access;
    std::size_t number = 0; // in its footprint
    ByteSet bytes = {};
    /// The parts, this one included, that it can race with inside the command.
    std::vector<FootprintPart*> conflicting = {};
    /// The bytes of the waves that have been checked, while a group's are compared with each other.
    ByteSet bytes_in_group = {};
    /// A shader's first read, if that came before any write. Later ones may get the command's own data.
    std::optional<AddressRange> first_read = {};
};

class Footprint {
public:
    Footprint(RaceDetector& owner, std::shared_ptr<Task> command)
        : detector(owner), task(std::move(command)) {}

    /// Null if the resource needs no tracking.
    FootprintPart* part_for(ResourceId resource, AccessType kind, AccessPath path,
                            Granularity granularity = Granularity::bytes);
    void add(ResourceId resource, AddressRange range, AccessType kind, AccessPath path,
             Granularity granularity = Granularity::bytes);

    void add_target(ResourceId resource, AddressRange range, AccessPath path, bool reads, bool writes);

    /// Says what the command is able to write.
    void allow_writes(AddressRange range) { writable_.push_back(range); }
    bool may_write(AddressRange range) const;

    RaceDetector& detector;
    const std::shared_ptr<Task> task;
    std::list<FootprintPart> parts;
    std::vector<TargetUse> targets;
    /// The uses of the same targets by later draws of the queue that have ended first.
    std::vector<TargetUse> later_targets;

private:
    std::vector<AddressRange> writable_;
};

} // namespace durango::detail
