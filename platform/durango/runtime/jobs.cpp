#include <durango/runtime/jobs.hpp>

#include <algorithm>
#include <limits>

namespace durango {

JobId Jobs::open(Job job) {
    last_ = last_ % std::numeric_limits<JobId>::max() + 1;
    open_[last_] = std::move(job);
    return last_;
}

void Jobs::close(JobId id) {
    open_.erase(id);
    std::vector<std::function<void()>> due;
    for (auto waiter = waiters_.begin(); waiter != waiters_.end();) {
        waiter->jobs.erase(std::remove(waiter->jobs.begin(), waiter->jobs.end(), id), waiter->jobs.end());
        if (waiter->jobs.empty()) {
            due.push_back(std::move(waiter->action));
            waiter = waiters_.erase(waiter);
        } else {
            ++waiter;
        }
    }
    for (const auto& action : due) {
        action();
    }
}

Job* Jobs::find(JobId id) {
    const auto found = open_.find(id);
    return found != open_.end() ? &found->second : nullptr;
}

const Job* Jobs::find(JobId id) const {
    const auto found = open_.find(id);
    return found != open_.end() ? &found->second : nullptr;
}

void Jobs::when_done_with(AddressRange range, std::function<void()> action) {
    Waiter waiter{{}, std::move(action)};
    for (const auto& [id, job] : open_) {
        if (std::any_of(job.uses.begin(), job.uses.end(),
                        [range](const Job::Use& use) { return use.range.overlaps(range); })) {
            waiter.jobs.push_back(id);
        }
    }
    if (waiter.jobs.empty()) {
        waiter.action();
    } else {
        waiters_.push_back(std::move(waiter));
    }
}

} // namespace durango
