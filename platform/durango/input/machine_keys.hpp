/// The keys of a machine's file, and of the parameters under `set`.
#pragma once

#include <durango/input/keys.hpp>

namespace durango {
struct Parameter;
}

namespace durango::detail {

const Keys& machine_keys();

/// The values of a parameter that is a choice or a truth value; none if it is a number.
std::vector<std::string> choices_of(const Parameter& parameter);

} // namespace durango::detail
