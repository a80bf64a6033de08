#pragma once

#include <durango/core/statistics.hpp>

namespace durango::detail {

/// Counts the time of a stage that is stalled for one cause at a time.
class StallTimer {
public:
    /// Ends the stall so far. From `now` on it is for `cause`; null means that the stage is not stalled.
    void set(Cause* cause, const Attributes& who, Time now) {
        if (cause_ != nullptr) {
            cause_->add(who_, since_, now);
        }
        cause_ = cause;
        who_ = who;
        since_ = now;
    }

private:
    Cause* cause_ = nullptr;
    Attributes who_;
    Time since_;
};

} // namespace durango::detail
