#include <bench/timed_run.hpp>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

namespace durango::bench {
namespace {

double seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

template <class Field>
double median(std::vector<Comparison> runs, Field field) {
    std::sort(runs.begin(), runs.end(), [&](const auto& a, const auto& b) { return field(a) < field(b); });
    return field(runs[runs.size() / 2]);
}

} // namespace

Cost timed_run(const Command& command) {
    std::vector<char*> arguments;
    for (const std::string& argument : command) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(arguments[0], arguments.data());
        _exit(127);
    }
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error(command[0] + " failed");
    }
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024};
}

Comparison paired_runs(const Command& first, const Command& second, unsigned pairs) {
    std::vector<Comparison> runs(pairs);
    for (Comparison& run : runs) {
        run.first = timed_run(first);
        run.second = second.empty() ? Cost{} : timed_run(second);
    }
    const auto median_cost = [&](Cost Comparison::*side) {
        return Cost{median(runs, [side](const Comparison& run) { return (run.*side).cpu_seconds; }),
                    median(runs, [side](const Comparison& run) { return (run.*side).peak_mebibytes; })};
    };
    return {
        median_cost(&Comparison::first), median_cost(&Comparison::second),
        median(runs, [](const Comparison& run) { return run.second.cpu_seconds / run.first.cpu_seconds; })};
}

} // namespace durango::bench
