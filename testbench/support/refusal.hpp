#pragma once

#include <durango/core/input_error.hpp>

#include <gmock/gmock.h>

namespace durango::test {

/// Matches a function that throws an `InputError` with `cause` in its message.
inline auto is_refused(const std::string& cause) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

} // namespace durango::test
