#pragma once

#include <durango/analysis/results.hpp>

#include <functional>

namespace durango::detail {

class Workload;
class Sampler;

struct Progress {
    Duration simulated;
    double share; // zero if there is no telling
};

/// Called every few host milliseconds. Returning false interrupts the run.
using ProgressHandler = std::function<bool(const Progress&)>;

/// Runs the kernel until nothing is left to do, and fills in `results`. Its status leaves out expectations.
void simulate(Workload& workload, Duration max_time, const ProgressHandler& on_progress, Sampler* sampler,
              Results& results);

} // namespace durango::detail
