#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

Traffic read_traffic(const Fields& fields, const Agent& agent, const Resources& resources);

} // namespace durango::detail
