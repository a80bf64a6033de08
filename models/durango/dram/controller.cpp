#include <durango/dram/controller.hpp>

#include <durango/core/clock.hpp>

namespace durango::detail {
namespace {

constexpr unsigned most_banks = 64;

bool is_access(DramCommand::Kind kind) {
    return kind == DramCommand::Kind::read || kind == DramCommand::Kind::write;
}

Cycles span(Cycles from, Cycles until) {
    return until > from ? until - from : Cycles{};
}

} // namespace

DramController::DramController(const DramTiming& timing, const DramPolicy& policy, unsigned banks)
    : timing_(timing), latency_(policy.latency), closes_rows_(policy.page == PagePolicy::closed),
      rank_(timing, banks), queue_(policy, banks), candidates_(banks), refresh_due_(timing.trefi) {}

void DramController::add(QueuedRequest& request) {
    now_ = request.arrival;
    if (queue_.empty()) {
        bus_idle_since_ = later(bus_idle_since_, now_ + latency_);
        catch_up(now_);
        refresh_loss_ = span(bus_idle_since_, rank_.command_bus_free());
    }
    queue_.add(request);
    plan_.reset();
}

void DramController::catch_up(Cycles now) {
    if (queue_.empty() && now >= refresh_due_) {
        refresh_until(now);
    }
}

Cycles DramController::next_step() {
    return queue_.empty() ? Cycles::max() : later(now_, std::min(plan().cycle, refresh_due_));
}

void DramController::update_candidate(unsigned bank) {
    const std::optional<std::uint32_t> open_row = rank_.open_row(bank);
    Candidate& candidate = candidates_[bank];
    candidate.request = queue_.choose(bank, open_row);
    if (candidate.request == nullptr) {
        banks_with_candidate_ &= ~(std::uint64_t{1} << bank);
        return;
    }
    banks_with_candidate_ |= std::uint64_t{1} << bank;
    const QueuedRequest& request = *candidate.request;
    if (!open_row) {
        candidate.kind = Kind::activate;
        candidate.earliest = rank_.earliest_activate(bank);
    } else if (*open_row != request.row) {
        candidate.kind = Kind::precharge;
        candidate.earliest = rank_.earliest_precharge(bank);
    } else {
        candidate.kind = request.write ? Kind::write : Kind::read;
        candidate.earliest = rank_.earliest_access(bank, request.write);
    }
    candidate.earliest.in_bank = later(candidate.earliest.in_bank, request.arrival + latency_);
    candidate.order = request.sequence * most_banks + bank;
}

Cycles DramController::cycle_of(const Candidate& candidate) const {
    return later(later(now_, rank_.command_bus_free()),
                 later(candidate.earliest.in_bank, *candidate.earliest.in_rank));
}

const DramController::Candidate& DramController::most_urgent(std::uint64_t banks) const {
    const auto rank_of = [this](const Candidate& one) {
        return std::pair{queue_.urgency(*one.request), Cycles::max() - cycle_of(one)};
    };
    const Candidate* urgent = &candidates_[lowest_bit(banks)];
    for (; banks != 0; banks &= banks - 1) {
        const Candidate& candidate = candidates_[lowest_bit(banks)];
        urgent = rank_of(candidate) > rank_of(*urgent) ? &candidate : urgent;
    }
    return *urgent;
}

/// A less urgent command may be issued before an urgent one only if it does not delay it.
bool DramController::would_delay(const Candidate& candidate, const Candidate& urgent) const {
    if (queue_.urgency(*candidate.request) >= queue_.urgency(*urgent.request)) {
        return false;
    }
    if (is_access(candidate.kind) && is_access(urgent.kind)) {
        return candidate.kind != urgent.kind || cycle_of(candidate) + timing_.tccd > cycle_of(urgent);
    }
    return cycle_of(candidate) == cycle_of(urgent) ||
           (candidate.kind == Kind::activate && urgent.kind == Kind::activate);
}

[[gnu::noinline]] std::uint64_t DramController::without_delays_to_most_urgent(std::uint64_t banks) const {
    const Candidate& urgent = most_urgent(banks);
    for (std::uint64_t rest = banks; rest != 0; rest &= rest - 1) {
        if (would_delay(candidates_[lowest_bit(rest)], urgent)) {
            banks &= ~(std::uint64_t{1} << lowest_bit(rest));
        }
    }
    return banks;
}

[[gnu::noinline, gnu::flatten]] void DramController::make_plan() {
    for (std::uint64_t banks = queue_.take_changed_banks(); banks != 0; banks &= banks - 1) {
        update_candidate(lowest_bit(banks));
    }
    std::uint64_t banks = queue_.busy_banks() & banks_with_candidate_;
    if (banks != 0 && !queue_.all_equally_urgent()) {
        banks = without_delays_to_most_urgent(banks);
    }
    // The clock and the order form one number, so that the loop has no branches for the host to mispredict.
    Uint128 first = ~Uint128{0};
    for (; banks != 0; banks &= banks - 1) {
        const Candidate& candidate = candidates_[lowest_bit(banks)];
        first = std::min(first, Uint128{cycle_of(candidate).value} << 64 | candidate.order);
    }
    plan_ = {Cycles{static_cast<std::uint64_t>(first >> 64)}, static_cast<unsigned>(first % most_banks)};
}

const DramController::Plan& DramController::plan() {
    if (!plan_) {
        make_plan();
    }
    return *plan_;
}

std::optional<DramBurst> DramController::step(Cycles now) {
    now_ = now;
    if (now >= refresh_due_) {
        const Cycles paused = later(refresh_due_, bus_idle_since_);
        refresh_until(now);
        refresh_loss_ += span(paused, rank_.command_bus_free());
    }
    if (queue_.empty() || plan().cycle > now) {
        return std::nullopt;
    }
    const Kind kind = candidates_[plan_->bank].kind;
    QueuedRequest& request = *candidates_[plan_->bank].request;
    plan_.reset();
    if (is_access(kind)) {
        return access(request, kind, now);
    }
    issue({kind, now, request.bank, request.row});
    if (kind == Kind::activate) {
        queue_.on_activate(request);
    } else {
        queue_.on_precharge(request);
    }
    return std::nullopt;
}

[[gnu::noinline]] void DramController::refresh_until(Cycles now) {
    for (; refresh_due_ <= now; refresh_due_ += timing_.trefi) {
        const auto slot = [&](Cycles legal) {
            return later(later(refresh_due_, rank_.command_bus_free()), legal);
        };
        if (rank_.any_row_open()) {
            issue({Kind::precharge_all, slot(rank_.earliest_precharge_all())});
        }
        issue({Kind::refresh, slot(rank_.earliest_refresh())});
        queue_.on_refresh();
        plan_.reset();
        // Of the refreshes in a long pause, only the last affects later commands.
        const std::uint64_t remaining = (now - refresh_due_).value / timing_.trefi.value;
        if (remaining > 1) {
            if (listener_ != nullptr) {
                listener_->on_refreshes(refresh_due_ + timing_.trefi, timing_.trefi, remaining - 1);
            }
            refresh_due_ += timing_.trefi * (remaining - 1);
        }
    }
}

DramBurst DramController::access(QueuedRequest& request, Kind kind, Cycles now) {
    const Cycles data_start = now + (request.write ? timing_.cwl : timing_.cl);
    DramBurst burst{&request, now, data_start + timing_.burst, {}, {}, {}};
    attribute_idle_time(burst);
    issue({kind, now, request.bank, request.row, closes_rows_});
    queue_.remove(request);
    return burst;
}

void DramController::attribute_idle_time(DramBurst& burst) {
    Cycles gap = span(bus_idle_since_, burst.command);
    burst.lost_to_refresh = std::min(gap, refresh_loss_);
    gap = gap - burst.lost_to_refresh;
    if (burst.request->write != last_was_write_) {
        burst.lost_to_turnaround =
            std::min(gap, span(bus_idle_since_, rank_.bus_ready(burst.request->write)));
    }
    burst.lost_to_rows = gap - burst.lost_to_turnaround;

    bus_idle_since_ = burst.command + timing_.burst;
    refresh_loss_ = Cycles{};
    last_was_write_ = burst.request->write;
}

void DramController::issue(const DramCommand& command) {
    rank_.issue(command);
    if (listener_ != nullptr) {
        listener_->on_command(command);
    }
}

} // namespace durango::detail
