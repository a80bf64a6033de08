#include <durango/cpu/cpu_l2.hpp>

#include <durango/core/parameters.hpp>
#include <durango/memory/line_waiters.hpp>

namespace durango {
namespace {

/// The arrays run at half the cores' clock.
constexpr Cycles clocks_per_lookup{2};

} // namespace

void CpuL2::Config::declare(Parameters& parameters) {
    const Range<Cycles> delays{Cycles{1}, Cycles{10'000}};
    parameters.add("cpu.l2.size", geometry.size, {Bytes{line_size}, mebibytes(256)}, Provenance::reported,
                   "Capacity of a module's L2");
    parameters.add("cpu.l2.ways", geometry.ways, {1, 1024}, Provenance::reported, "Lines in a set");
    parameters.add("cpu.l2.latency", latency, delays, Provenance::assumed,
                   "CPU clocks that a hit adds to the L1's");
    parameters.add("cpu.l2.neighbour_latency", neighbour_latency, delays, Provenance::reported,
                   "CPU clocks more, if the line is dirty in another core's L1");
    parameters.add("cpu.l2.probe_latency", probe_latency, delays, Provenance::assumed,
                   "CPU clocks from a probe to its answer");
    parameters.add("cpu.l2.miss_limit", miss_limit, {1, 4096}, Provenance::proxy,
                   "Lines that a module fetches at a time");
    parameters.add("cpu.l2.write_back_limit", write_back_limit, {1, 4096}, Provenance::proxy,
                   "Write-backs and flushed lines that a module keeps in flight");
    parameters.add("cpu.l2.waiting_limit", waiting_limit, {1, 65536}, Provenance::assumed,
                   "Requests that can wait for lines");
    parameters.add("cpu.l2.probe_limit", probe_limit, {1, 4096}, Provenance::proxy,
                   "Probes that a module works on at a time");
}

void CpuL2::Config::validate() const {
    geometry.validate("cpu.l2.size");
    if (inputs > 32) {
        throw InputError("a CPU's L2 has " + std::to_string(inputs) + " inputs; expected at most 32");
    }
}

CpuL2::CpuL2(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs),
      control("control", [this](AddressRange range, const Attributes& who,
                                CacheControlPort::Done done) { flush(range, who, std::move(done)); }),
      config_(validated(config)), clock_(config.clock), array_(config.geometry),
      states_(config.geometry.lines()), reporter_(Holder::cpu_cache, config.instance),
      probe_slots_(config.probe_limit), statistics_("cpu_l2", clock_),
      hits_(statistics_, "hits", "", "Requests that needed no fetch of their own"),
      misses_(statistics_, "misses", "", "Lines fetched, or claimed for writing"),
      written_back_(statistics_, "write_backs", "", "Lines written back"),
      invalidations_(statistics_, "invalidations", "", "Lines lost to probes"),
      busy_(statistics_, "request_rate", Cause::Role::busy, "The CPU's L2 looks up a line"),
      miss_limit_(statistics_, "miss_limit", Cause::Role::window,
                  "A CPU module has all the misses that it can track, so memory's latency sets the pace"),
      write_back_limit_(statistics_, "write_back_limit", Cause::Role::window,
                        "A CPU module has all the write-backs in flight that it can track"),
      probe_limit_(statistics_, "probe_limit", Cause::Role::window,
                   "A CPU module has all the probes that it can track"),
      entry_taken_(statistics_, "entry_taken", Cause::Role::backpressure,
                   "A request waits for its turn to enter"),
      flush_alarm_(*this, [this] { continue_flushes(); }),
      responses_(*this, [this](Transaction* response, Time time) { on_response(*response, time); }),
      probes_due_(*this, [this](Transaction* probe, Time time) { answer_probe(*probe, time); }),
      arbiter_(*this, *this, detail::ends_of(inputs), config.arbiter, detail::Pace::when_due,
               [this](Transaction& access) {
                   access.attributes().coherent = true;
                   const bool served = to_memory.debug(access);
                   reconcile(access);
                   return served;
               }),
      probe_arbiter_(*this, *this, {&probes}, priority_round_robin(), detail::Pace::ahead,
                     [this](Transaction& access) {
                         reconcile(access);
                         return true;
                     }) {
    to_memory.on_response([this](Transaction& response, Time time) { responses_.push(&response, time); });
}

bool CpuL2::can_serve(const Transaction& request, const Line* line) {
    return line != nullptr && line->valid != 0 && !line->locked &&
           (request.is_read() || state_of(*line).exclusive);
}

bool CpuL2::may_serve_in_l1(const Transaction& request, std::uint64_t line, unsigned input) {
    const Line* found = array_.find(line);
    if (!can_serve(request, found)) {
        return false;
    }
    const std::uint32_t holders = state_of(*found).holders;
    return request.is_read() ? (holders >> input & 1) != 0 : holders == 1U << input;
}

void CpuL2::serve_in_l1(Transaction& request, unsigned input, Time time) {
    move_bytes(request, *array_.find(request.line()), input, time);
}

void CpuL2::on_l1_eviction(std::uint64_t line, unsigned input) {
    if (const Line* found = array_.find(line)) {
        state_of(*found).holders &= ~(1U << input);
        state_of(*found).writer &= ~(1U << input);
    }
}

void CpuL2::take_probe(Transaction& probe, Time time) {
    probe_slots_.take();
    probes_due_.push(&probe, clock_.after(time, config_.probe_latency));
}

detail::Admission CpuL2::admission(const Transaction& request) {
    detail::Admission admission{free_at_, &entry_taken_};
    const Line* line = array_.find(request.line());
    if (can_serve(request, line)) {
        return admission;
    }
    const bool fetches = line == nullptr || !line->locked;
    admission.unless(waiting_ == config_.waiting_limit || (fetches && fetching_ == config_.miss_limit),
                     miss_limit_);
    if (line == nullptr) {
        admission.unless(write_backs_.size() >= config_.write_back_limit, write_back_limit_)
            .unless(!array_.has_way_for(request.line()), miss_limit_);
    }
    return admission;
}

/// Occupies the arrays for one lookup, and returns when that ends.
Time CpuL2::occupy(const Attributes& who, Time time) {
    free_at_ = clock_.after(time, clocks_per_lookup);
    busy_.add(who, time, free_at_);
    return free_at_;
}

void CpuL2::take(Transaction& request, Time time) {
    const Attributes& who = request.attributes();
    occupy(who, time);
    while (request.hop().port != &inputs[request.hop().note]) {
        ++request.hop().note;
    }
    Line* line = array_.find(request.line());
    if (line == nullptr) {
        line = &array_.victim_for(request.line(), who);
        if (line->dirty != 0) {
            to_memory.send(write_back(*line, Coherence::Intent::write_back, time), time);
        }
        invalidate(*line, time);
        array_.assign(*line, request.line(), who);
    }
    array_.touch(*line);
    if (can_serve(request, line)) {
        hits_.add(who);
        serve(request, *line, time);
        return;
    }
    if (line->locked) {
        hits_.add(who);
    } else {
        fetch(*line, request, clock_.after(time, config_.latency));
    }
    ++waiting_;
    add_waiter(*line, request);
}

Transaction& CpuL2::make_request(tlm::tlm_command command, std::uint64_t line, ByteMask bytes,
                                 const Attributes& who, Coherence::Intent intent) {
    Transaction& request = pool_.make_in_line(command, line, bytes, reporter_.on_behalf_of(who));
    request.attributes().coherent = true;
    auto& coherence = request.extension<Coherence>();
    coherence = {};
    coherence.intent = intent;
    return request;
}

void CpuL2::fetch(Line& line, const Transaction& request, Time time) {
    misses_.add(request.attributes());
    ++fetching_;
    array_.set_locked(line, true);
    Transaction& read = make_request(tlm::TLM_READ_COMMAND, line.address, whole_line, request.attributes(),
                                     request.is_write() ? Coherence::Intent::own : Coherence::Intent::share);
    read.hop().context = &line;
    state_of(line).fetch = &read;
    to_memory.send(read, time);
}

void CpuL2::serve(Transaction& request, Line& line, Time time) {
    const auto input = static_cast<unsigned>(request.hop().note);
    const bool is_in_neighbour = (state_of(line).writer & ~(1U << input)) != 0;
    move_bytes(request, line, input, time);
    request.respond(
        clock_.after(time, config_.latency + (is_in_neighbour ? config_.neighbour_latency : Cycles{})),
        tlm::TLM_OK_RESPONSE);
}

void CpuL2::move_bytes(Transaction& request, Line& line, unsigned input, Time time) {
    State& state = state_of(line);
    if (request.is_read()) {
        request.read_from(line.data.data());
        state.holders |= 1U << input;
        state.writer &= 1U << input;
    } else {
        request.write_to(line.data.data());
        state.holders = state.writer = 1U << input;
        line.dirty = whole_line;
        line.owner = request.attributes();
    }
    reporter_.report(request.is_read() ? MemoryEvent::Kind::read : MemoryEvent::Kind::write, line.address,
                     request.line_mask(), time, request.attributes());
}

Transaction& CpuL2::write_back(const Line& line, Coherence::Intent intent, Time time, JobId flush) {
    written_back_.add(line.owner);
    reporter_.report(MemoryEvent::Kind::eviction, line.address, whole_line, time, line.owner, flush);
    Transaction& write = make_request(tlm::TLM_WRITE_COMMAND, line.address, whole_line, line.owner, intent);
    write.read_from(line.data.data());
    write_backs_.emplace_back(write);
    return write;
}

/// Invalidates the line's data. If a fill is pending, the way keeps its tag.
void CpuL2::invalidate(Line& line, Time time, JobId flush) {
    if (line.valid != 0) {
        reporter_.report(MemoryEvent::Kind::invalidation, line.address, whole_line, time, line.owner, flush);
    }
    line.valid = line.dirty = 0;
    State& state = state_of(line);
    state = {false, 0, 0, state.fetch};
    if (!line.locked) {
        array_.drop(line);
    }
}

void CpuL2::on_response(Transaction& response, Time time) {
    const Coherence::Intent intent = response.extension<Coherence>().intent;
    if (intent == Coherence::Intent::share || intent == Coherence::Intent::own) {
        fill(*static_cast<Line*>(response.hop().context), response, time);
    } else {
        write_backs_.erase(std::find(write_backs_.begin(), write_backs_.end(), &response));
        to_memory.report_if_failed(response);
        if (auto* flush = static_cast<Flush*>(response.hop().context)) {
            --flush->unanswered;
        }
    }
    response.release();
    for (Transaction* probe : std::exchange(probes_behind_fills_, {})) {
        answer_probe(*probe, time);
    }
    continue_flushes();
    arbiter_.reconsider();
}

void CpuL2::fill(Line& line, Transaction& response, Time time) {
    state_of(line).fetch = nullptr;
    array_.set_locked(line, false);
    --fetching_;
    if (response.is_response_error()) {
        fail_fill(line, response.get_response_status(), time);
        return;
    }
    const Coherence& coherence = response.extension<Coherence>();
    // If the line was fetched only to gain write permission, the cached bytes may be newer than memory's.
    copy_masked(line.data.data(), response.get_data_ptr(), ~line.valid);
    reporter_.report(MemoryEvent::Kind::fill, line.address, ~line.valid, time, response.attributes());
    line.valid = whole_line;
    line.dirty |= coherence.dirty ? whole_line : 0;
    state_of(line).exclusive = !coherence.shared;
    while (Transaction* request = first_waiter(line)) {
        if (!can_serve(*request, &line)) {
            fetch(line, *request, time);
            return;
        }
        remove_first_waiter(line);
        --waiting_;
        // The lookup's time was taken before the fetch.
        move_bytes(*request, line, static_cast<unsigned>(request->hop().note), time);
        request->respond(time, tlm::TLM_OK_RESPONSE);
    }
}

/// A line that was fetched only to gain write permission keeps its bytes, which may be dirty.
void CpuL2::fail_fill(Line& line, tlm::tlm_response_status status, Time time) {
    while (Transaction* request = first_waiter(line)) {
        remove_first_waiter(line);
        --waiting_;
        request->respond(time, status);
    }
    if (line.valid == 0) {
        invalidate(line, time);
    }
}

} // namespace durango
