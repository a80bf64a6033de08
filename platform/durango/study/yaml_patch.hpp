/// Edits a YAML file in place, so that its comments, layout and aliases stay wherever its content does.
#pragma once

#include <yaml-cpp/node/node.h>

#include <string>

namespace durango::detail {

/// The tag of an item that is new in its list. It is not written.
constexpr const char* added_item = "added";

/// `text`, which `parse_yaml` accepts, changed so that it holds `wanted`. New parts are in flow style.
std::string patched_yaml(const std::string& text, const YAML::Node& wanted);

} // namespace durango::detail
