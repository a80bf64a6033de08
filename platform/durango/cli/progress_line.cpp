#include <durango/cli/progress_line.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

namespace durango::detail {
namespace {

using namespace std::chrono_literals;

constexpr const char* clear_line = "\r\033[K";

volatile std::sig_atomic_t stop_requested = 0;

/// A second signal ends the program at once.
void request_stop(int signal) {
    stop_requested = 1;
    std::signal(signal, SIG_DFL);
}

} // namespace

ProgressLine::ProgressLine()
    : next_update_(isatty(STDERR_FILENO) != 0 ? started_ + 1s : HostClock::time_point::max()) {
    std::signal(SIGINT, request_stop);
    std::signal(SIGTERM, request_stop);
}

ProgressLine::~ProgressLine() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
    if (shown_) {
        std::fputs(clear_line, stderr);
    }
}

bool ProgressLine::update(const Progress& progress) {
    return show(fmt::format("{:.3f} ms simulated", progress.simulated.seconds * 1e3), progress.share);
}

bool ProgressLine::update(std::size_t runs_done, std::size_t runs) {
    return show(fmt::format("{} of {} runs", runs_done, runs),
                static_cast<double>(runs_done) / static_cast<double>(runs));
}

bool ProgressLine::show(const std::string& state, double share) {
    if (const HostClock::time_point now = HostClock::now(); now >= next_update_) {
        next_update_ = now + 250ms;
        shown_ = true;
        fmt::print(stderr, "{}{}", clear_line, state);
        if (share > 0) {
            const double spent = std::chrono::duration<double>(now - started_).count();
            fmt::print(stderr, ", {:.0f}% done, about {:.0f} s left", share * 100, spent / share - spent);
        }
    }
    return stop_requested == 0;
}

} // namespace durango::detail
