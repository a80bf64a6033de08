/// What every kind of queue has in common: it checks a list, times its labels, and passes its commands on one
/// by one.
#pragma once

#include <durango/device/commands.hpp>
#include <durango/device/queue.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {

class Driver;
class Timeline;

class AgentQueue : public Queue {
public:
    using Queue::submit;
    void submit(CommandList list, Callbacks callbacks) final;
    bool is_idle() const final { return unfinished_ == 0; }

    const Agent& agent() const { return agent_; }
    /// Null unless races are looked for.
    Timeline* timeline() const { return timeline_; }

    /// False while a command that is submitted would have to wait inside the driver.
    virtual bool has_room() const = 0;
    /// Cuts short what is running.
    virtual void stop() {}
    /// The share of the running command that has been issued; zero between commands.
    virtual double progress() const { return 0; }
    /// Whether it is doing nothing but wait for a fence, or for the GPU to be done with a buffer.
    virtual bool is_blocked() const = 0;
    /// The newest `wait` command that has started.
    const std::optional<command::Wait>& last_wait() const { return last_wait_; }

    /// Between the two, the SoC finishes what it has started, and no callback of a command is called.
    virtual void begin_reset() {}
    /// Forgets every command.
    virtual void end_reset() { unfinished_ = 0; }

    /// Called each time that a `wait` command reads its fence and finds it too low.
    std::function<void()> on_failed_poll = [] {};

protected:
    AgentQueue(Driver& driver, const Agent& agent);

    Driver& driver() const { return driver_; }
    /// The agent and its priority.
    const Attributes& attributes() const { return attributes_; }
    /// Those, with the step that the command counts for.
    Attributes attributes_for(const CommandOrigin& origin) const;

    virtual bool accepts(const Command::Action& action) const = 0;
    /// Leads to one call of each callback, but makes none itself.
    virtual void enqueue(Command command, Callbacks callbacks) = 0;
    /// Called when a whole list has been enqueued.
    virtual void start_next() {}

private:
    void check(const Command::Action& action) const;
    Callbacks track(Command& command, Callbacks callbacks);

    Driver& driver_;
    Agent agent_;
    Attributes attributes_;
    Timeline* timeline_;
    std::size_t unfinished_ = 0;
    std::optional<command::Wait> last_wait_;
};

/// Whether the action is one of these kinds.
template <class... Kinds>
bool is_any_of(const Command::Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

} // namespace durango::detail
