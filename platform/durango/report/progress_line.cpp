#include <durango/report/progress_line.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

namespace durango::detail {
namespace {

using namespace std::chrono_literals;

constexpr const char* clear_line = "\r\033[K";

} // namespace

/// After SIGTERM the program ends within a second. A parent waits longer than its children have.
ProgressLine::ProgressLine(Of what)
    : stoppable_(what == Of::one_run ? 500ms : 800ms),
      prints_lines_(std::getenv(progress_variable) != nullptr),
      next_update_(prints_lines_                ? started_
                   : isatty(STDERR_FILENO) != 0 ? started_ + 1s
                                                : HostClock::time_point::max()) {}

ProgressLine::~ProgressLine() {
    clear();
}

void ProgressLine::clear() {
    if (std::exchange(shown_, false)) {
        std::fputs(clear_line, stderr);
    }
}

bool ProgressLine::show_run(Duration simulated, double share) {
    if (suggests_sampling_) {
        announce_if_long(share);
    }
    return show(fmt::format("{:.3f} ms simulated", simulated.seconds * 1e3), share);
}

/// It goes by the time since its first call, since reading and compiling the input say nothing about the
/// rest.
void ProgressLine::announce_if_long(double share) {
    constexpr double seconds_to_judge = 2;
    constexpr double long_seconds = 15;
    simulating_since_ = std::min(simulating_since_, HostClock::now());
    const double spent = std::chrono::duration<double>(HostClock::now() - simulating_since_).count();
    if (spent < seconds_to_judge || (share > 0 ? spent / share : spent) < long_seconds) {
        return;
    }
    suggests_sampling_ = false;
    clear();
    fmt::print(stderr, "note: this run {}; --timing sampled is faster on large dispatches and draws\n",
               share > 0 ? fmt::format("will take about {:.0f} s", spent / share)
                         : fmt::format("has taken {:.0f} s so far", spent));
}

bool ProgressLine::show_runs(std::size_t done, std::size_t all) {
    return show(fmt::format("{} of {} runs", done, all),
                static_cast<double>(done) / static_cast<double>(all));
}

bool ProgressLine::show(const std::string& state, double share) {
    if (const HostClock::time_point now = HostClock::now(); now >= next_update_) {
        next_update_ = now + 250ms;
        if (prints_lines_) {
            fmt::print(stderr, "progress: {:.4f}\n", share);
            return !Stoppable::is_stop_requested();
        }
        shown_ = true;
        fmt::print(stderr, "{}{}", clear_line, state);
        if (share > 0) {
            const double spent = std::chrono::duration<double>(now - started_).count();
            fmt::print(stderr, ", {:.0f}% done, about {:.0f} s left", share * 100, spent / share - spent);
        }
    }
    return !Stoppable::is_stop_requested();
}

} // namespace durango::detail
