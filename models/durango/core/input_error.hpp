#pragma once

#include <stdexcept>
#include <string>

namespace durango {

/// A mistake in what the user supplied: a parameter, a scenario, a trace or a command line.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause) : std::runtime_error(cause) {}
    InputError(const std::string& place, const std::string& cause)
        : std::runtime_error(place + ": " + cause) {}
};

/// Runs `action`, and puts `place` in front of any input error that it throws.
template <class Action>
auto at_place(const std::string& place, Action action) -> decltype(action()) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(place, error.what());
    }
}

} // namespace durango
