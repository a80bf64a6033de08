#pragma once

#include <durango/results/measurement.hpp>

namespace durango::detail {

/// Sentences, each after a space, on how accesses coalesced and what bounds occupancy. None if no shader ran.
std::optional<std::string> notes_on_shaders(const Measurement& measured);

} // namespace durango::detail
