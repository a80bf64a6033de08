#pragma once

#include <durango/dram/rank.hpp>
#include <durango/dram/request_queue.hpp>

namespace durango::detail {

/// Turns queued requests into DRAM commands. It counts in clocks and does not depend on SystemC.
/// Refreshes are calculated when the next request arrives, so an idle controller needs no events.
class DramController {
public:
    /// A request whose read or write command has been issued.
    struct Burst {
        QueuedRequest request;
        Cycles command;
        Cycles data_end;

        // Why the data bus was idle before this burst, not counting time without requests.
        Cycles lost_to_refresh;
        Cycles lost_to_turnaround;
        Cycles lost_to_rows;
    };

    DramController(const DramTiming& timing, const DramPolicy& policy, unsigned banks);

    void listen(DramCommandListener* listener) { listener_ = listener; }
    DramCommandListener* listener() const { return listener_; }

    bool has_room(bool write) const { return queue_.has_room(write); }
    void add(const QueuedRequest& request);

    /// The next cycle in which `step` has work: `Cycles::max()` if there are no requests.
    Cycles next_step();

    /// If there are no requests, issues the refreshes that are due.
    void catch_up(Cycles now);

    /// Issues the command that is due at `now`, if any.
    std::optional<Burst> step(Cycles now);

private:
    using Kind = DramCommand::Kind;

    struct Candidate {
        Kind kind = Kind::refresh;
        Cycles cycle = Cycles::max();
        QueuedRequest* request = nullptr;
    };

    Candidate candidate_of(unsigned bank);
    Candidate most_urgent();
    bool would_delay(const Candidate& candidate, const Candidate& urgent) const;
    const Candidate& plan();
    void refresh_until(Cycles now);
    Burst access(QueuedRequest& request, Kind kind, Cycles now);
    void attribute_idle_time(Burst& burst);
    void issue(const DramCommand& command);

    DramTiming timing_;
    Cycles latency_;
    bool closes_rows_;
    Rank rank_;
    RequestQueue queue_;
    DramCommandListener* listener_ = nullptr;

    Cycles now_;
    std::optional<Candidate> plan_;
    Cycles refresh_due_;

    Cycles bus_idle_since_; // since this cycle, a request has waited while the data bus was idle
    Cycles refresh_loss_;   // the part of that time that went to refresh
    bool last_was_write_ = false;
};

} // namespace durango::detail
