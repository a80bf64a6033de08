/// Host threads that call one function at the same time as the caller does.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace durango::detail {

class ThreadTeam {
public:
    /// `job` gets the thread's number, which is 0 for the caller, and must not throw. The other threads start
    /// at the first `run`, so the process can fork until then.
    ThreadTeam(unsigned size, std::function<void(unsigned)> job) : size_(size), job_(std::move(job)) {}
    ThreadTeam(const ThreadTeam&) = delete;
    ThreadTeam& operator=(const ThreadTeam&) = delete;
    ~ThreadTeam();

    /// Returns when every thread that has begun the job has ended it. One that wakes only after the caller's
    /// own job has ended leaves it out.
    void run();

private:
    void serve(unsigned number);

    unsigned size_;
    std::function<void(unsigned)> job_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable opened_;
    std::condition_variable emptied_;
    std::uint64_t round_ = 0;
    bool is_open_ = false;
    bool is_stopping_ = false;
    unsigned working_ = 0;
};

} // namespace durango::detail
