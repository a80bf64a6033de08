/// Sends groups to the compute units in strict round-robin order, so a full CU blocks the next launch. An
/// arbiter chooses which queue's group goes next.
#pragma once

#include <durango/command/command_statistics.hpp>
#include <durango/core/arbiter.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/links/group_launch.hpp>

namespace durango::detail {

class SamplingHooks;

/// A queue, or another block, that has groups to run.
class GroupSource {
public:
    /// Whether it has a group ready. The source must call `Dispatcher::wake` when this becomes true.
    virtual bool has_group() const = 0;
    virtual const Attributes& attributes() const = 0;

    /// Fills in the next group. Returns a context, which is passed to `group_done` when that group has ended.
    virtual void* take_group(GroupLaunch& launch) = 0;
    virtual void group_done(void* context) = 0;

protected:
    ~GroupSource() = default;
};

class Dispatcher {
public:
    Dispatcher(sc_core::sc_object& owner, sc_core::sc_vector<LaunchInitiatorPort>& cus,
               CommandStatistics& statistics, Cycles wave_interval, std::unique_ptr<Arbiter> arbiter);

    void add_source(GroupSource& source) { sources_.push_back(&source); }
    void wake() { alarm_.set(free_at_); }

    std::uint64_t launched() const { return launched_; }
    std::uint64_t in_flight() const { return pool_.in_use(); }

    /// Null unless timing is sampled.
    SamplingHooks* sampling() const { return sampling_; }
    void set_sampling(SamplingHooks& hooks) { sampling_ = &hooks; }

private:
    void launch();
    bool launch_next(Time now);

    sc_core::sc_vector<LaunchInitiatorPort>& cus_;
    CommandStatistics& statistics_;
    Cycles wave_interval_;
    std::unique_ptr<Arbiter> arbiter_;
    std::vector<GroupSource*> sources_;
    std::vector<Contender> contenders_;
    TransactionPool pool_;
    std::uint64_t launched_ = 0;
    Time free_at_;
    Alarm alarm_;
    DelayLine<Transaction*> responses_;
    SamplingHooks* sampling_ = nullptr;
};

} // namespace durango::detail
