#pragma once

#include <algorithm>
#include <future>
#include <vector>

namespace durango::test {

/// Calls `work(number)` on each of `count` threads, or on one if that is 0. Waits for all of them, and then
/// throws what the first that failed threw.
template <class Work>
void run_workers(unsigned count, const Work& work) {
    std::vector<std::future<void>> workers(std::max(count, 1U));
    for (unsigned number = 0; number < workers.size(); ++number) {
        workers[number] = std::async(std::launch::async, work, number);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
}

} // namespace durango::test
