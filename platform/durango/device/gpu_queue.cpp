#include <durango/device/gpu_queue.hpp>

namespace durango::detail {
namespace {

Packet packet_on(Packet::Opcode opcode, const Buffer& buffer, std::uint32_t value = 0) {
    return {opcode, 0, 0, buffer.addresses.first, buffer.size().value, value, buffer.resource};
}

KernelLaunch::FaultHandler fault_handler(Driver& driver, const CommandOrigin& origin) {
    return [&driver, origin](const InputError& fault) {
        driver.on_error(InputError(std::string(origin.place), fault.what()));
    };
}

} // namespace

bool GpuQueue::accepts(const Command::Action& action) const {
    return is_any_of<command::Dispatch, command::Barrier, command::Flush, command::MapEsram,
                     command::MapPages, command::Signal, command::Wait>(action) ||
           (is_any_of<command::Draw>(action) && agent().draws);
}

void GpuQueue::enqueue(Command command, Callbacks callbacks) {
    std::vector<Work> all = work_for(command);
    for (Work& work : all) {
        work.packet.step = command.origin.account;
        Callbacks own;
        own.on_start = &work == &all.front() ? callbacks.on_start : own.on_start;
        own.on_end = &work == &all.back() ? callbacks.on_end : own.on_end;
        emit(work, own);
    }
}

void GpuQueue::end_reset() {
    AgentQueue::end_reset();
    ring_.clear();
    open_jobs_.clear();
    order_ = {};
}

std::vector<Packet> GpuQueue::record(const std::function<void()>& submit_lists) {
    recorded_.emplace();
    submit_lists();
    return *std::exchange(recorded_, std::nullopt);
}

void GpuQueue::emit(const Work& work, const Callbacks& callbacks) {
    open_jobs_.insert(work.job);
    const auto started = std::make_shared<Time>();
    const bool invalidates = work.packet.opcode == Packet::Opcode::barrier ||
                             (work.packet.opcode == Packet::Opcode::flush && work.packet.count == 0);
    const auto on_start = [this, job = work.job, started, invalidates, own = work.callbacks.on_start,
                           outer = callbacks.on_start] {
        *started = driver().now();
        if (invalidates) {
            invalidated_ = driver().kernels.heap.on_barrier_start();
        }
        // After a `wait`, the job counts as submitted when that ended: earlier writes to its inputs are no
        // hazard.
        Time& since = driver().jobs.find(job)->since;
        since = std::max(since, last_wait_end_);
        own();
        outer();
    };
    const auto on_end = [this, job = work.job, started, invalidates, ticket = order_.open(),
                         own = work.callbacks.on_end, outer = callbacks.on_end] {
        own();
        if (invalidates) {
            driver().kernels.heap.on_barrier_end(std::exchange(invalidated_, {}));
        }
        open_jobs_.erase(job);
        driver().close_job(job, driver().now() - *started);
        outer();
        order_.close(ticket);
    };
    if (recorded_) {
        recorded_->push_back(work.packet);
        ring_.expect({on_start, on_end}, work.job);
    } else {
        ring_.submit(work.packet, {on_start, on_end}, work.job);
    }
}

std::vector<GpuQueue::Work> GpuQueue::work_for(const Command& command) {
    if (const auto* dispatch = std::get_if<command::Dispatch>(&command.action)) {
        return {work_for(*dispatch, command.origin)};
    }
    if (const auto* draw = std::get_if<command::Draw>(&command.action)) {
        return {work_for(*draw, command.origin)};
    }
    if (const auto* signal = std::get_if<command::Signal>(&command.action)) {
        return {work_for(*signal)};
    }
    if (const auto* wait = std::get_if<command::Wait>(&command.action)) {
        return {work_for(*wait)};
    }
    if (const auto* flush = std::get_if<command::Flush>(&command.action)) {
        return work_for(*flush, command.origin);
    }
    if (const auto* mapping = std::get_if<command::MapEsram>(&command.action)) {
        return {work_for(*mapping, command.origin)};
    }
    if (const auto* mapping = std::get_if<command::MapPages>(&command.action)) {
        return work_for(*mapping, command.origin);
    }
    return {{{Packet::Opcode::barrier}, driver().jobs.open({})}};
}

GpuQueue::Work GpuQueue::work_for(const command::Dispatch& dispatch, const CommandOrigin& origin) {
    Job job{driver().now(), {}, 0, origin.footprint};
    CommandProcessor& processor = driver().soc.gpu().command_processor();
    const auto [shader, grid] =
        driver().programs.bind(dispatch.program, dispatch.size, job, fault_handler(driver(), origin));
    const std::uint64_t handle = processor.load(*shader);
    return {{Packet::Opcode::dispatch, static_cast<std::uint16_t>(grid.threads), 0, handle, grid.groups},
            driver().jobs.open(std::move(job)),
            {[] {}, [&processor, handle, kept = shader] { processor.unload(handle); }}};
}

GpuQueue::Work GpuQueue::work_for(const command::Draw& draw, const CommandOrigin& origin) {
    Job job{driver().now(), {}, 0, origin.footprint};
    const std::uint64_t handle = driver().draws.load(draw, job, fault_handler(driver(), origin));
    return {{Packet::Opcode::draw, 0, 0, handle},
            driver().jobs.open(std::move(job)),
            {[] {}, [this, handle] { driver().draws.unload(handle); }}};
}

GpuQueue::Work GpuQueue::work_for(const command::Signal& signal) {
    return {packet_on(Packet::Opcode::fence, signal.fence.word(), signal.value),
            driver().jobs.open({driver().now(), {{signal.fence.word().addresses, true}}}),
            {[] {}, [this, fence = signal.fence] { driver().fences.notify(fence); }}};
}

GpuQueue::Work GpuQueue::work_for(const command::Wait& wait) {
    return {packet_on(Packet::Opcode::wait, wait.fence.word(), wait.value),
            driver().jobs.open({driver().now(), {}}),
            {[] {}, [this] { last_wait_end_ = driver().now(); }}};
}

/// The page table changes when a barrier starts, since the queue's earlier work has ended by then.
GpuQueue::Work GpuQueue::work_for(const command::MapEsram& mapping, const CommandOrigin& origin) {
    const auto remap = [this, mapping, origin] {
        driver().attempt(
            origin, [&] { driver().resources.remap_esram(mapping.buffer, mapping.maps, driver().now()); });
    };
    return {{Packet::Opcode::barrier}, driver().jobs.open({}), {remap}};
}

/// The caches have virtual addresses, so they must drop the pages' lines first.
std::vector<GpuQueue::Work> GpuQueue::work_for(const command::MapPages& mapping,
                                               const CommandOrigin& origin) {
    const auto remap = [this, mapping, origin] {
        driver().attempt(origin, [&] {
            const std::vector<std::uint8_t> zeros(page_size);
            for (const std::uint64_t page :
                 driver().resources.remap_pages(mapping.part, mapping.location, driver().now())) {
                driver().back_door.write({page, page + page_size}, zeros.data());
            }
        });
    };
    return {{packet_on(Packet::Opcode::flush, mapping.part), driver().jobs.open({})},
            {{Packet::Opcode::barrier}, driver().jobs.open({}), {remap}}};
}

/// A flush first decompresses the image that it names; or if it names none, all that are read uncompressed.
/// The job of a flush of everything lists what the queue's unfinished work writes, so that a `map` waits for
/// it.
std::vector<GpuQueue::Work> GpuQueue::work_for(const command::Flush& flush, const CommandOrigin& origin) {
    const ResourceTable& resources = driver().resources;
    std::vector<Work> all;
    for (const ResourceId resource :
         flush.buffer ? std::vector{flush.buffer->resource} : resources.images_to_decompress()) {
        const auto moved = flush.moved.find(resource);
        if (const std::optional<command::Draw> draw = driver().draws.decompression_of(
                moved != flush.moved.end() ? moved->second : resources.buffer_of(resource))) {
            all.push_back(work_for(*draw, origin));
        }
    }
    Job job{driver().now(), {}};
    if (flush.buffer) {
        job.uses.push_back({flush.buffer->addresses, false});
    }
    for (const JobId earlier : flush.buffer ? std::set<JobId>{} : open_jobs_) {
        for (const Job::Use& use : driver().jobs.find(earlier)->uses) {
            if (use.writes) {
                job.uses.push_back({use.range, false});
            }
        }
    }
    all.push_back(
        {flush.buffer ? packet_on(Packet::Opcode::flush, *flush.buffer) : Packet{Packet::Opcode::flush},
         driver().open_flush("flush_gpu_caches", origin, agent(), flush.buffer, std::move(job))});
    if (all.size() > 1) { // what is left compressed cannot be read, even after the run
        driver().hazards.flushes().keep(driver().jobs.find(all.back().job)->flush);
    }
    return all;
}

} // namespace durango::detail
