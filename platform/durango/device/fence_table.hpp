/// The memory of a device's fences, and who waits for each.
#pragma once

#include <durango/core/agenda.hpp>
#include <durango/device/back_door.hpp>
#include <durango/device/fence.hpp>
#include <durango/device/resource_table.hpp>

namespace durango::detail {

class FenceTable {
public:
    FenceTable(sc_core::sc_object& owner, ResourceTable& resources, BackDoor& back_door)
        : event_queue_(EventQueue::of(owner)), resources_(resources), back_door_(back_door) {}

    /// Both throw `InputError`.
    Fence create();
    Fence create(const Buffer& word);

    /// Notifies the event of a fence that has just been signalled.
    void notify(const Fence& fence);
    /// Calls the actions whose fences have reached their values, however those were written.
    void check_all();

    /// Called when the host has signalled a fence. It must call `check_all`.
    std::function<void(const Buffer&)> on_host_signal;

private:
    friend class durango::Fence;

    std::uint32_t value_at(std::uint64_t address) const;

    std::shared_ptr<EventQueue> event_queue_;
    ResourceTable& resources_;
    BackDoor& back_door_;
    Buffer unused_; // the rest of the newest page of fences
    /// By the fence's address, and then the value that each waits for.
    std::multimap<std::pair<std::uint64_t, std::uint32_t>, std::function<void()>> actions_;
    std::map<std::uint64_t, sc_core::sc_event> events_;
};

} // namespace durango::detail
