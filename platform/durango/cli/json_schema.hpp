/// Writes the declaration of a YAML file's keys as a JSON Schema (draft 7), for editors.
#pragma once

#include <durango/input/keys.hpp>

namespace durango::detail {

/// `has_variables` says whether `${name}` may stand for any key or single value.
std::string json_schema_of(const std::string& title, const Keys& keys, bool has_variables);

} // namespace durango::detail
