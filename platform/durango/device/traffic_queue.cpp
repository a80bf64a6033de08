#include <durango/device/traffic_queue.hpp>

namespace durango::detail {
namespace {

AccessPath path_from(Soc::Entry entry) {
    return entry == Soc::Entry::l2    ? AccessPath::l2
           : entry == Soc::Entry::io  ? AccessPath::io
           : entry == Soc::Entry::cpu ? AccessPath::cpu
                                      : AccessPath::memory;
}

} // namespace

void TrafficQueue::start(const Command::Action& action) {
    const auto& traffic = std::get<command::Traffic>(action);
    TrafficGenerator::Job job = job_for(traffic.pattern, traffic.buffer);
    job.rate = traffic.rate;
    job.outstanding = traffic.outstanding;
    job.value = traffic.value;
    job.expected = traffic.expected;
    if (Footprint* const footprint = origin().footprint) {
        const auto part_for = [&](AccessType kind) {
            return footprint->part_for(traffic.buffer.resource, kind, path_from(traffic.entry));
        };
        job.source =
            &watched_source_.emplace(*job.source, part_for(AccessType::read), part_for(AccessType::write));
    }
    report_start();
    start_job(std::move(job), traffic.entry, [this] { finish(); });
}

TrafficGenerator::Job TrafficQueue::job_for(Pattern pattern, const Buffer& buffer) {
    pattern.base += buffer.addresses.first;
    TrafficGenerator::Job job;
    job.source = &source_.emplace(pattern, random_.fork(patterns_started_++));
    job.attributes = attributes_for(origin());
    job.attributes.resource = buffer.resource;
    return job;
}

void TrafficQueue::start_job(TrafficGenerator::Job job, Soc::Entry entry, std::function<void()> on_done) {
    job.on_done = [this, done = std::move(on_done)] {
        active_ = nullptr;
        done();
    };
    active_ = generators_.at(entry).get();
    active_->start(std::move(job));
}

void TrafficQueue::stop() {
    if (active_ != nullptr) {
        active_->stop();
    }
}

} // namespace durango::detail
