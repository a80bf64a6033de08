#pragma once

#include <durango/core/units.hpp>
#include <durango/report/stop_signals.hpp>

namespace durango::detail {

/// If this environment variable is set, progress is shown as lines that a program can read, wherever standard
/// error goes.
constexpr const char* progress_variable = "DURANGO_PROGRESS";

/// Shows how far a long run has come, if standard error is a terminal, and lets a signal stop the run
/// cleanly.
class ProgressLine {
public:
    enum class Of { one_run, many_runs };

    explicit ProgressLine(Of what);
    ~ProgressLine();

    /// Lets a run that turns out to be long say so once, whether or not standard error is a terminal.
    void suggest_sampling() { suggests_sampling_ = true; }

    /// Both return false once the user has asked to stop. A `share` of zero is unknown.
    bool show_run(Duration simulated, double share);
    bool show_runs(std::size_t done, std::size_t all);
    /// Makes room for other output, until the next update.
    void clear();

private:
    using HostClock = std::chrono::steady_clock;

    void announce_if_long(double share);
    bool show(const std::string& state, double share);

    Stoppable stoppable_;
    HostClock::time_point started_ = HostClock::now();
    bool prints_lines_;
    HostClock::time_point next_update_;
    HostClock::time_point simulating_since_ = HostClock::time_point::max();
    bool shown_ = false;
    bool suggests_sampling_ = false;
};

} // namespace durango::detail
