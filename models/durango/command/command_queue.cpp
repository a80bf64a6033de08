#include <durango/command/command_queue.hpp>

#include <durango/command/sampling_hooks.hpp>
#include <durango/core/input_error.hpp>
#include <durango/core/report.hpp>

#include <utility>

namespace durango {

using Opcode = Packet::Opcode;

namespace {

/// Null if the packet is valid. A CU checks that a dispatch's groups fit, since only it knows its capacity.
const char* fault_of(const Packet& packet) {
    if (packet.opcode > Opcode::wait) {
        return "its opcode is unknown";
    }
    if (packet.opcode == Opcode::dispatch && packet.count > 0 && packet.threads == 0) {
        return "the dispatch has groups without threads";
    }
    const bool has_word = packet.opcode == Opcode::fence || packet.opcode == Opcode::wait;
    const std::uint64_t bytes = has_word                         ? sizeof(packet.value)
                                : packet.opcode == Opcode::flush ? packet.count
                                                                 : 0;
    return bytes > UINT64_MAX - packet.address ? "its bytes pass the end of the address space" : nullptr;
}

} // namespace

CommandQueue::CommandQueue(sc_core::sc_object& owner, detail::CommandResources& shared, unsigned prefetch)
    : shared_(shared), fetcher_(prefetch), alarm_(owner, [this] { advance(); }) {
    shared.dispatcher.add_source(*this);
    shared.queues.push_back(this);
}

void CommandQueue::open(const Attributes& who, QueueListener& listener) {
    who_ = who;
    listener_ = &listener;
}

void CommandQueue::submit(std::uint64_t address, std::uint64_t packets, ResourceId resource) {
    if (listener_ == nullptr) {
        throw InputError("the queue is not open; expected a call of 'open' before 'submit'");
    }
    if (address % sizeof(Packet) != 0) {
        throw InputError("the command buffer's address is not a multiple of " +
                         std::to_string(sizeof(Packet)) + ", the size of a packet");
    }
    if (packets > (UINT64_MAX - address) / sizeof(Packet)) {
        throw InputError("a command buffer of " + std::to_string(packets) +
                         " packets passes the end of the address space");
    }
    fetcher_.add_buffer(address, packets, resource);
    alarm_.set(Time{});
}

void CommandQueue::halt() {
    halted_ = true;
}

void CommandQueue::reset() {
    fetcher_.clear();
    jobs_.clear();
    started_ = 0;
    is_blocked_ = halted_ = false;
    awaits_packet_since_ = never;
}

double CommandQueue::progress() const {
    return has_group()
               ? static_cast<double>(jobs_.back().issued) / static_cast<double>(jobs_.back().packet.count)
               : 0;
}

void CommandQueue::advance() {
    const Time now = alarm_.now();
    if (is_blocked_ && jobs_.back().packet.opcode == Opcode::draw &&
        (shared_.rasteriser.backlog() == 0 || shared_.last_to_draw != this)) {
        is_blocked_ = false;
    }
    while (!halted_ && !is_blocked_ && std::max(fetcher_.ready_at(), free_at_) <= now) {
        if (!may_start(fetcher_.front())) {
            break;
        }
        packet_arrived_at_ = fetcher_.ready_at();
        start(fetcher_.pop());
    }
    if (const Time next = std::max(fetcher_.ready_at(), free_at_); next > now) {
        alarm_.set(next);
    }
    while (Transaction* read = halted_ ? nullptr : fetcher_.next_read(shared_.accesses, who_)) {
        read->extension<detail::QueueTag>().queue = this;
        shared_.memory.send(*read, now);
    }
    if (!is_blocked_ && fetcher_.has_packets() && fetcher_.ready_at() > now) {
        awaits_packet_since_ = std::min(awaits_packet_since_, std::max(now, free_at_));
    }
    if (!jobs_.empty() && jobs_.front().packet.opcode == Opcode::fence && jobs_.front().issued++ == 0) {
        access_word(jobs_.front(), tlm::TLM_WRITE_COMMAND, now);
    }
}

/// Whether its next packet is a draw that waits for nothing but the rasteriser and the packet time.
bool CommandQueue::has_draw_next() const {
    return !halted_ && (!is_blocked_ || jobs_.back().packet.opcode == Opcode::draw) &&
           fetcher_.ready_at() != never && fetcher_.front().opcode == Opcode::draw;
}

/// The rasteriser takes one draw at a time, from the queue of the highest priority. Equal ones take turns.
bool CommandQueue::may_draw() const {
    const auto goes_first = [this](const CommandQueue* other) {
        return other != this && other->has_draw_next() &&
               (other->who_.priority > who_.priority ||
                (other->who_.priority == who_.priority && shared_.last_to_draw == this));
    };
    return shared_.rasteriser.backlog() == 0 &&
           std::none_of(shared_.queues.begin(), shared_.queues.end(), goes_first);
}

/// Null unless the packet is a dispatch that has something to run.
Shader* CommandQueue::shader_of(const Packet& packet) const {
    const auto found = shared_.shaders.find(packet.address);
    const bool has_groups = packet.opcode == Opcode::dispatch && packet.count > 0 && packet.threads > 0;
    return has_groups && found != shared_.shaders.end() ? found->second : nullptr;
}

bool CommandQueue::may_start(const Packet& packet) const {
    const Opcode opcode = packet.opcode;
    if (opcode == Opcode::draw ? !may_draw()
                               : (opcode == Opcode::barrier || opcode == Opcode::flush) && !jobs_.empty()) {
        return false;
    }
    detail::SamplingHooks* const sampling = shared_.dispatcher.sampling();
    return sampling == nullptr || sampling->may_start({packet, who_, shader_of(packet)});
}

void CommandQueue::start(const Packet& packet) {
    const Time now = alarm_.now();
    for (Job& job : jobs_) {
        record_active_time(job);
    }
    Job& job = jobs_.emplace_back(Job{started_++, packet, who_, now});
    job.who.step = packet.step;
    job.who.resource = packet.resource;
    job.who.polls = packet.opcode == Opcode::wait;
    shared_.statistics.packets.add(job.who);
    record_packet_wait(job);
    free_at_ = shared_.clock.after(now, shared_.packet_time);
    shared_.statistics.packet_rate.add(job.who, now, free_at_);
    is_blocked_ = packet.opcode != Opcode::fence;
    job.who.job = listener_->on_packet_start(job.number);
    if (packet.opcode == Opcode::draw) {
        shared_.last_to_draw = this;
        for (CommandQueue* other : shared_.queues) {
            if (other != this && other->has_draw_next()) {
                other->alarm_.set(now);
            }
        }
    }
    job.shader = shader_of(packet);
    if (detail::SamplingHooks* const sampling = shared_.dispatcher.sampling()) {
        sampling->on_start(&job, {packet, job.who, job.shader});
    }
    if (const char* fault = fault_of(packet)) {
        refuse(job, fault);
    } else if (job.shader != nullptr) {
        shared_.dispatcher.wake();
    } else if (packet.opcode == Opcode::draw && shared_.draws.count(packet.address) > 0) {
        Transaction& message = shared_.draw_messages.make_message(job.who);
        message.extension<DrawMessage>().call = shared_.draws[packet.address];
        message.extension<detail::QueueTag>().queue = this;
        message.hop().context = &job;
        shared_.rasteriser.send(message, now);
    } else if (packet.opcode == Opcode::barrier || packet.opcode == Opcode::flush) {
        job.issued = packet.opcode == Opcode::barrier ? 1 : 0;
        continue_flush(job);
    } else if (packet.opcode == Opcode::wait) {
        access_word(job, tlm::TLM_READ_COMMAND, now);
    } else if (packet.opcode != Opcode::fence) {
        end(job);
    }
}

void CommandQueue::refuse(Job& job, const std::string& fault) {
    detail::report_bad_work(shared_.owner, "packet " + std::to_string(job.number) + " of a queue: " + fault);
    end(job);
}

bool CommandQueue::has_group() const {
    return is_blocked_ && !halted_ && jobs_.back().shader != nullptr;
}

void* CommandQueue::take_group(GroupLaunch& launch) {
    Job& job = jobs_.back();
    launch = {}; // it is pooled, and may have launched a pixel wave before
    launch.shader = job.shader;
    launch.grid = {job.packet.count, job.packet.threads};
    launch.group = job.issued++;
    ++job.outstanding;
    if (job.issued == job.packet.count) {
        is_blocked_ = false;
        alarm_.set(Time{});
    }
    return &job;
}

void CommandQueue::group_done(void* context) {
    Job& job = *static_cast<Job*>(context);
    record_active_time(job);
    if (--job.outstanding == 0 && job.issued == job.packet.count) {
        end(job);
    }
}

/// Flushes the write-back caches first and the read caches second. In the other order, another queue could
/// refill a read cache with stale lines from the L2.
void CommandQueue::continue_flush(Job& job) {
    const Packet& packet = job.packet;
    const AddressRange range = packet.opcode == Opcode::flush && packet.count > 0
                                   ? AddressRange{packet.address, packet.address + packet.count}
                                   : AddressRange{};
    while (job.outstanding == 0 && job.issued < 2) {
        for (CacheControlInitiatorPort& cache :
             job.issued++ == 0 ? shared_.write_back_caches : shared_.read_caches) {
            Transaction& command = shared_.cache_commands.make_message(job.who);
            command.extension<CacheCommand>().range = range;
            command.extension<detail::QueueTag>().queue = this;
            command.hop().context = &job;
            ++job.outstanding;
            cache.send(command, shared_.clock.after(alarm_.now(), shared_.cache_command_latency));
        }
    }
    if (job.outstanding == 0) {
        end(job);
    }
}

void CommandQueue::access_word(Job& job, tlm::tlm_command command, Time time) {
    Transaction& access =
        shared_.accesses.make(command, job.packet.address, sizeof(job.packet.value), job.who);
    std::memcpy(access.get_data_ptr(), &job.packet.value, sizeof(job.packet.value));
    access.extension<detail::QueueTag>().queue = this;
    access.hop().context = &job;
    shared_.memory.send(access, time);
}

void CommandQueue::on_response(Transaction& response, Time time) {
    auto* const job = static_cast<Job*>(response.hop().context);
    std::uint32_t word = 0;
    std::memcpy(&word, response.get_data_ptr(), sizeof(word));
    if (job == nullptr) {
        if (response.is_response_error()) {
            // The port has reported any other error. A page fault is normal for data, but not for packets.
            if (response.flags().error == detail::TransactionFlags::Error::page_fault) {
                detail::report_bad_work(
                    shared_.owner,
                    "a command buffer is not mapped: the " +
                        detail::describe_access(false, response.get_address(), response.get_data_length()) +
                        " failed");
            }
            std::memset(response.get_data_ptr(), 0, response.get_data_length()); // these packets become nops
        }
        fetcher_.receive(response, time);
        alarm_.set(time);
    } else if (job->packet.opcode == Opcode::barrier || job->packet.opcode == Opcode::flush) {
        --job->outstanding;
        continue_flush(*job);
    } else if (job->packet.opcode != Opcode::wait || word >= job->packet.value) {
        end(*job);
    } else {
        listener_->on_failed_poll();
        if (!halted_) {
            access_word(*job, tlm::TLM_READ_COMMAND, shared_.clock.after(time, shared_.poll_interval));
        }
    }
    response.release();
}

/// A step begins with its first packet, so the wait for that one counts for no step.
void CommandQueue::record_packet_wait(const Job& job) {
    const bool is_same_step = std::exchange(last_step_, job.who.step) == job.who.step;
    shared_.statistics.packet_fetch.add(is_same_step ? job.who : who_,
                                        std::exchange(awaits_packet_since_, never), packet_arrived_at_);
}

void CommandQueue::record_active_time(Job& job) {
    const Time now = alarm_.now();
    if (!job.ended) {
        detail::CommandStatistics& statistics = shared_.statistics;
        statistics.active.add(job.who, job.recorded_until, now);
        const Opcode opcode = job.packet.opcode;
        if (Cause* const cause = opcode == Opcode::barrier ? &statistics.barrier
                                 : opcode == Opcode::flush ? &statistics.flush
                                 : opcode == Opcode::wait  ? &statistics.fence
                                                           : nullptr) {
            cause->add(job.who, job.recorded_until, now);
            statistics.synchronising.add(job.who, job.recorded_until, now);
        }
    }
    job.recorded_until = now;
}

void CommandQueue::end(Job& job) {
    if (detail::SamplingHooks* const sampling = shared_.dispatcher.sampling()) {
        sampling->on_done(&job, [this, &job] { retire(job); });
    } else {
        retire(job);
    }
}

void CommandQueue::retire(Job& job) {
    record_active_time(job);
    job.ended = true;
    is_blocked_ = is_blocked_ && &job != &jobs_.back();
    const std::uint64_t number = job.number;
    while (!jobs_.empty() && jobs_.front().ended) {
        jobs_.pop_front();
    }
    alarm_.set(Time{});
    listener_->on_packet_end(number);
}

} // namespace durango
