/// Deals groups to the compute units in strict rotation. A full CU holds up the rotation, and the queues
/// that have groups to start contend for each turn.
#pragma once

#include <durango/core/arbiter.hpp>
#include <durango/core/clock.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/links/group_launch.hpp>

namespace durango::detail {

/// Something that has groups to run.
class GroupSource {
public:
    /// Whether it has a group ready. After that turns true, call `Dispatcher::wake`.
    virtual bool has_group() const = 0;
    virtual const Attributes& attributes() const = 0;

    /// Describes the next group. What it returns comes back in `group_done`.
    virtual void* take_group(GroupLaunch& launch) = 0;
    virtual void group_done(void* context) = 0;

protected:
    ~GroupSource() = default;
};

class Dispatcher {
public:
    Dispatcher(sc_core::sc_object& owner, sc_core::sc_vector<LaunchInitiatorPort>& cus, const Clock& clock,
               Cycles wave_interval, std::unique_ptr<Arbiter> arbiter);

    void add_source(GroupSource& source) { sources_.push_back(&source); }
    void wake() { alarm_.set(free_at_); }

    std::uint64_t launched() const { return launched_; }
    std::uint64_t in_flight() const { return pool_.in_use(); }

private:
    void launch();

    sc_core::sc_vector<LaunchInitiatorPort>& cus_;
    Clock clock_;
    Cycles wave_interval_;
    std::unique_ptr<Arbiter> arbiter_;
    std::vector<GroupSource*> sources_;
    std::vector<Contender> contenders_;
    TransactionPool pool_;
    std::uint64_t launched_ = 0;
    Time free_at_;
    Alarm alarm_;
    DelayLine<Transaction*> responses_;
};

} // namespace durango::detail
