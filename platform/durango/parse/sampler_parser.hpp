#pragma once

#include <durango/input/field.hpp>
#include <durango/surface/image_view.hpp>

namespace durango::detail {

/// The value of a shader's sampler argument.
Sampler read_sampler(const Field& field);

} // namespace durango::detail
