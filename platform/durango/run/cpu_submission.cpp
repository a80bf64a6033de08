/// The part of `CpuPerformer` that is the driver's `submit`: the core writes packets into a command buffer,
/// rings the doorbell, and swaps to the next buffers, for which it may have to wait.
#include <durango/run/cpu_performer.hpp>

namespace durango::detail {

bool CpuPerformer::PacketWriter::next(Request& request) {
    if (written == packets.size()) {
        return false;
    }
    request = {true,
               address + written * sizeof(Packet),
               sizeof(Packet),
               {},
               reinterpret_cast<const std::uint8_t*>(&packets[written])};
    ++written;
    return true;
}

void CpuPerformer::run(const Submit& submit) {
    const Context& context = contexts_.at(submit.queue.id);
    writer_.packets =
        context.performer->packets_of([&] { context.strand->record(submit.steps, *strand_, *step_); });
    BufferSet& commands =
        submit.commands ? role().title.memory.driver_set(*submit.commands) : *context.commands;
    require(commands, Bytes{writer_.packets.size() * sizeof(Packet)});

    Job job{alarm_.now(), {{commands.current().range}}};
    if (submit.vertices) {
        job.uses.push_back({role().bindings[*submit.vertices]});
    }
    Jobs& jobs = role().title.jobs;
    context.strand->after_all([&jobs, id = jobs.open(std::move(job))] { jobs.close(id); });
    write_packets(submit, commands);
}

void CpuPerformer::write_packets(const Submit& submit, BufferSet& commands) {
    writer_.address = commands.current().range.first;
    writer_.written = 0;
    TrafficGenerator::Job job;
    job.source = &writer_;
    job.attributes = who_;
    job.attributes.resource = submit.commands ? TitleMemory::id_of(*submit.commands) : 0;
    start(std::move(job), [this, &submit, &commands] {
        const auto ring = [this, &submit, &commands] {
            then([this, &submit, &commands] { ring_doorbell(submit, commands); });
        };
        if (commands.current().memory == BufferSet::Memory::video) {
            core_.write_barrier(who_, ring);
        } else {
            ring();
        }
    });
}

void CpuPerformer::ring_doorbell(const Submit& submit, BufferSet& commands) {
    contexts_.at(submit.queue.id)
        .performer->queue()
        .submit(writer_.address, writer_.packets.size(),
                submit.commands ? TitleMemory::id_of(*submit.commands) : 0);
    swap(commands, Bytes{}, [this, &submit] {
        if (submit.vertices) {
            swap(role().title.memory.driver_set(*submit.vertices), submit.next_vertex_size,
                 [this] { end(); });
        } else {
            end();
        }
    });
}

void CpuPerformer::swap(BufferSet& set, Bytes least, std::function<void()> action) {
    DriverStatistics& driver = role().title.driver;
    set.swap();
    require(set, least);
    (set.current().memory == BufferSet::Memory::video ? driver.to_video : driver.to_system).add(who_);
    role().title.jobs.when_done_with(set.current().range, stall(driver.swap_stall, std::move(action)));
}

void CpuPerformer::require(BufferSet& set, Bytes size) {
    if (size > set.current().size()) {
        set.require(size);
        role().title.driver.grown.add(who_);
    }
}

} // namespace durango::detail
