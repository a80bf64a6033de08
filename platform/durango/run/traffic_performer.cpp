#include <durango/run/traffic_performer.hpp>

namespace durango::detail {

void TrafficPerformer::perform(const Step& step, StepId account, StepHandlers handlers) {
    const auto& traffic = std::get<Traffic>(step.action);
    Pattern pattern = traffic.pattern;
    pattern.base += memory_->address_of(traffic.resource).value;
    pattern.total = step.background ? Bytes::max() : pattern.total;

    TrafficGenerator::Job job;
    job.source = &source_.emplace(pattern, random_.fork(steps_performed_++));
    job.attributes = attributes_;
    job.attributes.step = account;
    job.attributes.resource = TitleMemory::id_of(traffic.resource);
    job.rate = traffic.rate;
    job.outstanding = traffic.outstanding;
    job.value = traffic.value;
    job.expected = traffic.expected;
    job.on_done = [this, done = std::move(handlers.on_end)] {
        active_ = nullptr;
        done();
    };
    handlers.on_start();
    active_ = generator(traffic.way);
    active_->start(std::move(job));
}

void TrafficPerformer::stop() {
    if (active_ != nullptr) {
        active_->stop();
    }
}

double TrafficPerformer::progress() const {
    return active_ != nullptr ? source_->progress() : 0;
}

} // namespace durango::detail
