/// Tells the race detector what each command reads and writes, and what it waits for.
#pragma once

#include <durango/device/commands.hpp>
#include <durango/device/queue.hpp>
#include <durango/device/resource_table.hpp>
#include <durango/races/race_detector.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {

class RaceTracker {
public:
    RaceTracker(const PageTable& pages, const ResourceTable& resources);

    /// Sets `command.origin.footprint`, and returns callbacks that also follow the command.
    Queue::Callbacks track(Command& command, const Agent& agent, Timeline& timeline,
                           Queue::Callbacks callbacks);

    void on_host_write(const Buffer& buffer);

    /// The GPU has the driver's buffer until the commands before `position` have ended.
    void lend(AddressRange buffer, Timeline::Position position);
    /// A core's `submit` has waited until the GPU was done with the buffer.
    void take_back(AddressRange buffer, Timeline& timeline, Task& submit);

    RaceDetector detector;
    /// Whether a program submits the commands. It is taken to know of all that have ended.
    bool host_sees_ends = false;

private:
    struct Effects;

    VectorClock host_clock() const;
    void as_host(const std::function<void(Footprint&)>& action);
    void note_new_resources();
    /// Adds nothing if the resource is in that state already.
    void add_mapping(Footprint& footprint, const Buffer& buffer, AccessType kind, AccessPath path);
    /// Returns the number of the plane's task that it replaces.
    std::uint64_t show(const command::Flip::Change& change, const Task& flip);

    const ResourceTable& resources_;
    Timeline& host_;
    std::array<Timeline*, Display::planes> planes_{};
    std::size_t resources_seen_ = 0;
    std::map<std::uint64_t, AccessType> mappings_;     // of transient buffers, by address
    std::map<std::uint64_t, Timeline::Position> lent_; // by address
};

} // namespace durango::detail
