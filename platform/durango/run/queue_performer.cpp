#include <durango/run/queue_performer.hpp>

namespace durango::detail {

static_assert(2 * Performer::most_ahead <= CommandRing::capacity, "a step takes up to two packets");

void QueuePerformer::perform(const Step& step, StepId account, StepHandlers handlers) {
    const auto* dispatch = std::get_if<Dispatch>(&step.action);
    const bool isolated = dispatch != nullptr && dispatch->isolate;
    if (std::exchange(has_submitted_, true) && (isolated || last_was_isolated_)) {
        emit({Packet::Opcode::barrier}, {}, 0);
    }
    last_was_isolated_ = isolated;

    Work work = work_for(step);
    work.packet.step = account;
    open_jobs_.insert(work.job);
    const auto started = std::make_shared<Time>();
    const auto on_start = [this, &step, job = work.job, started, outer = std::move(handlers.on_start)] {
        newest_started_ = &step;
        *started = agenda_->now();
        Time& since = role_.title.jobs.find(job)->since;
        since = std::max(since, fence_passed_);
        outer();
    };
    const auto on_end = [this, work, started, outer = std::move(handlers.on_end)] {
        if (work.packet.opcode == Packet::Opcode::wait) {
            fence_passed_ = agenda_->now();
        } else if (work.packet.opcode == Packet::Opcode::dispatch) {
            role_.title.shaders.unload(work.packet.address);
        }
        open_jobs_.erase(work.job);
        role_.title.close_job(work.job, agenda_->now() - *started);
        outer();
    };
    emit(work.packet, {on_start, on_end}, work.job);
}

std::vector<Packet> QueuePerformer::packets_of(const std::function<void()>& record) {
    recorded_.emplace();
    record();
    return *std::exchange(recorded_, std::nullopt);
}

void QueuePerformer::emit(const Packet& packet, StepHandlers handlers, JobId job) {
    if (recorded_) {
        recorded_->push_back(packet);
        ring_.announce(std::move(handlers), job);
    } else {
        ring_.submit(packet, std::move(handlers), job);
    }
}

QueuePerformer::Work QueuePerformer::work_for(const Step& step) {
    using Opcode = Packet::Opcode;
    if (const auto* dispatch = std::get_if<Dispatch>(&step.action)) {
        return work_for(*dispatch);
    }
    if (const auto* flush = std::get_if<GpuFlush>(&step.action)) {
        return work_for(step, *flush);
    }
    Packet packet{Opcode::barrier};
    Job job{agenda_->now(), {}};
    if (const auto* fence = std::get_if<Fence>(&step.action)) {
        packet = packet_at(fence->waits ? Opcode::wait : Opcode::fence, fence->word);
        packet.value = fence->value;
        if (!fence->waits) {
            job.uses.push_back({role_.bindings[fence->word], true});
        }
    }
    return {packet, role_.title.jobs.open(std::move(job))};
}

QueuePerformer::Work QueuePerformer::work_for(const Dispatch& dispatch) {
    Job job{agenda_->now(), {}};
    for (const auto& [resource, is_written] : role_.title.scenario.kernels[dispatch.kernel].kernel.buffers) {
        job.uses.push_back({role_.bindings[resource], is_written});
    }
    return {{Packet::Opcode::dispatch, static_cast<std::uint16_t>(dispatch.grid.threads), 0,
             role_.title.shaders.load(dispatch.kernel, role_.bindings), dispatch.grid.groups},
            role_.title.jobs.open(std::move(job))};
}

/// A flush of everything goes on using what the queue's unfinished work writes.
QueuePerformer::Work QueuePerformer::work_for(const Step& step, const GpuFlush& flush) {
    Job job{agenda_->now(), {}};
    if (flush.extent) {
        job.uses.push_back({role_.bindings[*flush.extent], false});
    } else {
        for (const JobId earlier : open_jobs_) {
            for (const Job::Use& use : role_.title.jobs.find(earlier)->uses) {
                if (use.writes) {
                    job.uses.push_back({use.range, false});
                }
            }
        }
    }
    return {flush.extent ? packet_at(Packet::Opcode::flush, *flush.extent) : Packet{Packet::Opcode::flush},
            role_.title.open_flush("flush_gpu_caches", step, role_.who.agent, flush.extent, std::move(job))};
}

Packet QueuePerformer::packet_at(Packet::Opcode opcode, const Extent& extent) const {
    const AddressRange range = role_.bindings[extent];
    Packet packet{opcode};
    packet.address = range.first;
    packet.count = range.end - range.first;
    packet.resource = TitleMemory::id_of(extent.resource);
    return packet;
}

} // namespace durango::detail
