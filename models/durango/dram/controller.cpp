#include <durango/dram/controller.hpp>

namespace durango::detail {
namespace {

bool is_access(DramCommand::Kind kind) {
    return kind == DramCommand::Kind::read || kind == DramCommand::Kind::write;
}

Cycles span(Cycles from, Cycles until) {
    return until > from ? until - from : Cycles{};
}

} // namespace

DramController::DramController(const DramTiming& timing, const DramPolicy& policy, unsigned banks)
    : timing_(timing), latency_(policy.latency), closes_rows_(policy.page == PagePolicy::closed),
      rank_(timing, banks), queue_(policy, banks), refresh_due_(timing.trefi) {}

void DramController::add(const QueuedRequest& request) {
    now_ = request.arrival;
    if (queue_.empty()) {
        bus_idle_since_ = std::max(bus_idle_since_, now_ + latency_);
        refresh_until(now_);
        refresh_loss_ = span(bus_idle_since_, rank_.command_bus_free());
    }
    queue_.add(request);
    plan_.reset();
}

void DramController::catch_up(Cycles now) {
    if (queue_.empty()) {
        refresh_until(now);
    }
}

Cycles DramController::next_step() {
    return queue_.empty() ? Cycles::max() : std::max(now_, std::min(plan().cycle, refresh_due_));
}

// Inlined, because `plan` calls it for every busy bank at every command.
[[gnu::always_inline]] inline DramController::Candidate DramController::candidate_of(unsigned bank) {
    const std::optional<std::uint32_t> open_row = rank_.open_row(bank);
    QueuedRequest* request = queue_.choice(bank, open_row);
    if (request == nullptr) {
        return {};
    }
    const Cycles ready = std::max({now_, rank_.command_bus_free(), request->arrival + latency_});
    if (!open_row) {
        return {Kind::activate, std::max(ready, rank_.earliest_activate(bank)), request};
    }
    if (*open_row != request->row) {
        return {Kind::precharge, std::max(ready, rank_.earliest_precharge(bank)), request};
    }
    return {request->write ? Kind::write : Kind::read,
            std::max(ready, rank_.earliest_access(bank, request->write)), request};
}

DramController::Candidate DramController::most_urgent() {
    Candidate urgent;
    for (std::uint64_t banks = queue_.busy_banks(); banks != 0; banks &= banks - 1) {
        const Candidate candidate = candidate_of(lowest_bit(banks));
        if (candidate.request == nullptr) {
            continue;
        }
        const auto rank_of = [this](const Candidate& one) {
            return std::pair{queue_.urgency(*one.request), Cycles::max() - one.cycle};
        };
        urgent = urgent.request == nullptr || rank_of(candidate) > rank_of(urgent) ? candidate : urgent;
    }
    return urgent;
}

/// A less urgent command may be issued before an urgent one only if it does not delay it.
bool DramController::would_delay(const Candidate& candidate, const Candidate& urgent) const {
    if (queue_.urgency(*candidate.request) >= queue_.urgency(*urgent.request)) {
        return false;
    }
    if (is_access(candidate.kind) && is_access(urgent.kind)) {
        return candidate.kind != urgent.kind || candidate.cycle + timing_.tccd > urgent.cycle;
    }
    return candidate.cycle == urgent.cycle ||
           (candidate.kind == Kind::activate && urgent.kind == Kind::activate);
}

const DramController::Candidate& DramController::plan() {
    if (plan_) {
        return *plan_;
    }
    const Candidate urgent = queue_.all_equally_urgent() ? Candidate{} : most_urgent();
    Candidate& best = plan_.emplace(Candidate{});
    for (std::uint64_t banks = queue_.busy_banks(); banks != 0; banks &= banks - 1) {
        const Candidate candidate = candidate_of(lowest_bit(banks));
        if (candidate.request == nullptr || (urgent.request != nullptr && would_delay(candidate, urgent))) {
            continue;
        }
        if (candidate.cycle < best.cycle ||
            (candidate.cycle == best.cycle && candidate.request->sequence < best.request->sequence)) {
            best = candidate;
        }
    }
    return best;
}

std::optional<DramController::Burst> DramController::step(Cycles now) {
    now_ = now;
    if (now >= refresh_due_) {
        const Cycles paused = std::max(refresh_due_, bus_idle_since_);
        refresh_until(now);
        refresh_loss_ += span(paused, rank_.command_bus_free());
    }
    if (queue_.empty() || plan().cycle > now) {
        return std::nullopt;
    }
    const Kind kind = plan_->kind;
    QueuedRequest& request = *plan_->request;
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

void DramController::refresh_until(Cycles now) {
    for (; refresh_due_ <= now; refresh_due_ += timing_.trefi) {
        const auto slot = [&](Cycles legal) {
            return std::max({refresh_due_, rank_.command_bus_free(), legal});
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

DramController::Burst DramController::access(QueuedRequest& request, Kind kind, Cycles now) {
    const Cycles data_start = now + (request.write ? timing_.cwl : timing_.cl);
    Burst burst{request, now, data_start + timing_.burst, {}, {}, {}};
    attribute_idle_time(burst);
    issue({kind, now, request.bank, request.row, closes_rows_});
    queue_.remove(request);
    return burst;
}

void DramController::attribute_idle_time(Burst& burst) {
    Cycles gap = span(bus_idle_since_, burst.command);
    burst.lost_to_refresh = std::min(gap, refresh_loss_);
    gap = gap - burst.lost_to_refresh;
    if (burst.request.write != last_was_write_) {
        burst.lost_to_turnaround = std::min(gap, span(bus_idle_since_, rank_.bus_ready(burst.request.write)));
    }
    burst.lost_to_rows = gap - burst.lost_to_turnaround;

    bus_idle_since_ = burst.command + timing_.burst;
    refresh_loss_ = Cycles{};
    last_was_write_ = burst.request.write;
}

void DramController::issue(const DramCommand& command) {
    rank_.issue(command);
    if (listener_ != nullptr) {
        listener_->on_command(command);
    }
}

} // namespace durango::detail
