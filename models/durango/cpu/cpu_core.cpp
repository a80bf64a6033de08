#include <durango/cpu/cpu_core.hpp>

#include <durango/core/direct_access.hpp>
#include <durango/core/parameters.hpp>

namespace durango {
namespace {

void translate_for_cpu(Transaction& request, const Page& page) {
    request.set_address(page.translate(VirtualAddress{request.get_address()}).value);
    request.attributes().coherent = page.flags.cpu_cached;
    request.attributes().encrypted = page.flags.encrypted();
}

} // namespace

void CpuCore::Config::declare(Parameters& parameters) {
    parameters.add("cpu.l1.size", geometry.size, {Bytes{line_size}, mebibytes(16)}, Provenance::reported,
                   "Capacity of a core's data cache");
    parameters.add("cpu.l1.ways", geometry.ways, {1, 1024}, Provenance::reported, "Lines in a set");
    parameters.add("cpu.l1.latency", latency, {Cycles{1}, Cycles{10'000}}, Provenance::reported,
                   "CPU clocks that a hit takes");
    parameters.add("cpu.l1.miss_limit", miss_limit, {1, 1024}, Provenance::assumed,
                   "Lines that a core waits for at a time; likewise, combined writes in flight");
    parameters.add("cpu.l1.queue_depth", queue_depth, {1, 1024}, Provenance::assumed,
                   "Requests that can wait for those lines");
    parameters.add("cpu.write_combining_buffers", write_combining_buffers, {1, 1024}, Provenance::assumed,
                   "Lines in which a core gathers its writes to uncached pages");
}

CpuCore::CpuCore(const sc_core::sc_module_name& name, const Config& config, CpuL2& l2, const PageTable& pages)
    : Block(name), inputs("inputs", config.inputs), config_(validated(config)), clock_(config.clock), l2_(l2),
      pages_(pages), remap_handler_(pages.on_remap([this] { detail::revoke_direct_access(*this); })),
      tags_(config.geometry), combiner_(config.write_combining_buffers),
      reporter_(Holder::write_combining, config.instance), statistics_("cpu", clock_),
      hits_(statistics_, "l1_hits", "", "Requests that the L1 served"),
      misses_(statistics_, "l1_misses", "", "Requests that went to the L2"),
      uncached_loads_(statistics_, "uncached_loads", "", "Loads of write-combined memory"),
      full_buffers_(statistics_, "full_combined_writes", "", "Write-combining buffers that left full"),
      partial_buffers_(statistics_, "partial_combined_writes", "", "Those that left partly written"),
      busy_(statistics_, "access_rate", Cause::Role::busy, "A core loads or stores 16 bytes a clock"),
      uncached_load_(statistics_, "uncached_load", Cause::Role::stall,
                     "A core reads write-combined memory, one round trip for each 16 bytes"),
      miss_limit_(statistics_, "miss_limit", Cause::Role::window,
                  "A core has all the lines in flight that it can track, so latency sets the pace"),
      entry_taken_(statistics_, "entry_taken", Cause::Role::backpressure,
                   "A request waits for the one before"),
      barrier_alarm_(*this, [this] { continue_barriers(); }),
      l2_responses_(*this, [this](Transaction* response, Time time) { on_l2_response(*response, time); }),
      uncached_responses_(
          *this, [this](Transaction* response, Time time) { on_uncached_response(*response, time); }),
      arbiter_(*this, *this, detail::ends_of(inputs), priority_round_robin(), detail::Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    to_l2.on_response([this](Transaction& response, Time time) { l2_responses_.push(&response, time); });
    uncached.on_response(
        [this](Transaction& response, Time time) { uncached_responses_.push(&response, time); });
}

/// A request must not overtake an earlier one that waits for the same line.
bool CpuCore::hits(const Transaction& request, std::uint64_t line) {
    return tags_.find(line) != nullptr && missing_.find(line) == nullptr &&
           l2_.may_serve_in_l1(request, line, config_.l2_input);
}

detail::Admission CpuCore::admission(const Transaction& request) {
    detail::Admission admission{free_at_, &entry_taken_};
    admission.unless(uncached_read_ != nullptr || !barriers_.empty(), entry_taken_);
    const VirtualAddress address{request.get_address()};
    const Page page = pages_.page_of(address);
    if (!page.flags.cpu_cached) {
        return admission.unless(writes_in_flight_.size() >= config_.miss_limit, miss_limit_);
    }
    const std::uint64_t line = line_of(page.translate(address).value);
    const bool is_full = in_l2_ == config_.queue_depth ||
                         (missing_lines_ == config_.miss_limit && missing_.find(line) == nullptr);
    return admission.unless(is_full && !hits(request, line), miss_limit_);
}

void CpuCore::take(Transaction& request, Time time) {
    const Page page = pages_.page_of(VirtualAddress{request.get_address()});
    free_at_ = clock_.after(time, Cycles{request.beats(access_width)});
    busy_.add(request.attributes(), time, free_at_);
    if (page.location != Location::dram) {
        request.respond(free_at_, tlm::TLM_ADDRESS_ERROR_RESPONSE);
        return;
    }
    translate_for_cpu(request, page);
    if (page.flags.cpu_cached) {
        access_cache(request, time);
    } else if (request.is_write()) {
        combine(request, time);
    } else {
        if (const auto buffer = combiner_.take_line(request.line())) {
            send_buffer(*buffer, nullptr, time);
        }
        uncached_read_ = &splitter_.begin(request, static_cast<unsigned>(access_width.value));
        uncached.send(splitter_.next_piece(*uncached_read_), clock_.after(time, config_.latency));
    }
}

void CpuCore::access_cache(Transaction& request, Time time) {
    const Time looked_up = clock_.after(free_at_, config_.latency - Cycles{1});
    if (hits(request, request.line())) {
        hits_.add(request.attributes());
        detail::CacheLine& tag = *tags_.find(request.line());
        tags_.touch(tag);
        tag.dirty |= request.is_write() ? whole_line : 0;
        l2_.serve_in_l1(request, config_.l2_input, time);
        request.respond(looked_up, tlm::TLM_OK_RESPONSE);
        return;
    }
    misses_.add(request.attributes());
    ++in_l2_;
    Time sent = looked_up;
    if (missing_[request.line()]++ == 0) {
        ++missing_lines_;
        sent = l2_path_.occupy(looked_up, clock_.period() * (line_size / access_width.value));
    }
    to_l2.send(request, sent);
}

void CpuCore::on_l2_response(Transaction& response, Time time) {
    --in_l2_;
    if (--missing_[response.line()] == 0) {
        missing_.erase(response.line());
        --missing_lines_;
    }
    detail::CacheLine* tag = tags_.find(response.line());
    if (tag == nullptr) {
        tag = &tags_.victim_for(response.line(), response.attributes());
        if (tag->address != detail::CacheLine::vacant) {
            l2_.on_l1_eviction(tag->address, config_.l2_input);
        }
        if (tag->dirty != 0) {
            l2_path_.occupy(time, clock_.period() * (line_size / access_width.value));
        }
        tags_.assign(*tag, response.line(), response.attributes());
    }
    tag->dirty |= response.is_write() ? whole_line : 0;
    response.respond(time);
    arbiter_.reconsider();
}

/// A write that evicts a buffer completes when memory has that buffer. Any other write completes at once.
void CpuCore::combine(Transaction& write, Time time) {
    reporter_.report(MemoryEvent::Kind::write, write.line(), write.line_mask(), time, write.attributes());
    if (const auto buffer = combiner_.add(write)) {
        send_buffer(*buffer, &write, free_at_);
    } else {
        write.respond(free_at_, tlm::TLM_OK_RESPONSE);
    }
}

void CpuCore::send_buffer(const detail::WriteCombiner::Buffer& buffer, Transaction* awaiting, Time time,
                          JobId flush) {
    (buffer.bytes == whole_line ? full_buffers_ : partial_buffers_).add(buffer.who);
    reporter_.report(MemoryEvent::Kind::eviction, buffer.line, buffer.bytes, time, buffer.who, flush);
    reporter_.report(MemoryEvent::Kind::invalidation, buffer.line, buffer.bytes, time, buffer.who, flush);
    Transaction& write = pool_.make_in_line(tlm::TLM_WRITE_COMMAND, buffer.line, buffer.bytes,
                                            reporter_.on_behalf_of(buffer.who));
    write.read_from(buffer.data.data());
    write.hop().context = awaiting;
    writes_in_flight_.emplace_back(write);
    uncached.send(write, time);
}

void CpuCore::on_uncached_response(Transaction& response, Time time) {
    if (response.is_write()) {
        writes_in_flight_.erase(std::find(writes_in_flight_.begin(), writes_in_flight_.end(), &response));
        uncached.report_if_failed(response); // the buffer may hold stores that were acknowledged long ago
        if (auto* awaiting = static_cast<Transaction*>(response.hop().context)) {
            awaiting->respond(time, response.get_response_status());
        }
        response.release();
        continue_barriers();
        return;
    }
    uncached_loads_.add(response.attributes());
    if (auto* read = static_cast<Transaction*>(splitter_.join(response, time).whole)) {
        uncached_load_.add(read->attributes(), free_at_, time);
        uncached_read_ = nullptr;
        read->respond(time);
        arbiter_.reconsider();
    } else {
        uncached.send(splitter_.next_piece(*uncached_read_), time);
    }
}

void CpuCore::write_barrier(const Attributes& who, std::function<void()> done) {
    barriers_.push_back({who.job, std::move(done)});
    barrier_alarm_.set(clock_.after(barrier_alarm_.now(), config_.latency));
}

void CpuCore::continue_barriers() {
    while (!barriers_.empty() && writes_in_flight_.size() < config_.miss_limit) {
        const auto buffer = combiner_.take_oldest();
        if (!buffer) {
            break;
        }
        send_buffer(*buffer, nullptr, barrier_alarm_.now(), barriers_.front().job);
    }
    if (writes_in_flight_.empty()) {
        for (const Barrier& barrier : std::exchange(barriers_, {})) {
            if (barrier.done) {
                barrier.done();
            }
        }
    }
    arbiter_.reconsider();
}

void CpuCore::flush(AddressRange range, const Attributes& who, std::function<void()> done) {
    if (range.end < range.first || range.end > PageTable::address_limit) {
        throw InputError("the range to flush is reversed or has no end; expected first <= end <= 2^48");
    }
    const VirtualAddress first{range.first};
    const Page page = pages_.page_of(first);
    const std::uint64_t length = std::min(range.end - range.first, page_size - range.first % page_size);
    const std::uint64_t physical = page.translate(first).value;
    Attributes flusher = who;
    flusher.encrypted = page.flags.encrypted();
    const AddressRange lines =
        page.location == Location::dram ? AddressRange{physical, physical + length} : AddressRange{0, 0};
    l2_.flush(
        lines, flusher,
        [this, rest = AddressRange{range.first + length, range.end}, who, done = std::move(done)](Time) {
            if (rest.first < rest.end) {
                flush(rest, who, done);
            } else if (done) {
                done();
            }
        });
}

void CpuCore::flush() {
    while (const auto buffer = combiner_.take_oldest()) {
        uncached.debug_write(buffer->line, buffer->bytes, buffer->data);
    }
}

bool CpuCore::debug(Transaction& access) {
    detail::clip_direct_access(access, page_size);
    const Page page = pages_.page_of(VirtualAddress{access.get_address()});
    translate_for_cpu(access, page);
    if (page.location != Location::dram || !(page.flags.cpu_cached ? to_l2 : uncached).debug(access)) {
        return false;
    }
    reconcile(access);
    return true;
}

void CpuCore::list_pages(detail::PageSet& pages) const {
    for (const detail::SentRequest& write : writes_in_flight_) {
        pages.add(write.address);
    }
    for (const detail::WriteCombiner::Buffer& buffer : combiner_.buffers()) {
        pages.add(buffer.line);
    }
}

void CpuCore::reconcile(const Transaction& access) {
    for (const detail::SentRequest& write : writes_in_flight_) {
        if (write.transaction->get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE) {
            write.apply_debug_access(access);
        }
    }
    combiner_.reconcile(access);
}

} // namespace durango
