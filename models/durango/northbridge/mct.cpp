#include <durango/northbridge/mct.hpp>

#include <durango/core/parameters.hpp>
#include <durango/memory/encryption.hpp>

namespace durango {
namespace {

using Role = Cause::Role;

/// Requests that are only passed on share a queue to their DCT, which keeps them in order.
constexpr detail::LineClaims::Kind passed_on = 1;

bool needs_merge(const Transaction& request, ByteMask written) {
    return request.is_write() && request.attributes().encrypted && splits_cipher_block(written);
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
    : sc_module(name), inputs("inputs", config.inputs), from_cpu("from_cpu", config.cpu_modules),
      probes("probes", config.cpu_modules), to_dct("to_dct", config.channels), config_(checked(config)),
      clock_(config.clock), interleave_(config.channels),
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
      inlet_(*this, detail::ends_of(inputs, from_cpu), config.arbiter, detail::Inlet::Pace::when_due,
             {[this](const Transaction& request) { return admission(request); },
              [this](Transaction& request, Time time) { take(request, time); },
              [this](Transaction& access) { return dct_for(access).debug(access); }}) {
    for (ProbeInitiatorPort& port : probes) {
        port.on_response([this](Transaction& probe, Time time) { probe_responses_.push(&probe, time); });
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
           request.hop().port != &from_cpu[module];
}

detail::LineClaims::Kind Mct::claim_of(const Transaction& request) const {
    bool locks = needs_merge(request, request.line_mask());
    for (std::size_t module = 0; module < config_.cpu_modules; ++module) {
        locks = locks || is_probed(request, module);
    }
    return locks ? detail::LineClaims::exclusive : passed_on;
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
    if (request.attributes().coherent) {
        const Time start = coherent_lane_.occupy(time, coherent_byte_time_ * request.get_data_length());
        coherent_busy_.add(request.attributes(), start, coherent_lane_.free_at());
    }
    if (claim == passed_on) {
        dct_for(request).send(request, clock_.after(time, config_.latency));
        return;
    }
    Job& job = jobs_.take();
    job.request = &request;
    job.newer = 0;
    request.hop().context = &job;
    send_probes(job, time);
    if (job.unanswered_probes == 0) {
        access_dram(job, time);
    }
}

void Mct::send_probes(Job& job, Time time) {
    const Transaction& request = *job.request;
    job.probes.resize(config_.cpu_modules);
    for (std::size_t module = 0; module < config_.cpu_modules; ++module) {
        if (!is_probed(request, module)) {
            continue;
        }
        job.probes[module].kind = request.is_write() ? Probe::Kind::invalidate : Probe::Kind::share;
        job.probes[module].dirty = 0;
        Transaction& probe =
            pool_.make(tlm::TLM_READ_COMMAND, request.line(), line_size, request.attributes());
        probe.set_extension(&job.probes[module]);
        probe.hop().context = &job;
        ++job.unanswered_probes;
        probe_count_.add(request.attributes());
        probes[module].send(probe, time);
    }
}

void Mct::on_probe_response(Transaction& probe, Time time) {
    Job& job = *static_cast<Job*>(probe.hop().context);
    if (const ByteMask dirty = probe.get_extension<Probe>()->dirty; dirty != 0) {
        copy_masked(job.line.data(), probe.get_data_ptr(), dirty);
        job.newer |= dirty;
        probe_hits_.add(probe.attributes());
    }
    probe.clear_extension<Probe>();
    probe.release();
    if (--job.unanswered_probes == 0) {
        access_dram(job, time);
    }
}

void Mct::access_dram(Job& job, Time time) {
    Transaction& request = *job.request;
    if (request.is_write()) {
        request.write_to(job.line.data());
        job.newer |= request.line_mask();
    }
    const ByteMask wanted = request.is_write() ? whole_cipher_blocks(job.newer) : request.line_mask();
    if (request.is_read() && (wanted & ~job.newer) == 0) {
        request.read_from(job.line.data());
        request.set_response_status(tlm::TLM_OK_RESPONSE);
        finish(request, time);
    } else if (request.is_read()) {
        send_part(job, tlm::TLM_READ_COMMAND, wanted, time);
    } else if (needs_merge(request, job.newer)) {
        merges_.add(request.attributes());
        send_part(job, tlm::TLM_READ_COMMAND, wanted, time);
    } else {
        send_part(job, tlm::TLM_WRITE_COMMAND, job.newer, time);
    }
}

/// Reads or writes some bytes of the job's line.
void Mct::send_part(Job& job, tlm::tlm_command command, ByteMask bytes, Time time) {
    Transaction& part = pool_.make_in_line(command, job.request->line(), bytes, job.request->attributes());
    part.read_from(job.line.data());
    part.hop().context = &job;
    dct_for(part).send(part, clock_.after(time, config_.latency));
}

void Mct::on_dram_response(Transaction& response, Time time) {
    if (response.hop().context == nullptr) {
        finish(response, time);
        return;
    }
    Job& job = *static_cast<Job*>(response.hop().context);
    Transaction& request = *job.request;
    if (response.is_read()) {
        const unsigned offset = offset_in_line(response.get_address());
        copy_masked(job.line.data() + offset, response.get_data_ptr(),
                    response.data_mask() & ~(job.newer >> offset));
    }
    if (request.is_write() && response.is_read() && response.is_response_ok()) {
        send_part(job, tlm::TLM_WRITE_COMMAND, response.line_mask(), time);
    } else {
        if (request.is_read()) {
            request.read_from(job.line.data());
        }
        request.set_response_status(response.get_response_status());
        finish(request, time);
    }
    response.release();
}

void Mct::finish(Transaction& request, Time time) {
    if (request.hop().context != nullptr) {
        jobs_.give(*static_cast<Job*>(request.hop().context));
    }
    claims_.release(request.line());
    --in_flight_;
    traffic_.add(request.attributes(), request.is_write(), request.get_data_length());
    request.respond(clock_.after(time, config_.latency));
    inlet_.reconsider();
}

} // namespace durango
