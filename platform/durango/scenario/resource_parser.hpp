#pragma once

#include <durango/scenario/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// One entry of `resources`.
Resource read_resource(const Field& entry);

/// The index of the resource that a field names.
std::size_t find_resource(const Field& name, const std::vector<Resource>& resources);

/// A size from `min` to `max`.
Bytes read_size(const Field& field, Bytes min, Bytes max);

} // namespace durango::detail
