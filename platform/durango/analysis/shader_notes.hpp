#pragma once

#include <durango/results/measurement.hpp>

namespace durango::detail {

/// Sentences, each after a space, on how loads coalesced, on bank conflicts and on what bounds occupancy.
/// None if no shader ran.
std::optional<std::string> notes_on_shaders(const Measurement& measured, const std::vector<Sample>& samples);

} // namespace durango::detail
