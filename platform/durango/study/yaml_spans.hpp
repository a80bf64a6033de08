/// Finds where each node of a YAML document stands in its text.
#pragma once

#include <string>
#include <vector>

namespace durango::detail {

struct YamlSpan {
    enum class Kind { null, scalar, alias, list, map };

    Kind kind = Kind::null;
    std::size_t begin = 0; // at its anchor, if it has one
    std::size_t end = 0;
    std::size_t anchor = 0; // that it has, or that an alias refers to; 0 for none
    bool is_flow = false;
    std::string text = {};
    std::vector<YamlSpan> children = {}; // a map's keys and values in turn
};

/// `text` is valid YAML in UTF-8, without a byte order mark.
YamlSpan spans_of(const std::string& text);

} // namespace durango::detail
