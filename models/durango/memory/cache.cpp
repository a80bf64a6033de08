#include <durango/memory/cache.hpp>

#include <durango/memory/line_waiters.hpp>

#include <algorithm>
#include <utility>

namespace durango::detail {

using Role = Cause::Role;
using Event = MemoryEvent::Kind;

namespace {

/// As the subject of a cause's description.
std::string the_cache(Holder holder) {
    return holder == Holder::tcc                 ? "The GPU's L2"
           : holder == Holder::scalar_cache      ? "The scalar cache"
           : holder == Holder::instruction_cache ? "The instruction cache"
                                                 : "The cache";
}

} // namespace

Cache::Cache(sc_core::sc_object& owner, Statistics& statistics, const Shape& shape,
             const std::vector<TargetEnd*>& inputs, const std::vector<InitiatorEnd*>& outputs, Hooks hooks)
    : shape_(shape), hooks_(std::move(hooks)), clock_(statistics.clock()),
      array_(shape.geometry, shape.slices), reporter_(shape.holder, shape.instance),
      hits_(statistics, "hits", "", "Requests that needed no fetch of their own"),
      misses_(statistics, "misses", "", "Lines fetched"),
      written_back_(statistics, "write_backs", "", "Lines written back"),
      hit_rate_(statistics, "hit_rate", "", "Hits as a share of all requests",
                [this](const Sample& sample) {
                    return sample.sum(hits_) / (sample.sum(hits_) + sample.sum(misses_));
                }),
      busy_(statistics, "request_rate", Role::busy,
            the_cache(shape.holder) + " serves a request or an atomic"),
      flushing_(statistics, "flush", Role::stall, the_cache(shape.holder) + " is being flushed"),
      miss_limit_(statistics, "miss_limit", Role::window,
                  the_cache(shape.holder) +
                      " has all the misses that it can track, so memory's latency sets the pace"),
      set_full_(statistics, "set_full", Role::window, "Every way of a set is waiting for memory"),
      write_back_limit_(statistics, "write_back_limit", Role::window,
                        the_cache(shape.holder) + " has all the write-backs in flight that it can track"),
      entry_taken_(statistics, "entry_taken", Role::backpressure, "A request waits for its turn to enter"),
      flush_alarm_(owner, [this] { continue_flush(); }),
      responses_(owner, [this](Transaction* response, Time time) { on_response(*response, time); }),
      arbiter_(*this, owner, inputs, shape.arbiter, Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    for (InitiatorEnd* output : outputs) {
        output->on_response([this](Transaction& response, Time time) {
            if (response.is_read()) {
                const auto& line = *static_cast<CacheLine*>(response.hop().context);
                prefetch(line);
                prefetch(*last_waiter(line));
            }
            responses_.push(&response, time);
        });
    }
}

inline bool Cache::passes_through(const Transaction& request) const {
    return hooks_.keeps_writes && (request.is_write() || modifies(request)) &&
           !hooks_.keeps_writes(request.get_address());
}

Admission Cache::admission(const Transaction& request) {
    if (flush_) {
        return {never, &entry_taken_};
    }
    Admission admission{free_at_, &entry_taken_};
    const bool may_write_back = write_backs_.size() < shape_.write_back_limit;
    if (passes_through(request)) {
        return admission.unless(!may_write_back, write_back_limit_);
    }
    const CacheLine* line = array_.find(request.line());
    const bool joins = line != nullptr && line->locked;
    const ByteMask valid = line != nullptr ? line->valid : 0;
    const bool fetches = !joins && request.is_read() && (request.line_mask() & ~valid) != 0;
    admission.unless(fetches && fetching_ == shape_.miss_limit, miss_limit_)
        .unless((fetches || joins) && waiting_ == shape_.waiting_limit, miss_limit_);
    if (line == nullptr) {
        admission.unless(!may_write_back, write_back_limit_)
            .unless(!array_.has_way_for(request.line()), set_full_);
    }
    return admission;
}

void Cache::take(Transaction& request, Time time) {
    const Attributes& who = request.attributes();
    const Cycles now = clock_.cycle_at(time);
    free_at_ = clock_.time_of(now + Cycles{1});
    busy_.add(who, clock_.time_of(now), free_at_);
    if (passes_through(request)) {
        LineData data{};
        request.write_to(data.data());
        send_write(request.line(), request.line_mask(), data, who, time, &request);
        return;
    }
    CacheLine* line = array_.find(request.line());
    if (line == nullptr) {
        line = &array_.victim_for(request.line(), who);
        evict(*line, time);
        array_.assign(*line, request.line(), who);
    }
    who.streaming ? array_.evict_first(*line) : array_.touch(*line);
    if (!line->locked && request.is_read() && (request.line_mask() & ~line->valid) != 0) {
        fetch(*line, who, time);
    } else {
        hits_.add(who);
    }
    if (!line->locked) {
        request.set_response_status(tlm::TLM_OK_RESPONSE);
        serve(request, *line, time);
        return;
    }
    ++waiting_;
    add_waiter(*line, request);
}

void Cache::fetch(CacheLine& line, const Attributes& who, Time time) {
    misses_.add(who);
    ++fetching_;
    array_.set_locked(line, true);
    Transaction& read =
        pool_->make(tlm::TLM_READ_COMMAND, line.address, line_size, reporter_.on_behalf_of(who));
    read.hop().context = &line;
    hooks_.memory(line.address).send(read, time);
}

void Cache::serve(Transaction& request, CacheLine& line, Time time) {
    const Attributes& who = request.attributes();
    const ByteMask bytes = request.line_mask();
    const bool is_atomic = modifies(request);
    if (request.is_read()) {
        request.read_from(line.data.data());
        reporter_.report(Event::read, line.address, bytes, time, who);
    } else {
        request.write_to(line.data.data());
    }
    if (is_atomic) {
        const Time start = std::max(time, free_at_);
        free_at_ = clock_.after(start, hooks_.modify(request, line.data) - Cycles{1});
        busy_.add(who, start, free_at_);
        time = free_at_;
    }
    if (request.is_write() || is_atomic) {
        line.valid |= bytes;
        line.dirty |= bytes;
        line.owner = who;
        reporter_.report(Event::write, line.address, bytes, time, who);
    }
    request.respond(clock_.after(time, shape_.latency));
}

/// Writes back a way's dirty bytes, so that it can be invalidated or reassigned.
void Cache::evict(CacheLine& line, Time time) {
    const JobId flush = flush_ ? flush_->who.job : 0;
    if (line.dirty != 0) {
        written_back_.add(line.owner);
        reporter_.report(Event::eviction, line.address, line.dirty, time, line.owner, flush);
        send_write(line.address, line.dirty, line.data, reporter_.on_behalf_of(line.owner), time);
    }
    if (line.valid != 0) {
        reporter_.report(Event::invalidation, line.address, line.valid, time, line.owner, flush);
    }
}

void Cache::send_write(std::uint64_t line, ByteMask bytes, const LineData& data, const Attributes& who,
                       Time time, Transaction* awaiting) {
    Transaction& write = pool_->make_in_line(tlm::TLM_WRITE_COMMAND, line, bytes, who);
    write.read_from(data.data());
    write_backs_.emplace_back(write);
    write.hop().context = awaiting;
    hooks_.memory(line).send(write, time);
}

void Cache::on_response(Transaction& response, Time time) {
    void* const context = response.hop().context;
    if (response.is_read()) {
        fill(*static_cast<CacheLine*>(context), response, time);
    } else {
        write_backs_.erase(std::find(write_backs_.begin(), write_backs_.end(), &response));
        if (context != nullptr) {
            static_cast<Transaction*>(context)->respond(clock_.after(time, shape_.latency),
                                                        response.get_response_status());
        } else if (response.is_response_error()) {
            hooks_.memory(response.get_address()).report_if_failed(response);
        }
    }
    response.release();
    if (flush_) {
        continue_flush();
    } else {
        arbiter_.reconsider();
    }
}

void Cache::fill(CacheLine& line, const Transaction& response, Time time) {
    const bool failed = response.is_response_error();
    copy_masked(line.data.data(), failed ? LineData{}.data() : response.get_data_ptr(), ~line.valid);
    reporter_.report(Event::fill, line.address, ~line.valid, time, response.attributes());
    ByteMask missing = failed ? ~line.valid : 0;
    line.valid = whole_line;
    array_.set_locked(line, false);
    --fetching_;
    while (Transaction* request = first_waiter(line)) {
        remove_first_waiter(line);
        --waiting_;
        missing &= request->is_write() ? ~request->line_mask() : whole_line;
        const bool fails = (request->line_mask() & missing) != 0;
        request->set_response_status(fails ? response.get_response_status() : tlm::TLM_OK_RESPONSE);
        if (fails && modifies(*request)) {
            request->respond(clock_.after(time, shape_.latency));
        } else {
            serve(*request, line, time);
        }
    }
    if (failed && line.dirty != 0) {
        line.valid = ~missing; // writes have been acknowledged, so the line stays
    } else if (failed) {
        reporter_.report(Event::invalidation, line.address, whole_line, time, line.owner);
        array_.drop(line);
    }
}

void Cache::flush(AddressRange range, const Attributes& who, std::function<void(Time)> done) {
    const std::uint64_t lines =
        std::min(divide_up(range.lines(), shape_.slices), shape_.read_only ? 1 : shape_.geometry.lines());
    const Cycles lookups{divide_up(lines, shape_.flush_rate)};
    const Time now = flush_alarm_.now();
    flush_ = {range, who, std::move(done), now, clock_.after(std::max(now, free_at_), lookups), 0};
    flush_alarm_.set(now);
}

void Cache::flush() {
    for (CacheLine& line : array_.lines()) {
        if (line.address != CacheLine::vacant && !line.locked) {
            hooks_.memory(line.address).debug_write(line.address, line.dirty, line.data);
            array_.drop(line);
        }
    }
}

void Cache::continue_flush() {
    const Time now = flush_alarm_.now();
    for (std::vector<CacheLine>& lines = array_.lines(); flush_->next_way < lines.size();
         ++flush_->next_way) {
        CacheLine& line = lines[flush_->next_way];
        if (line.address == CacheLine::vacant || !flush_->range.touches_line(line.address)) {
            continue;
        }
        if (line.locked || (line.dirty != 0 && write_backs_.size() >= shape_.write_back_limit)) {
            return;
        }
        evict(line, now);
        array_.drop(line);
    }
    if (!write_backs_.empty()) {
        return;
    }
    if (now < flush_->scan_end) {
        flush_alarm_.set(flush_->scan_end);
        return;
    }
    flush_alarm_.cancel();
    flushing_.add(flush_->who, flush_->started, now);
    std::exchange(flush_, std::nullopt)->done(now);
    arbiter_.reconsider();
}

bool Cache::has_ready(std::uint64_t line) {
    const CacheLine* found = array_.find(line);
    if (found == nullptr || found->valid != whole_line) {
        return false;
    }
    array_.touch(*found);
    return true;
}

/// A debug read returns the newest bytes, wherever they are. A debug write updates every copy.
bool Cache::debug(Transaction& access) {
    if (!hooks_.memory(access.get_address()).debug(access)) {
        return false;
    }
    reconcile(access);
    return true;
}

void Cache::list_pages(PageSet& pages) const {
    for (const SentRequest& write : write_backs_) {
        pages.add(write.address);
    }
    array_.list_pages(pages);
}

void Cache::reconcile(Transaction& access) {
    for (const SentRequest& write : write_backs_) {
        write.apply_debug_access(access);
    }
    if (CacheLine* line = array_.find(access.line())) {
        apply_debug_access(access, line->data.data(), 0, access.is_write() ? whole_line : line->dirty);
        line->valid |= access.is_write() ? access.line_mask() : 0;
    }
}

} // namespace durango::detail
