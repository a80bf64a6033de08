/// The part of `CpuQueue` that submits work to the GPU: the core writes packets into a command buffer, rings
/// the doorbell, and swaps to the next buffers, for which it may have to wait.
#include <durango/device/cpu_queue.hpp>

#include <durango/device/gpu_queue.hpp>
#include <durango/device/race_tracker.hpp>

namespace durango::detail {

bool CpuQueue::PacketWriter::next(Request& request) {
    if (written == packets->size()) {
        return false;
    }
    request = {true,
               address + written * sizeof(Packet),
               sizeof(Packet),
               {},
               reinterpret_cast<const std::uint8_t*>(&(*packets)[written])};
    ++written;
    return true;
}

void CpuQueue::run(const command::SubmitPackets& submit) {
    require(*submit.commands, Bytes{submit.packets.size() * sizeof(Packet)});
    Job job{alarm_.now(), {{submit.commands->current().range}}};
    if (submit.vertices != nullptr) {
        job.uses.push_back({submit.vertices->current().range});
    }
    for (const Job::Use& use : driver().races ? job.uses : std::vector<Job::Use>{}) {
        driver().races->lend(use.range, submit.queue->timeline()->position());
    }
    Jobs& jobs = driver().jobs;
    submit.queue->after_all([&jobs, id = jobs.open(std::move(job))] { jobs.close(id); });
    write_packets(submit);
}

void CpuQueue::write_packets(const command::SubmitPackets& submit) {
    writer_.packets = &submit.packets;
    writer_.address = submit.commands->current().range.first;
    writer_.written = 0;
    TrafficGenerator::Job job;
    job.source = &writer_;
    job.attributes = who_;
    job.attributes.resource = submit.commands_resource;
    start_job(std::move(job), Soc::Entry::cpu, [this, &submit] {
        const auto ring = [this, &submit] { after_one_clock([this, &submit] { ring_doorbell(submit); }); };
        if (submit.commands->current().memory == BufferSet::Memory::video) {
            if (Footprint* const footprint = origin().footprint) {
                footprint->detector.history.add_flush(footprint->task, RaceFix::write_barrier, {});
            }
            core_.write_barrier(who_, ring);
        } else {
            ring();
        }
    });
}

void CpuQueue::ring_doorbell(const command::SubmitPackets& submit) {
    submit.queue->ring_doorbell(writer_.address, submit.packets.size(), submit.commands_resource);
    swap(*submit.commands, Bytes{}, [this, &submit] {
        if (submit.vertices != nullptr) {
            swap(*submit.vertices, submit.next_vertex_size, [this] { end(); });
        } else {
            end();
        }
    });
}

void CpuQueue::swap(BufferSet& set, Bytes least, std::function<void()> action) {
    DriverStatistics& statistics = driver().statistics;
    set.swap();
    require(set, least);
    (set.current().memory == BufferSet::Memory::video ? statistics.to_video : statistics.to_system).add(who_);
    const AddressRange buffer = set.current().range;
    driver().jobs.when_done_with(
        buffer, stall(statistics.swap_stall, [this, buffer, action = std::move(action)] {
            if (driver().races) {
                driver().races->take_back(buffer, *timeline(), *origin().footprint->task);
            }
            action();
        }));
}

void CpuQueue::require(BufferSet& set, Bytes size) {
    if (size > set.current().size()) {
        set.require(size);
        driver().statistics.grown.add(who_);
    }
}

} // namespace durango::detail
