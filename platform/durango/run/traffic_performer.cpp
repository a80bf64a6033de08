#include <durango/run/traffic_performer.hpp>

#include <durango/run/bindings.hpp>

namespace durango::detail {

void TrafficPerformer::perform(const Step& step, StepId account, StepHandlers handlers) {
    const auto& traffic = std::get<Traffic>(step.action);
    Pattern pattern = traffic.pattern;
    pattern.base += role_.bindings[traffic.resource].first;
    pattern.total = step.background ? Bytes::max() : pattern.total;
    TrafficGenerator::Job job = job_for(pattern, account, TitleMemory::id_of(traffic.resource));
    job.rate = traffic.rate;
    job.outstanding = traffic.outstanding;
    job.value = traffic.value;
    job.expected = traffic.expected;
    handlers.on_start();
    start(std::move(job), std::move(handlers.on_end), traffic.way);
}

TrafficGenerator::Job TrafficPerformer::job_for(const Pattern& pattern, StepId account, ResourceId resource) {
    TrafficGenerator::Job job;
    job.source = &source_.emplace(pattern, random_.fork(steps_performed_++));
    job.attributes = role_.who;
    job.attributes.step = account;
    job.attributes.resource = resource;
    return job;
}

void TrafficPerformer::start(TrafficGenerator::Job job, std::function<void()> on_done, Traffic::Way way) {
    job.on_done = [this, done = std::move(on_done)] {
        active_ = nullptr;
        done();
    };
    active_ = generators_.at(way);
    active_->start(std::move(job));
}

void TrafficPerformer::stop() {
    if (active_ != nullptr) {
        active_->stop();
    }
}

double TrafficPerformer::progress() const {
    return active_ != nullptr ? active_->progress() : 0;
}

} // namespace durango::detail
