#include <durango/run/cpu_performer.hpp>

namespace durango::detail {
namespace {

/// More than a core can have in flight, and few enough that the writes follow their reads closely.
constexpr unsigned lines_copied_at_a_time = 16;

} // namespace

CpuPerformer::CpuPerformer(sc_core::sc_object& owner, const Role& role, Random random, Generators generators,
                           CpuCore& core)
    : TrafficPerformer(role, random, std::move(generators)), core_(core), clock_(core.statistics().clock()),
      alarm_(owner, [this] { this->role().title.attempt(*step_, std::exchange(next_, {})); }) {}

void CpuPerformer::perform(const Step& step, StepId account, StepHandlers handlers) {
    step_ = &step;
    who_ = role().who;
    who_.step = account;
    started_ = alarm_.now();
    on_end_ = std::move(handlers.on_end);
    handlers.on_start();
    std::visit([this](const auto& action) { run(action); }, step.action);
}

void CpuPerformer::end() {
    if (who_.job != 0) {
        role().title.close_job(who_.job, alarm_.now() - started_);
    }
    step_ = nullptr;
    std::exchange(on_end_, {})();
}

void CpuPerformer::then(std::function<void()> action) {
    next_ = std::move(action);
    alarm_.set(clock_.after(alarm_.now(), Cycles{1}));
}

std::function<void()> CpuPerformer::stall(Cause& cause, std::function<void()> action) {
    is_stalled_ = true;
    return [this, &cause, since = alarm_.now(), action = std::move(action)] {
        is_stalled_ = false;
        cause.add(who_, since, alarm_.now());
        then(action);
    };
}

TrafficGenerator::Job CpuPerformer::job_over(AddressRange range, bool writes, ResourceId resource) {
    Pattern pattern;
    pattern.base = range.first;
    pattern.range = pattern.total = Bytes{range.end - range.first};
    pattern.write_share = writes ? 1 : 0;
    return job_for(pattern, who_.step, resource);
}

void CpuPerformer::run(const CpuAccess& access) {
    TrafficGenerator::Job job =
        job_over(role().bindings[access.extent], access.writes, TitleMemory::id_of(access.extent.resource));
    if (access.writes) {
        job.value = access.word.value_or(0);
    } else {
        job.expected = access.word;
    }
    start(std::move(job), [this] { end(); });
}

/// Without a size of its own, it copies as much as the smaller side has.
void CpuPerformer::run(const CpuCopy& copy) {
    const AddressRange from = role().bindings[copy.from];
    const AddressRange to = role().bindings[copy.to];
    const std::uint64_t length = std::min(from.end - from.first, to.end - to.first);
    const AddressRange read{from.first, from.first + length};
    if (read.overlaps({to.first, to.first + length})) {
        throw InputError("the source and the destination overlap");
    }
    TrafficGenerator::Job job = job_over(read, false, TitleMemory::id_of(copy.from.resource));
    job.copy_offset = to.first - from.first;
    job.copy_resource = TitleMemory::id_of(copy.to.resource);
    job.outstanding = lines_copied_at_a_time;
    start(std::move(job), [this] { end(); });
}

void CpuPerformer::run(const CpuFlush& flush) {
    who_.job = role().title.open_flush("flush_cpu_cache", *step_, who_.agent, flush.extent, {});
    flush_each(flush.extent ? std::vector{role().bindings[*flush.extent]}
                            : role().title.memory.cacheable_ranges());
}

void CpuPerformer::flush_each(std::vector<AddressRange> ranges) {
    if (ranges.empty()) {
        then([this] { end(); });
        return;
    }
    const AddressRange range = ranges.back();
    ranges.pop_back();
    core_.flush(range, who_, [this, ranges] { flush_each(ranges); });
}

void CpuPerformer::run(const WriteBarrier& /*barrier*/) {
    who_.job = role().title.open_flush("write_barrier", *step_, who_.agent, std::nullopt, {});
    core_.write_barrier(who_, [this] { end(); });
}

void CpuPerformer::run(const Map& map) {
    then([this, &map] {
        Title& title = role().title;
        title.mappings.map(role().bindings[map.resource], title.scenario.resources[map.resource].usage,
                           map.request, stall(title.driver.map_stall, [this] { end(); }));
    });
}

void CpuPerformer::run(const Unmap& unmap) {
    role().title.mappings.unmap(role().bindings[unmap.resource]);
    then([this] { end(); });
}

} // namespace durango::detail
