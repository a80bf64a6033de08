#include <durango/device/agent_queue.hpp>

#include <durango/device/driver.hpp>
#include <durango/device/race_tracker.hpp>

namespace durango::detail {
namespace {

/// Checks the buffers and programs of the commands that `CommandList` offers, and allocates what they need.
struct CommandCheck {
    Driver& driver;

    void read(const std::optional<Buffer>& buffer) const {
        if (buffer) {
            driver.resources.check(*buffer, false);
        }
    }
    void written(const Buffer& buffer) const { driver.resources.check(buffer, true); }

    void operator()(const command::Dispatch& dispatch) const {
        driver.programs.check(dispatch.program, dispatch.size);
    }
    void operator()(const command::Draw& draw) const { driver.draws.reserve(draw); }
    void operator()(const command::Flush& flush) const { read(flush.buffer); }
    void operator()(const command::MapEsram& mapping) const {
        read(mapping.buffer);
        const ResourceTable::Entry& resource = driver.resources[mapping.buffer.resource];
        if (!resource.is_transient || mapping.buffer.size() != resource.size) {
            throw InputError(in_quotes(resource.name), "expected the whole of a transient resource");
        }
    }
    void operator()(const command::MapPages& mapping) const {
        driver.resources.check_remapping(mapping.part, mapping.location);
    }
    void operator()(const command::Signal& signal) const { written(signal.fence.word()); }
    void operator()(const command::Wait& wait) const { read(wait.fence.word()); }
    void operator()(const command::Copy& copy) const {
        read(copy.from);
        written(copy.to);
    }
    void operator()(const command::Fill& fill) const { written(fill.buffer); }
    template <class Other>
    void operator()(const Other& /*command*/) const {}
};

} // namespace

AgentQueue::AgentQueue(Driver& driver, const Agent& agent)
    : driver_(driver), agent_(agent),
      timeline_(driver.races ? &driver.races->detector.add_timeline() : nullptr) {
    attributes_.agent = agent.id;
    attributes_.priority = driver.config.priority_of(agent.name);
}

Attributes AgentQueue::attributes_for(const CommandOrigin& origin) const {
    Attributes who = attributes_;
    who.step = origin.account;
    return who;
}

void AgentQueue::submit(CommandList list, Callbacks callbacks) {
    std::vector<Command>& commands = CommandListAccess::commands_of(list);
    if (driver_.is_resetting()) {
        throw InputError(agent_.name, "the device is being reset");
    }
    if (commands.empty()) {
        throw InputError(agent_.name, "the command list is empty");
    }
    for (const Command& command : commands) {
        check(command.action);
    }
    const auto on_end = [this, left = std::make_shared<std::size_t>(commands.size()),
                         all_ended = std::move(callbacks.on_end)] {
        if (--*left == 0 && all_ended && !driver_.is_resetting()) {
            all_ended();
        }
    };
    for (Command& command : commands) {
        Callbacks own = track(command, {std::exchange(callbacks.on_start, nullptr), on_end});
        if (timeline_ != nullptr) {
            own = driver_.races->track(command, agent_, *timeline_, std::move(own));
        }
        enqueue(std::move(command), std::move(own));
    }
    start_next();
}

void AgentQueue::check(const Command::Action& action) const {
    if (!accepts(action)) {
        throw InputError(
            agent_.name,
            "it cannot run a command of the list; expected 'draw' on a graphics queue, 'copy' and 'fill' "
            "on a DMA queue, and 'dispatch', 'barrier' and 'flush' on a GPU queue");
    }
    std::visit(CommandCheck{driver_}, action);
}

/// Gives the command its origin, and returns callbacks that also keep this queue's state and the label's
/// time.
Queue::Callbacks AgentQueue::track(Command& command, Callbacks callbacks) {
    NamedStep* step = command.label.empty() ? nullptr : &driver_.steps.named(command.label, agent_.name);
    if (step != nullptr) {
        command.origin.name = step->name;
        command.origin.account = driver_.steps.account_for({step});
    }
    if (command.origin.place.empty()) {
        command.origin.place = agent_.name;
    }
    const auto* wait = std::get_if<command::Wait>(&command.action);
    ++unfinished_;
    return {[this, step, wait = wait != nullptr ? std::optional(*wait) : std::nullopt,
             on_start = std::move(callbacks.on_start)] {
                last_wait_ = wait ? wait : last_wait_;
                if (step != nullptr) {
                    step->begin(driver_.now());
                }
                if (on_start && !driver_.is_resetting()) {
                    on_start();
                }
            },
            [this, step, on_end = std::move(callbacks.on_end)] {
                if (step != nullptr) {
                    step->end(driver_.now());
                }
                --unfinished_;
                on_end();
                driver_.fences.check_all();
                driver_.on_command_end();
            }};
}

} // namespace durango::detail
