#include <durango/gmc/mcd_channel.hpp>

#include <durango/core/direct_access.hpp>

#include <utility>

namespace durango {
namespace {

using Role = Cause::Role;
using detail::LineClaims;

constexpr std::uint64_t no_claim = ~std::uint64_t{0};

constexpr std::size_t index_of(Route route) {
    return static_cast<std::size_t>(route);
}

constexpr bool reaches_memory(Route route) {
    return route != Route::unmapped && route != Route::read_only;
}

/// Reads may pass each other, and writes that take the same bus stay in order by themselves.
LineClaims::Kind claim_for(Route route, bool write) {
    if (route == Route::garlic_and_onion) {
        return LineClaims::exclusive;
    }
    return static_cast<LineClaims::Kind>(write ? 2 + index_of(route) : 1);
}

void translate(Transaction& request, const Page& page) {
    request.set_address(page.translate(VirtualAddress{request.get_address()}).value);
    request.attributes().coherent = page.flags.gpu_coherent;
    request.attributes().encrypted = page.location == Location::dram && page.flags.encrypted();
}

/// It passes the reads of lower priority. So that none starves, each is passed at most `most_passes` times.
template <class Read>
void insert_by_priority(detail::Ring<Read>& reads, const Read& read, unsigned most_passes) {
    const std::uint8_t priority = read.request->attributes().priority;
    reads.push(read);
    for (std::size_t place = reads.size() - 1; priority != 0 && place > 0; --place) {
        Read& earlier = reads[place - 1];
        if (earlier.request->attributes().priority >= priority || earlier.passed_by == most_passes) {
            return;
        }
        ++earlier.passed_by;
        std::swap(reads[place], earlier);
    }
}

} // namespace

McdChannel::McdChannel(const sc_core::sc_module_name& name, const McdConfig& config, const PageTable& pages,
                       detail::PageWalker& walker, unsigned index)
    : Block(name), from_clients("from_clients", config.clients), config_(config), clock_(config.clock),
      pages_(pages), remap_handler_(pages.on_remap([this] { detail::revoke_direct_access(*this); })),
      walker_(walker), index_(index), buses_{{{&to_esram, config.arbiter(2), {}},
                                              {&to_garlic, config.arbiter(2), {}},
                                              {&to_onion, config.arbiter(2), {}},
                                              {&to_gds, config.arbiter(2), {}}}},
      statistics_("mcd", clock_), tlb_misses_(statistics_, "tlb_misses", "", "Page walks"),
      table_reads_(statistics_, "table_reads", "", "Lines of the page table that walks read from DRAM"),
      unmapped_reads_(statistics_, "unmapped_reads", "", "Reads of unmapped pages, which gave zero"),
      unmapped_writes_(statistics_, "unmapped_writes", "", "Writes to unmapped pages, which were dropped"),
      readonly_writes_(statistics_, "readonly_writes", "", "Writes to read-only pages, which were refused"),
      entry_busy_(statistics_, "request_rate", Role::busy, "A channel takes its one request a clock"),
      behind_writes_{{{statistics_, "behind_esram_writes", Role::stall,
                       "Writes that wait for ESRAM fill the write FIFO, and hold back other buses"},
                      {statistics_, "behind_garlic_writes", Role::stall,
                       "Writes that wait for GARLIC fill the write FIFO, and hold back other buses"},
                      {statistics_, "behind_onion_writes", Role::stall,
                       "Writes that wait for ONION fill the write FIFO, and hold back other buses"},
                      {statistics_, "behind_gds_writes", Role::stall,
                       "Writes that wait for the GDS fill the write FIFO, and hold back other buses"}}},
      same_line_(statistics_, "same_line", Role::stall, "An access waits for an earlier one to its line"),
      tlb_miss_(statistics_, "tlb_miss", Role::window,
                "A bus is free, but its next request waits for a page walk"),
      entry_taken_(statistics_, "entry_taken", Role::backpressure, "A request waits for its turn to enter"),
      queue_full_(statistics_, "queue_full", Role::backpressure, "A request's own bus has filled its queue"),
      alarm_(*this, [this] { drain(); }),
      responses_(*this, [this](Transaction* request, Time time) { complete(*request, time); }),
      table_lines_(*this, [this](Transaction* read, Time time) { on_table_read(*read, time); }),
      arbiter_(*this, *this, detail::ends_of(from_clients), config.arbiter, detail::Pace::when_due,
               [this](Transaction& access) { return debug(access); }) {
    for (Bus& bus : buses_) {
        bus.port->on_progress([this] { drain(); });
        bus.port->on_response([this, port = bus.port](Transaction& response, Time time) {
            on_response(*port, response, time);
        });
    }
}

[[gnu::always_inline]] inline McdChannel::Decision McdChannel::decide(const Transaction& request) const {
    const VirtualAddress address{request.get_address()};
    const Page page = pages_.page_of(address);
    const Route chosen = route(page, request.is_write(), request.line_mask());
    // The low bits of a line address are unused, so they distinguish ESRAM and the GDS from DRAM.
    const std::uint64_t line = line_of(page.translate(address).value) | (chosen == Route::esram ? 1U
                                                                         : chosen == Route::gds ? 2U
                                                                                                : 0U);
    return {page, chosen, reaches_memory(chosen) ? line : no_claim, claim_for(chosen, request.is_write())};
}

[[gnu::always_inline]] inline detail::Admission McdChannel::admission(const Transaction& request) {
    const Decision decision = decide(request);
    if (writes_.size() >= config_.write_queue_depth) {
        const Route blocker = bus_of_first_write();
        return {never, blocker == decision.route ? &queue_full_ : &behind_writes_[index_of(blocker)]};
    }
    if (set_aside_ >= config_.walk_queue_depth) {
        return {never, &tlb_miss_};
    }
    detail::Admission admission{entry_free_at_, &entry_taken_};
    if (!reaches_memory(decision.route)) {
        return admission;
    }
    if (request.is_read() && buses_[index_of(decision.route)].reads.size() >= config_.read_queue_depth) {
        return {never, &queue_full_};
    }
    return admission.unless(claims_.refuses(decision.claimed_line, decision.claim), same_line_);
}

// `take` and `drain` run for every request, so all that they call in this folder is inlined, except for the
// functions that are marked `noinline`.
[[gnu::flatten]] void McdChannel::take(Transaction& request, Time time) {
    const Decision decision = decide(request);
    const Cycles now = clock_.cycle_at(time);
    entry_free_at_ = clock_.time_of(now + Cycles{1});
    entry_busy_.add(request.attributes(), clock_.time_of(now), entry_free_at_);

    const detail::PageWalker::Waiter one{this, &request, decision.route, request.get_address() / page_size};
    request.hop().note = decision.claimed_line;
    if (reaches_memory(decision.route)) {
        claims_.claim(decision.claimed_line, decision.claim);
        translate(request, decision.page);
    }
    set_aside_ += look_up(one, time) ? 0U : 1U;
    drain();
}

/// Queues a request for its bus, or returns false if it has to wait for a read of the page table.
inline bool McdChannel::look_up(const detail::PageWalker::Waiter& one, Time time) {
    Transaction& request = *one.request;
    const Cycles now = clock_.cycle_at(time);
    const std::optional<detail::PageWalker::Lookup> lookup = walker_.look_up(one.page, now);
    if (!lookup) {
        if (const std::optional<std::uint64_t> line = walker_.wait(one)) {
            read_table(*line, request.attributes(), time);
        }
        return false;
    }
    if (lookup->missed) {
        tlb_misses_.add(request.attributes());
    }
    const Time translated = lookup->ready > now ? clock_.time_of(lookup->ready) : time;
    if (!reaches_memory(one.route)) {
        refuse(request, one.route, translated);
    } else if (request.is_write()) {
        writes_.push({&request, one.route, translated});
    } else {
        insert_by_priority(buses_[index_of(one.route)].reads, Queued{&request, one.route, translated},
                           config_.read_queue_depth);
        buses_with_reads_ |= 1U << index_of(one.route);
    }
    return true;
}

/// The read goes ahead of the queued requests. It counts as traffic of the step that missed.
[[gnu::noinline]] void McdChannel::read_table(std::uint64_t line, const Attributes& cause, Time time) {
    Attributes who;
    who.agent = cause.agent;
    who.step = cause.step;
    who.priority = cause.priority;
    who.origin.holder = Holder::mcd;
    who.polls = true;
    table_reads_.add(who);
    Transaction& read =
        table_reads_pool_.make(tlm::TLM_READ_COMMAND, config_.table_address(index_, line), line_size, who);
    read.hop().note = line;
    to_garlic.send(read, time);
}

void McdChannel::on_table_read(Transaction& read, Time time) {
    const std::vector<detail::PageWalker::Waiter> waiters = walker_.fill(read.hop().note);
    read.release();
    for (const detail::PageWalker::Waiter& waiter : waiters) {
        waiter.channel->set_aside_ -= waiter.channel->look_up(waiter, time) ? 1U : 0U;
    }
    for (auto waiter = waiters.begin(); waiter != waiters.end(); ++waiter) {
        if (std::none_of(waiters.begin(), waiter,
                         [&](const auto& earlier) { return earlier.channel == waiter->channel; })) {
            waiter->channel->drain();
        }
    }
}

[[gnu::noinline]] void McdChannel::refuse(Transaction& request, Route route, Time time) {
    if (route == Route::read_only) {
        readonly_writes_.add(request.attributes());
        reporter_.report(MemoryEvent::Kind::rejected_write, request.line(), request.line_mask(), time,
                         request.attributes());
    } else if (request.is_write()) {
        unmapped_writes_.add(request.attributes());
    } else {
        unmapped_reads_.add(request.attributes());
        request.read_from(LineData{}.data());
    }
    request.flags().error = detail::TransactionFlags::Error::page_fault;
    request.set_response_status(route == Route::read_only ? tlm::TLM_COMMAND_ERROR_RESPONSE
                                                          : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    responses_.push(&request, clock_.after(time, config_.latency));
}

/// The bus that the write at the head of the FIFO needs next.
Route McdChannel::bus_of_first_write() const {
    const Queued& write = writes_.front();
    if (write.route != Route::garlic_and_onion) {
        return write.route;
    }
    const ByteMask low_chunk = first_bytes(bus_chunk_size);
    const ByteMask chunk =
        write.request->line_mask() & (half_sent_write_ == nullptr ? low_chunk : ~low_chunk);
    return splits_cipher_block(chunk) ? Route::onion : Route::garlic;
}

/// A bit for each route that has a read waiting, or the write at the head of the FIFO.
inline unsigned McdChannel::buses_wanted() const {
    return buses_with_reads_ | (writes_.empty() ? 0 : 1U << index_of(bus_of_first_write()));
}

[[gnu::noinline, gnu::flatten]] void McdChannel::drain() {
    const Time now = alarm_.now();
    Time next = now;
    while (next == now) {
        next = never;
        for (unsigned left = buses_wanted(); left != 0;) {
            const unsigned index = lowest_bit(left);
            next = std::min(next, drain_to(static_cast<Route>(index), now));
            left = buses_wanted() & ~1U << index;
        }
    }
    alarm_.set(next);
    arbiter_.reconsider();
}

/// Sends one request to a bus if it can. Returns when to try again: `now` if it sent one.
Time McdChannel::drain_to(Route route, Time now) {
    Bus& bus = buses_[index_of(route)];
    const Time bus_free = bus.port->free_at();
    if (bus_free == never) {
        return never;
    }
    const Queued* read = bus.reads.empty() ? nullptr : &bus.reads.front();
    const Queued* write = !writes_.empty() && bus_of_first_write() == route ? &writes_.front() : nullptr;
    const Time read_at = read != nullptr ? read->translated : never;
    const Time write_at = write != nullptr ? write->translated : never;
    if (const Time ready = std::max(std::min(read_at, write_at), bus_free); ready > now) {
        return ready;
    }
    bool writing = write_at <= now;
    if (read_at <= now && write_at <= now) {
        const auto contender = [](std::size_t port, const Transaction& request) {
            return Contender{port, request.attributes().agent, request.attributes().priority,
                             request.hop().accepted};
        };
        contenders_ = {contender(0, *read->request), contender(1, *write->request)};
        writing = bus.arbiter->choose(contenders_) == 1;
    }
    const Queued& chosen = writing ? *write : *read;
    tlb_miss_.add(chosen.request->attributes(), std::max(chosen.request->hop().accepted, bus_free),
                  chosen.translated);
    bus.port->send(writing ? pop_write() : pop_read(route), now);
    return now;
}

Transaction& McdChannel::pop_read(Route route) {
    detail::Ring<Queued>& reads = buses_[index_of(route)].reads;
    if (reads.size() == 1) {
        buses_with_reads_ ^= 1U << index_of(route);
    } else {
        detail::prefetch(*reads[1].request);
    }
    return *reads.pop().request;
}

/// A write whose two chunks take different buses is sent one chunk at a time.
Transaction& McdChannel::pop_write() {
    if (writes_.front().route != Route::garlic_and_onion) {
        return *writes_.pop().request;
    }
    if (half_sent_write_ == nullptr) {
        half_sent_write_ = &splitter_.begin(*writes_.front().request, bus_chunk_size);
        return splitter_.next_piece(*half_sent_write_);
    }
    writes_.pop();
    return splitter_.next_piece(*std::exchange(half_sent_write_, nullptr));
}

void McdChannel::on_response(InitiatorPort& bus, Transaction& response, Time time) {
    Transaction* request = &response;
    // The channel's own reads are of the page table, and its own writes are chunks of a client's.
    if (response.hop().port == nullptr) {
        if (response.is_read()) {
            table_lines_.push(&response, time);
            return;
        }
        const detail::Splitter::Joined joined = splitter_.join(response, time);
        request = static_cast<Transaction*>(joined.whole);
        time = joined.time;
    }
    if (request != nullptr) {
        // The GPU's clients take any error for a page fault, so an error from memory is reported here.
        if (request->is_response_error() && !request->is_piece()) {
            bus.report_if_failed(*request);
        }
        responses_.push(request, clock_.after(time, config_.latency));
    }
}

void McdChannel::complete(Transaction& request, Time time) {
    if (request.hop().note != no_claim) {
        claims_.release(request.hop().note);
    }
    request.respond(time);
    arbiter_.reconsider();
}

bool McdChannel::debug(Transaction& access) {
    const Page page = pages_.page_of(VirtualAddress{access.get_address()});
    const Route chosen = route(page, access.is_write() && access.flags().is_fast_transport, whole_line);
    detail::clip_direct_access(access, page_size);
    if (auto* direct = access.find<detail::DirectAccess>()) {
        direct->is_writable = !page.flags.gpu_readonly;
    }
    translate(access, page);
    return reaches_memory(chosen) && buses_[index_of(chosen)].port->debug(access);
}

} // namespace durango
