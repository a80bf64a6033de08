#include <durango/texture/tcp.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/parameters.hpp>
#include <durango/texture/conflicts.hpp>

namespace durango {
namespace {

using detail::CacheLine;
using detail::Piece;
using Role = Cause::Role;
using Event = MemoryEvent::Kind;

} // namespace

void Tcp::Config::declare(Parameters& parameters) {
    parameters.add("gpu.tcp.size", geometry.size, {Bytes{line_size}, mebibytes(16)}, Provenance::vendor,
                   "Capacity of a CU's L1");
    parameters.add("gpu.tcp.ways", geometry.ways, {1, 1024}, Provenance::vendor, "Lines in a set");
    parameters.add("gpu.tcp.write_limit", write_limit, {1, 4096}, Provenance::assumed,
                   "Writes and atomics that a TCP keeps in flight");
    parameters.add("gpu.tcp.tag_banks", tag_banks, {1, detail::Banks::most_tag_banks}, Provenance::proxy,
                   "Lines that a TCP looks up in a clock, if their addresses put them in different banks");
    parameters.add(
        "gpu.tcp.data_banks", data_banks, {0, detail::Banks::most_data_banks}, Provenance::fitted,
        "Word positions, each of which serves one line in a clock; twice as many for a Load of an image. "
        "With 0, they never conflict");
}

void Tcp::Config::validate() const {
    geometry.validate("gpu.tcp.size");
    for (const auto& [name, banks] :
         {std::pair{"gpu.tcp.tag_banks", tag_banks}, {"gpu.tcp.data_banks", data_banks}}) {
        if (banks != 0 && !is_power_of_two(banks)) {
            throw InputError(std::string(name) + " is " + std::to_string(banks) +
                             "; expected a power of two");
        }
    }
}

Tcp::Tcp(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), control("control",
                           [this](AddressRange range, const Attributes&, const CacheControlPort::Done& done) {
                               invalidate(range);
                               done(clock_.after(alarm_.now(), Cycles{1}));
                           }),
      config_(validated(config)), clock_(config.clock), array_(config.geometry),
      reporter_(Holder::tcp, config.instance), fetches_(config.geometry.lines()), statistics_("tcp", clock_),
      hits_(statistics_, "hits", "", "Reads of a line that needed no fetch of their own"),
      misses_(statistics_, "misses", "", "Lines fetched"),
      hit_rate_(statistics_, "hit_rate", "", "Hits as a share of all reads",
                [this](const Sample& sample) {
                    return sample.sum(hits_) / (sample.sum(hits_) + sample.sum(misses_));
                }),
      lookup_(statistics_, "lookup", Role::busy, "The TCP takes four lanes, or sixteen that have coalesced"),
      read_conflict_(statistics_, "read_conflict", Role::stall,
                     "Lanes that read different lines conflict inside the TCP"),
      write_conflict_(statistics_, "write_conflict", Role::stall,
                      "Lanes that write different lines conflict inside the TCP"),
      line_in_flight_(statistics_, "line_in_flight", Role::stall,
                      "An access to a line that is still being fetched holds up the TCP"),
      set_full_(statistics_, "set_full", Role::window, "Every way of a set is waiting for the L2"),
      write_limit_(statistics_, "write_limit", Role::window, "The TCP has all the writes that it can track"),
      tcr_(statistics_, "tcr", Role::backpressure, "The TCR takes no more, because of the L2 or memory"),
      alarm_(*this, [this] { advance(); }), finished_(*this, [](Transaction* instruction, Time time) {
          instruction->respond(time, tlm::TLM_OK_RESPONSE);
      }) {
    from_ta.on_offer([this] { alarm_.set(from_ta.offer_time()); });
    to_tcr.on_response([this](Transaction& response, Time time) { on_response(response, time); });
    to_tcr.on_progress([this] { alarm_.set(blocked_by_ == &tcr_ ? Time{} : never); });
}

void Tcp::advance() {
    if (work_.instruction == nullptr) {
        begin(*from_ta.offer());
    } else {
        wait_until(alarm_.now(), *std::exchange(blocked_by_, nullptr));
    }
    while (work_.beat < work_.pieces->beats) {
        if (!run_beat()) {
            return;
        }
    }
    end();
}

void Tcp::begin(Transaction& instruction) {
    auto& pieces = instruction.extension<detail::Pieces>();
    pieces.outstanding = 1; // one extra, so that it cannot end before its last beat
    pieces.finished = {};
    work_ = {&instruction,
             &instruction.extension<LaneAccess>(),
             &pieces,
             pieces.all.data(),
             pieces.all.data(),
             0,
             0,
             {},
             work_.serial + 1};
    cycle_ = std::max(cycle_, clock_.cycle_at(alarm_.now()));
    if (pieces.is_footprint) {
        count_lookups(*work_.access, {config_.tag_banks, config_.data_banks}, pieces);
    }
    if (work_.access->kind == LaneAccess::Kind::invalidate) {
        invalidate({});
    }
}

/// Returns false if it stalls until an event whose time is not known yet.
bool Tcp::run_beat() {
    if (work_.cost == 0) {
        std::vector<Piece>& all = work_.pieces->all;
        Piece* const first = work_.beat_end;
        work_.beat_end = std::find_if(first, all.data() + all.size(),
                                      [this](const Piece& piece) { return piece.beat > work_.beat; });
        const unsigned lookups =
            work_.pieces->is_footprint
                ? work_.pieces->lookups[work_.beat]
                : beat_cost(first, work_.beat_end, {config_.tag_banks, config_.data_banks});
        work_.cost = std::max(lookups, work_.pieces->clocks_of(work_.beat));
    }
    while (work_.next < work_.beat_end) {
        if (!(work_.access->writes() ? write() : load(*work_.next))) {
            return false;
        }
    }
    cycle_ += Cycles{work_.cost};
    work_.conflicts += Cycles{std::exchange(work_.cost, 0) - work_.pieces->clocks_of(work_.beat)};
    ++work_.beat;
    return true;
}

void Tcp::end() {
    Transaction& instruction = *std::exchange(work_.instruction, nullptr);
    const Time time = clock_.time_of(cycle_);
    const Cycles conflicts_from = cycle_ - work_.conflicts;
    lookup_.add(instruction.attributes(), clock_.time_of(conflicts_from - Cycles{work_.pieces->clocks}),
                clock_.time_of(conflicts_from));
    (work_.access->writes() ? write_conflict_ : read_conflict_)
        .add(instruction.attributes(), clock_.time_of(conflicts_from), time);
    work_.pieces->finished = std::max(work_.pieces->finished, time);
    release_if_done(from_ta.accept(time));
}

bool Tcp::wait_until(Time time, Cause& cause) {
    if (time == never) {
        blocked_by_ = &cause;
        return false;
    }
    if (const Time from = clock_.time_of(cycle_); time > from) {
        cycle_ = clock_.cycle_at(time);
        cause.add(work_.instruction->attributes(), from, clock_.time_of(cycle_));
    }
    return true;
}

/// A beat's requests may leave in any of its clocks.
bool Tcp::wait_for_tcr() {
    const Time free = to_tcr.free_at();
    const Time slack = clock_.time_of(Cycles{work_.cost});
    return wait_until(free == never ? never : std::max(free, slack) - slack, tcr_);
}

bool Tcp::wait_for(const CacheLine* line) {
    return line == nullptr ||
           wait_until(line->locked ? never : fetches_[array_.index_of(*line)].ready, line_in_flight_);
}

bool Tcp::load(Piece& piece) {
    CacheLine* line = array_.find(piece.line());
    if (line == nullptr) {
        return fetch(piece);
    }
    const bool is_own_fetch = fetches_[array_.index_of(*line)].serial == work_.serial;
    if (!is_own_fetch && !wait_for(line)) {
        return false;
    }
    if (!is_own_fetch && work_.access->glc) {
        drop(*line);
        return fetch(piece);
    }
    const Attributes& who = work_.instruction->attributes();
    if (line->locked) {
        piece.next_waiter = static_cast<Piece*>(std::exchange(line->waiters, &piece));
    } else {
        read_piece(piece, line->data.data(), *work_.pieces, *work_.access);
        reporter_.report(Event::read, line->address, piece.bytes, clock_.time_of(cycle_), who);
    }
    array_.touch(*line);
    hits_.add(who);
    ++work_.next;
    return true;
}

bool Tcp::fetch(Piece& piece) {
    if (!wait_until(array_.has_way_for(piece.line()) ? Time{} : never, set_full_) || !wait_for_tcr()) {
        return false;
    }
    const Attributes& who = work_.instruction->attributes();
    CacheLine& line = array_.victim_for(piece.line(), who);
    const std::uint32_t way = array_.index_of(line);
    wait_until(fetches_[way].ready, set_full_);
    drop(line);
    array_.assign(line, piece.line(), who);
    array_.set_locked(line, true);
    line.valid = whole_line; // unless an invalidation overtakes the fill
    line.waiters = &piece;
    fetches_[way].serial = work_.serial;
    Fetch& previous = fetches_[std::exchange(last_fetched_way_, way)];
    previous.next_way = way;
    previous.next_piece = &piece;
    misses_.add(who);
    Transaction& read =
        pool_->make(tlm::TLM_READ_COMMAND, line.address, line_size, reporter_.on_behalf_of(who));
    read.hop().note = way;
    send(read);
    ++work_.next;
    return true;
}

/// Sends the next piece, and those after it in the same line, as one store or one batch of atomics.
bool Tcp::write() {
    const Piece& piece = *work_.next;
    CacheLine* line = array_.find(piece.line());
    if (!wait_for(line) ||
        !wait_until(writes_in_flight_ < config_.write_limit ? Time{} : never, write_limit_) ||
        !wait_for_tcr()) {
        return false;
    }
    const bool is_store = work_.access->kind == LaneAccess::Kind::store;
    std::vector<Piece>& all = work_.pieces->all;
    Piece* const last = std::min(all.data() + all.size() - work_.next,
                                 std::ptrdiff_t{is_store ? line_size : words_per_line}) +
                        work_.next;
    Piece* const end =
        std::find_if(work_.next, last, [&](const Piece& other) { return other.line() != piece.line(); });
    Transaction& request = is_store ? make_store(end) : make_atomic(end);
    if (line != nullptr && (!is_store || work_.access->glc)) {
        drop(*std::exchange(line, nullptr));
    }
    if (is_store) {
        update_line(request, line);
    }
    request.hop().note = static_cast<std::uint64_t>(work_.next - all.data());
    ++writes_in_flight_;
    send(request);
    work_.next = end;
    return true;
}

Transaction& Tcp::make_store(const Piece* end) {
    LineData data;
    ByteMask bytes = 0;
    for (const Piece* piece = work_.next; piece != end; ++piece) {
        std::memcpy(&data[offset_in_line(piece->address)], &work_.access->data[piece->data_offset],
                    piece->length);
        bytes |= piece->bytes;
    }
    Transaction& store = pool_->make_in_line(tlm::TLM_WRITE_COMMAND, work_.next->line(), bytes,
                                             reporter_.on_behalf_of(work_.instruction->attributes()));
    store.read_from(data.data());
    return store;
}

void Tcp::update_line(const Transaction& store, CacheLine* line) {
    const Attributes& who = work_.instruction->attributes();
    if (line == nullptr && !work_.access->glc && store.line_mask() == whole_line &&
        array_.has_way_for(store.line())) {
        line = &array_.victim_for(store.line(), who);
        drop(*line);
        array_.assign(*line, store.line(), who);
        line->valid = whole_line;
        fetches_[array_.index_of(*line)].ready = {};
    }
    const Time time = clock_.time_of(cycle_);
    reporter_.report(Event::write, store.line(), store.line_mask(), time, who);
    reporter_.report(Event::eviction, store.line(), store.line_mask(), time, who);
    if (line != nullptr) {
        store.write_to(line->data.data());
        array_.touch(*line);
    } else {
        reporter_.report(Event::invalidation, store.line(), store.line_mask(), time, who);
    }
}

Transaction& Tcp::make_atomic(const Piece* end) {
    ByteMask bytes = 0;
    std::for_each(static_cast<const Piece*>(work_.next), end,
                  [&](const Piece& piece) { bytes |= piece.bytes; });
    Transaction& request = atomic_pool_.make_in_line(tlm::TLM_READ_COMMAND, work_.next->line(), bytes,
                                                     work_.instruction->attributes());
    auto& batch = request.extension<AtomicBatch>();
    batch.operation = work_.access->operation;
    batch.count = 0;
    batch.size = work_.access->size;
    for (const Piece* piece = work_.next; piece != end; ++piece) {
        const LaneAccess& access = *work_.access;
        const unsigned lane = piece->data_offset / batch.size;
        std::array<std::uint32_t, 2> operand{};
        std::memcpy(operand.data(), access.data_of(lane), std::min<std::size_t>(batch.size, sizeof(operand)));
        batch.items[batch.count++] = {offset_in_line(piece->address), operand[0], access.compare[lane],
                                      operand[1], access.compare_high[lane]};
    }
    return request;
}

void Tcp::drop(CacheLine& line) {
    if (line.address != CacheLine::vacant) {
        reporter_.report(Event::invalidation, line.address, whole_line, alarm_.now(), line.owner);
        array_.drop(line);
    }
}

void Tcp::send(Transaction& request) {
    request.hop().context = work_.instruction;
    ++work_.pieces->outstanding;
    to_tcr.send(request, clock_.time_of(cycle_));
}

/// A response may carry a future timestamp. Handle it now and pass the timestamp on, which saves an event.
void Tcp::on_response(Transaction& response, Time time) {
    Transaction& instruction = *static_cast<Transaction*>(response.hop().context);
    auto& access = instruction.extension<LaneAccess>();
    auto& pieces = instruction.extension<detail::Pieces>();
    if (!access.writes()) {
        fill(response, instruction, time);
    } else {
        --writes_in_flight_;
    }
    if (const auto* batch = response.find<AtomicBatch>()) {
        for (unsigned index = 0; index < batch->count; ++index) {
            Piece& piece = pieces.all[response.hop().note + index];
            const std::array<std::uint32_t, 2> old{batch->items[index].operand,
                                                   batch->items[index].operand_high};
            std::memcpy(&access.data[piece.data_offset], old.data(),
                        std::min<std::size_t>(batch->size, sizeof(old)));
            if (response.is_response_error()) {
                mark_unmapped(piece, pieces, access);
            }
        }
    }
    if (response.is_write() && response.is_response_error()) {
        invalidate(
            {response.line(), response.line() + line_size}); // memory rejected the bytes that the line holds
    }
    response.release();
    pieces.finished = std::max(pieces.finished, time);
    release_if_done(instruction);
    if (blocked_by_ != nullptr && blocked_by_ != &tcr_) {
        alarm_.set(time);
    }
}

void Tcp::fill(const Transaction& response, Transaction& instruction, Time time) {
    CacheLine& line = array_.lines()[response.hop().note];
    auto& access = instruction.extension<LaneAccess>();
    auto& pieces = instruction.extension<detail::Pieces>();
    Fetch& fetch = fetches_[response.hop().note];
    detail::prefetch(array_.lines()[fetch.next_way]);
    __builtin_prefetch(fetch.next_piece);
    __builtin_prefetch(&fetches_[fetch.next_way]);
    response.write_to(line.data.data());
    reporter_.report(Event::fill, line.address, whole_line, time, response.attributes());
    for (auto* piece = static_cast<Piece*>(line.waiters); piece != nullptr; piece = piece->next_waiter) {
        read_piece(*piece, line.data.data(), pieces, access);
        reporter_.report(Event::read, line.address, piece->bytes, time, instruction.attributes());
        if (response.is_response_error()) {
            mark_unmapped(*piece, pieces, access);
        }
    }
    array_.set_locked(line, false);
    fetch.ready = time;
    if (response.is_response_error() || line.valid == 0 || access.glc) {
        drop(line);
    }
}

void Tcp::release_if_done(Transaction& instruction) {
    if (auto& pieces = instruction.extension<detail::Pieces>(); --pieces.outstanding == 0) {
        finished_.push(&instruction, pieces.finished);
    }
}

void Tcp::invalidate(AddressRange range) {
    for (CacheLine& line : array_.lines()) {
        if (line.address != CacheLine::vacant && range.touches_line(line.address)) {
            line.valid = 0;
            if (!line.locked) {
                drop(line);
            }
        }
    }
}

} // namespace durango
