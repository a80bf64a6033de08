#pragma once

#include <durango/run/simulate.hpp>

#include <chrono>

namespace durango::detail {

/// Shows how far a long run has come, if standard error is a terminal, and turns Ctrl-C into a clean stop.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// Returns false once the user has asked to stop.
    bool update(const Progress& progress);
    bool update(std::size_t runs_done, std::size_t runs);

private:
    using HostClock = std::chrono::steady_clock;

    bool show(const std::string& state, double share);

    HostClock::time_point started_ = HostClock::now();
    HostClock::time_point next_update_;
    bool shown_ = false;
};

} // namespace durango::detail
