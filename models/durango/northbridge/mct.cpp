#include <durango/northbridge/mct.hpp>

#include <durango/core/direct_access.hpp>
#include <durango/core/parameters.hpp>
#include <durango/memory/encryption.hpp>

namespace durango {
namespace {

using Role = Cause::Role;
using Event = MemoryEvent::Kind;
using Intent = Coherence::Intent;

/// Requests that are only forwarded need no lock among themselves: the queue to their DCT keeps them in
/// order.
constexpr detail::LineClaims::Kind forwarded = 1;

bool needs_merge(const Transaction& request, ByteMask written) {
    return request.attributes().encrypted && splits_cipher_block(written);
}

Intent intent_of(const Transaction& request) {
    const auto* coherence = request.find<Coherence>();
    return coherence != nullptr ? coherence->intent : request.is_write() ? Intent::purge : Intent::share;
}

ByteMask written_by(const Transaction& request) {
    const auto* coherence = request.find<Coherence>();
    return request.is_write() && (coherence == nullptr || !coherence->superseded) ? request.line_mask() : 0;
}

/// Whether the request writes the line to DRAM, as opposed to returning it to the requester.
bool stores(const Transaction& request) {
    return request.is_write() || intent_of(request) == Intent::purge;
}

} // namespace

void Mct::Config::declare(Parameters& parameters) {
    parameters.add("mct.clock", clock, {Frequency{1e6}, Frequency{1e10}}, Provenance::assumed,
                   "The Northbridge's clock; the MCT takes one request in each");
    parameters.add("mct.coherent_bandwidth", coherent_bandwidth, {Bandwidth{1e6}, Bandwidth{1e12}},
                   Provenance::reported, "Coherent reads and writes of all clients together");
    parameters.add("mct.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "Northbridge clocks through the MCT, each way");
    parameters.add("mct.queue_depth", queue_depth, {1, 4096}, Provenance::assumed, "Requests in flight");
}

Mct::Mct(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs), from_cpu("from_cpu", config.cpu_modules),
      probes("probes", config.cpu_modules), to_dct("to_dct", config.channels), config_(checked(config)),
      clock_(config.clock), interleave_(config.channels, config.interleave),
      coherent_byte_time_(clock_.resolution().per_byte(config.coherent_bandwidth)),
      statistics_("mct", clock_), traffic_(statistics_),
      probe_count_(statistics_, "probes", "", "Probes sent to CPU modules"),
      probe_hits_(statistics_, "probe_hits", "", "Probes that found dirty bytes"),
      merges_(statistics_, "read_modify_writes", "", "Partial writes to encrypted memory"),
      coherent_busy_(statistics_, "coherent_bandwidth", Role::busy, "The MCT carries coherent data"),
      line_locked_(statistics_, "line_locked", Role::stall,
                   "A request waits for a probe or merge of its line"),
      entry_taken_(statistics_, "entry_taken", Role::backpressure, "A request waits for its turn to enter"),
      queue_full_(statistics_, "queue_full", Role::window, "The MCT has all the requests that it can track"),
      probe_responses_(*this, [this](Transaction* probe, Time time) { on_probe_response(*probe, time); }),
      dram_responses_(*this, [this](Transaction* response, Time time) { on_dram_response(*response, time); }),
      arbiter_(*this, *this, detail::ends_of(inputs, from_cpu), config.arbiter, detail::Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    for (ProbeInitiatorPort& port : probes) {
        port.on_response([this, &port](Transaction& probe, Time time) {
            port.report_if_failed(probe);
            probe_responses_.push(&probe, time);
        });
    }
    for (InitiatorPort& port : to_dct) {
        port.on_response([this](Transaction& response, Time time) { dram_responses_.push(&response, time); });
    }
}

InitiatorPort& Mct::dct_for(const Transaction& request) {
    return to_dct[interleave_.channel_of(request.get_address())];
}

bool Mct::is_probed(const Transaction& request, std::size_t module) const {
    return request.attributes().coherent && probes[module].is_bound() &&
           request.hop().port != &from_cpu[module] && intent_of(request) != Intent::write_back;
}

detail::LineClaims::Kind Mct::claim_of(const Transaction& request) const {
    const ByteMask written = written_by(request);
    bool locks = stores(request) && (written == 0 || needs_merge(request, written));
    for (std::size_t module = 0; module < config_.cpu_modules; ++module) {
        locks = locks || is_probed(request, module);
    }
    return locks ? detail::LineClaims::exclusive : forwarded;
}

detail::Admission Mct::admission(const Transaction& request) {
    return detail::Admission{entry_free_at_, &entry_taken_}
        .not_before(request.attributes().coherent ? coherent_lane_.free_at() : Time{}, entry_taken_)
        .unless(in_flight_ == config_.queue_depth, queue_full_)
        .unless(claims_.refuses(request.line(), claim_of(request)), line_locked_);
}

void Mct::take(Transaction& request, Time time) {
    const detail::LineClaims::Kind claim = claim_of(request);
    claims_.claim(request.line(), claim);
    ++in_flight_;
    entry_free_at_ = clock_.after(time, Cycles{1});
    if (auto* coherence = request.find<Coherence>()) {
        coherence->ordered = true;
    }
    if (request.attributes().coherent) {
        const Time start = coherent_lane_.occupy(time, coherent_byte_time_ * request.get_data_length());
        coherent_busy_.add(request.attributes(), start, coherent_lane_.free_at());
    }
    if (claim == forwarded) {
        dct_for(request).send(request, clock_.after(time, config_.latency));
        return;
    }
    Job& job = jobs_.take();
    job.request = &request;
    job.newer = job.taken_from_cpu = 0;
    request.hop().context = &job;
    send_probes(job, time);
    if (job.in_flight.empty()) {
        access_dram(job, time);
    }
}

void Mct::send_probes(Job& job, Time time) {
    const Transaction& request = *job.request;

    for (std::size_t module = 0; module < config_.cpu_modules; ++module) {
        if (!is_probed(request, module)) {
            continue;
        }

        Transaction& probe = probe_pool_.make(tlm::TLM_READ_COMMAND, request.line(), line_size,
                                              reporter_.on_behalf_of(request.attributes()));
        probe.extension<Probe>() = {};
        probe.extension<Probe>().kind =
            intent_of(request) == Intent::share ? Probe::Kind::share : Probe::Kind::invalidate;
        probe.hop().context = &job;
        job.in_flight.emplace_back(probe);
        probe_count_.add(request.attributes());
        probes[module].send(probe, time);
    }
}

void Mct::on_probe_response(Transaction& response, Time time) {
    Job& job = *static_cast<Job*>(response.hop().context);
    const Probe& probe = response.extension<Probe>();
    const bool shares = probe.kind == Probe::Kind::share;
    if (probe.dirty != 0) {
        copy_masked(job.line.data(), response.get_data_ptr(), probe.dirty);
        job.newer |= probe.dirty;
        job.taken_from_cpu |= shares ? 0 : probe.dirty;
        probe_hits_.add(response.attributes());
        Attributes who = response.attributes();
        who.origin = shares ? who.origin : probe.source;
        reporter_.report(shares ? Event::fill : Event::write, response.line(), probe.dirty, time, who);
    }
    if (auto* coherence = job.request->find<Coherence>()) {
        coherence->shared = coherence->shared || (shares && probe.present);
        coherence->dirty = coherence->dirty || (!shares && probe.dirty != 0);
    }
    job.in_flight.erase(std::find(job.in_flight.begin(), job.in_flight.end(), &response));
    response.release();
    if (job.in_flight.empty()) {
        access_dram(job, time);
    }
}

void Mct::access_dram(Job& job, Time time) {
    Transaction& request = *job.request;
    if (const ByteMask written = written_by(request); written != 0) {
        request.write_to(job.line.data());
        job.newer |= written;
        reporter_.report(Event::write, request.line(), written, time, request.attributes());
    }
    if (!stores(request) && (request.line_mask() & ~job.newer) != 0) {
        send_part(job, tlm::TLM_READ_COMMAND, request.line_mask(), time);
    } else if (!stores(request) || job.newer == 0) {
        end_job(job, tlm::TLM_OK_RESPONSE, time);
    } else if (needs_merge(request, job.newer)) {
        merges_.add(request.attributes());
        send_part(job, tlm::TLM_READ_COMMAND, whole_cipher_blocks(job.newer), time);
    } else {
        send_part(job, tlm::TLM_WRITE_COMMAND, job.newer, time);
    }
}

/// Reads or writes some bytes of the job's line.
void Mct::send_part(Job& job, tlm::tlm_command command, ByteMask bytes, Time time) {
    const Transaction& request = *job.request;
    Transaction& part =
        pool_.make_in_line(command, request.line(), bytes, reporter_.on_behalf_of(request.attributes()));
    if (part.is_write()) {
        part.read_from(job.line.data());
        reporter_.report(Event::eviction, request.line(), bytes, time, request.attributes());
    }
    if (request.flags().has_foreign_extensions) {
        part.copy_extensions_from(request);
    }
    part.hop().context = &job;
    job.in_flight.emplace_back(part);
    dct_for(part).send(part, clock_.after(time, config_.latency));
}

void Mct::on_dram_response(Transaction& response, Time time) {
    if (response.hop().context == nullptr) {
        finish(response, time);
        return;
    }
    Job& job = *static_cast<Job*>(response.hop().context);
    job.in_flight.clear();
    if (job.request->flags().has_foreign_extensions) {
        detail::update_extensions(*job.request, response);
    }
    if (response.is_response_error() && job.taken_from_cpu != 0) {
        detail::report_warning(detail::lost_write_message, *this,
                               "a CPU cache gave up its dirty bytes for a " +
                                   detail::describe_access(response.is_write(), response.get_address(),
                                                           response.get_data_length()) +
                                   ", which got " + response.get_response_string());
    }
    if (response.is_read()) {
        const unsigned offset = offset_in_line(response.get_address());
        copy_masked(job.line.data() + offset, response.get_data_ptr(),
                    response.data_mask() & ~(job.newer >> offset));
        reporter_.report(Event::fill, response.line(), response.line_mask() & ~job.newer, time,
                         response.attributes());
    }
    if (stores(*job.request) && response.is_read() && response.is_response_ok()) {
        send_part(job, tlm::TLM_WRITE_COMMAND, response.line_mask(), time);
    } else {
        end_job(job, response.get_response_status(), time);
    }
    response.release();
}

void Mct::end_job(Job& job, tlm::tlm_response_status status, Time time) {
    Transaction& request = *job.request;
    if (!stores(request)) {
        request.read_from(job.line.data());
        reporter_.report(Event::read, request.line(), request.line_mask(), time, request.attributes());
    }
    reporter_.report(Event::invalidation, request.line(), whole_line, time, request.attributes());
    request.set_response_status(status);
    job.request = nullptr;
    jobs_.give(job);
    finish(request, time);
}

void Mct::finish(Transaction& request, Time time) {
    claims_.release(request.line());
    --in_flight_;
    traffic_.add(request.attributes(), request.is_write(), request.get_data_length());
    request.respond(clock_.after(time, config_.latency));
    arbiter_.reconsider();
}

/// During a job, the newest bytes of its line may be only in the job or in a probe's response.
void Mct::apply_debug_access(Job& job, const Transaction& access) {
    detail::apply_debug_access(access, job.line.data(), 0, access.is_write() ? whole_line : job.newer);
    for (const detail::SentRequest& sent : job.in_flight) {
        if (const auto* probe = sent.transaction->find<Probe>()) {
            detail::apply_debug_access(access, sent.transaction->get_data_ptr(), 0, probe->dirty);
        } else if (access.is_write()) {
            sent.apply_debug_access(access);
        }
    }
}

bool Mct::debug(Transaction& access) {
    if (config_.channels > 1) {
        detail::clip_direct_access(access, interleave_.contiguous());
    }
    if (!dct_for(access).debug(access)) {
        return false;
    }
    for (std::size_t index = 0; in_flight_ > 0 && index < jobs_.all().size(); ++index) {
        if (Job& job = *jobs_.all()[index]; job.request != nullptr && job.request->line() == access.line()) {
            apply_debug_access(job, access);
        }
    }
    for (ProbeInitiatorPort& module : probes) {
        if (access.attributes().coherent && access.find<detail::DirectAccess>() == nullptr) {
            module.debug(access);
        }
    }
    return true;
}

void Mct::list_pages(detail::PageSet& pages) const {
    for (const auto& job : jobs_.all()) {
        if (job->request != nullptr) {
            pages.add(job->request->line());
        }
    }
}

} // namespace durango
