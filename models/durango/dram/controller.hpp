#pragma once

#include <durango/dram/rank.hpp>
#include <durango/dram/request_queue.hpp>

namespace durango::detail {

/// A request whose read or write command has been issued.
struct DramBurst {
    const QueuedRequest* request; ///< valid until the next `new_request`
    Cycles command;
    Cycles data_end;

    // Why the data bus was idle before this burst, not counting time without requests.
    Cycles lost_to_refresh;
    Cycles lost_to_turnaround;
    Cycles lost_to_rows;
};

/// Turns queued requests into DRAM commands. It counts in clocks and does not depend on SystemC.
/// Refreshes are calculated when the next request arrives, so an idle controller needs no events.
class DramController {
public:
    DramController(const DramTiming& timing, const DramPolicy& policy, unsigned banks);

    void listen(DramCommandListener* listener) { listener_ = listener; }
    DramCommandListener* listener() const { return listener_; }

    bool has_room(bool write) const { return queue_.has_room(write); }
    /// The caller fills in a new request, and adds it.
    QueuedRequest& new_request() { return queue_.new_request(); }
    void add(QueuedRequest& request);

    /// The cycle of the last request or step.
    Cycles now() const { return now_; }

    /// The next cycle in which `step` has work: `Cycles::max()` if there are no requests.
    Cycles next_step();

    /// If there are no requests, issues the refreshes that are due.
    void catch_up(Cycles now);

    /// Issues the command that is due at `now`, if any.
    std::optional<DramBurst> step(Cycles now);

private:
    using Kind = DramCommand::Kind;

    /// The next command of one bank. It stays the same while only other banks get requests and commands.
    struct Candidate {
        QueuedRequest* request = nullptr;
        Kind kind = Kind::refresh;
        Rank::Earliest earliest{};
        std::uint64_t order = 0; // among commands for the same clock: the request's age, then the bank
    };

    /// The candidate that goes first.
    struct Plan {
        Cycles cycle;
        unsigned bank;
    };

    void update_candidate(unsigned bank);
    Cycles cycle_of(const Candidate& candidate) const;
    const Candidate& most_urgent(std::uint64_t banks) const;
    bool would_delay(const Candidate& candidate, const Candidate& urgent) const;
    std::uint64_t without_delays_to_most_urgent(std::uint64_t banks) const;
    void make_plan();
    const Plan& plan();
    void refresh_until(Cycles now);
    DramBurst access(QueuedRequest& request, Kind kind, Cycles now);
    void attribute_idle_time(DramBurst& burst);
    void issue(const DramCommand& command);

    DramTiming timing_;
    Cycles latency_;
    bool closes_rows_;
    Rank rank_;
    RequestQueue queue_;
    DramCommandListener* listener_ = nullptr;

    Cycles now_;
    std::vector<Candidate> candidates_;
    std::uint64_t banks_with_candidate_ = 0;
    std::optional<Plan> plan_;
    Cycles refresh_due_;

    Cycles bus_idle_since_; // since this cycle, a request has waited while the data bus was idle
    Cycles refresh_loss_;   // the part of that time that went to refresh
    bool last_was_write_ = false;
};

} // namespace durango::detail
