#pragma once

#include <functional>
#include <string>

namespace durango {

/// A rule that a checker saw broken.
struct Violation {
    std::string where;
    std::string rule;
    std::string detail;
};

using ViolationHandler = std::function<void(const Violation&)>;

} // namespace durango
