#pragma once

#include <durango/scenario/scenario.hpp>

#include <functional>

namespace durango::detail {

struct StepHandlers {
    std::function<void()> on_start = [] {};
    std::function<void()> on_end = [] {}; ///< at the last completion; never from inside `perform`
};

class Bindings;
struct Title;

/// What a performer works with, and whose requests it makes.
struct Role {
    Title& title;
    const Bindings& bindings;
    Attributes who;
};

/// Carries out an agent's own kinds of step.
class Performer {
public:
    /// How many steps a strand hands over beyond the oldest that has not ended.
    static constexpr std::size_t most_ahead = 512;

    virtual ~Performer() = default;

    /// False while a step under way has to end before the stream goes on.
    virtual bool has_room() const = 0;
    /// Throws `InputError` for a mistake that only shows now.
    virtual void perform(const Step& step, StepId account, StepHandlers handlers) = 0;
    /// Cuts short what is under way.
    virtual void stop() = 0;
    /// The share of the step under way that has been issued; zero between steps.
    virtual double progress() const = 0;
    /// The step that polls a fence or waits for the GPU, if that is all that it is doing.
    virtual const Step* blocked_at() const { return nullptr; }
};

} // namespace durango::detail
