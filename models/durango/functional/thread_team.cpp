#include <durango/functional/thread_team.hpp>

namespace durango::detail {

ThreadTeam::~ThreadTeam() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    opened_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void ThreadTeam::run() {
    while (threads_.size() + 1 < size_) {
        threads_.emplace_back(&ThreadTeam::serve, this, static_cast<unsigned>(threads_.size() + 1));
    }
    std::unique_lock lock(mutex_);
    ++round_;
    is_open_ = true;
    lock.unlock();
    opened_.notify_all();
    job_(0);
    lock.lock();
    is_open_ = false;
    emptied_.wait(lock, [this] { return working_ == 0; });
}

void ThreadTeam::serve(unsigned number) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t done = 0;;) {
        opened_.wait(lock, [&] { return is_stopping_ || (is_open_ && round_ != done); });
        if (is_stopping_) {
            return;
        }
        done = round_;
        ++working_;
        lock.unlock();
        job_(number);
        lock.lock();
        if (--working_ == 0) {
            emptied_.notify_one();
        }
    }
}

} // namespace durango::detail
