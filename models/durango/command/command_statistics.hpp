#pragma once

#include <durango/core/statistics.hpp>

namespace durango::detail {

/// `cp.*`. The queues share them, so a time counts once however many queues it applies to.
struct CommandStatistics : Statistics {
    explicit CommandStatistics(const Clock& clock) : Statistics("cp", clock) {}

    Counter packets{*this, "packets", "", "Packets started"};
    Cause active{*this, "active", Cause::Role::occupied, "A packet has started and not ended"};
    Cause synchronising{*this, "synchronising", Cause::Role::window,
                        "A queue waits for caches to be flushed, or for a fence"};
    Cause barrier{*this, "barrier", Cause::Role::window, "A barrier waits for the L1 and scalar caches"};
    Cause flush{*this, "flush", Cause::Role::window, "A queue waits for caches to be flushed"};
    Cause fence{*this, "fence", Cause::Role::window,
                "A queue waits for a fence that other work has yet to write"};
    Cause packet_fetch{*this, "packet_fetch", Cause::Role::window,
                       "A queue waits for its packets to come from memory"};
    Cause packet_rate{*this, "packet_rate", Cause::Role::busy, "The command processor works on a packet"};
    Cause wave_launch{*this, "wave_launch", Cause::Role::busy,
                      "The command processor launches waves, one at a time"};
};

} // namespace durango::detail
