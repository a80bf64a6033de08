#include <durango/dram/request_queue.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

/// The lists hold the scheduler's read-only view of entries that the queue owns.
QueuedRequest& entry_of(const DramRequest* request) {
    return const_cast<QueuedRequest&>(static_cast<const QueuedRequest&>(*request));
}

} // namespace

RequestQueue::RequestQueue(const DramPolicy& policy, unsigned banks)
    : policy_(policy), scheduler_(policy.scheduler()), opened_for_(banks) {
    policy_.high_watermark = std::min(policy.high_watermark, policy.queue_depth - 1);
    policy_.low_watermark = std::min(policy.low_watermark, policy_.high_watermark);
    for (DirectionQueue& side : queues_) {
        side.banks.resize(banks);
    }
}

template <class Visitor>
void RequestQueue::for_each_conflict(const QueuedRequest& request, Visitor visit) {
    for (const DirectionQueue& side : queues_) {
        for (const DramRequest* waiting : side.banks[request.bank]) {
            QueuedRequest& other = entry_of(waiting);
            if (line_of(other.address) == line_of(request.address) && (other.bytes & request.bytes) != 0 &&
                (other.write || request.write)) {
                visit(other);
            }
        }
    }
}

void RequestQueue::add(QueuedRequest& entry) {
    entry.sequence = arrived_++;
    if (entry.write || waiting_writes_ > 0) {
        for_each_conflict(entry, [&](QueuedRequest& older) {
            older.blocks_others = true;
            ++entry.blockers;
        });
    }
    DirectionQueue& side = queues_[queue_of(entry.write)];
    side.banks[entry.bank].push_back(&entry);
    side.busy_banks |= std::uint64_t{1} << entry.bank;
    ++side.size;
    side.blocked += entry.blockers > 0 ? 1 : 0;
    waiting_writes_ += entry.write ? 1 : 0;
    prioritised_ += entry.priority > 0 ? 1 : 0;
    reconsider(entry.bank);
    update_direction();
}

void RequestQueue::remove(QueuedRequest& request) {
    DirectionQueue& side = queues_[queue_of(request.write)];
    Requests& bank = side.banks[request.bank];
    bank.erase(bank.front() == &request ? bank.begin() : std::find(bank.begin(), bank.end(), &request));
    if (bank.empty()) {
        side.busy_banks &= ~(std::uint64_t{1} << request.bank);
    }
    --side.size;
    waiting_writes_ -= request.write ? 1 : 0;
    prioritised_ -= request.priority > 0 ? 1 : 0;
    if (request.blocks_others) {
        for_each_conflict(request, [&](QueuedRequest& younger) {
            queues_[queue_of(younger.write)].blocked -= --younger.blockers == 0 ? 1 : 0;
        });
    }
    if (opened_for_[request.bank] == &request) {
        reserved_banks_ &= ~(std::uint64_t{1} << request.bank);
    }
    ++served_;
    ++served_in_turn_;
    reconsider(request.bank);
    pool_.give(request);
    if (served_ >= next_overdue_check_) {
        find_overdue();
    }
    update_direction();
}

void RequestQueue::on_activate(QueuedRequest& request) {
    ++request.activates;
    opened_for_[request.bank] = &request;
    reserved_banks_ |= std::uint64_t{1} << request.bank;
    reconsider(request.bank);
}

void RequestQueue::on_precharge(QueuedRequest& request) {
    ++request.precharges;
    reserved_banks_ &= ~(std::uint64_t{1} << request.bank);
    reconsider(request.bank);
}

void RequestQueue::on_refresh() {
    reserved_banks_ = 0;
    reconsider_all();
}

QueuedRequest* RequestQueue::choose(unsigned bank, std::optional<std::uint32_t> open_row) {
    if (overdue_ != nullptr && overdue_->bank == bank) {
        return overdue_;
    }
    if ((reserved_banks_ >> bank & 1) != 0 && queue_of(opened_for_[bank]->write) != serving_) {
        return opened_for_[bank];
    }
    const DirectionQueue& side = queues_[serving_];
    const Requests* waiting = &side.banks[bank];
    std::uint8_t top_priority = 0;
    if (side.blocked > 0 || prioritised_ > 0) {
        top_priority = collect_eligible(*waiting);
        waiting = &eligible_;
    }
    if (waiting->empty()) {
        return nullptr;
    }
    return &entry_of(waiting->at(scheduler_->choose({*waiting, open_row, top_priority})));
}

/// Puts the requests that no older one blocks into `eligible_`, and returns their top priority.
[[gnu::noinline]] std::uint8_t RequestQueue::collect_eligible(const Requests& waiting) {
    std::uint8_t top = 0;
    eligible_.clear();
    for (const DramRequest* request : waiting) {
        if (entry_of(request).blockers == 0) {
            eligible_.push_back(request);
            top = std::max(top, request->priority);
        }
    }
    return top;
}

/// A request's sequence number is how many arrived before it. Any requests served beyond that number have
/// overtaken it.
[[gnu::noinline]] void RequestQueue::find_overdue() {
    QueuedRequest* oldest = nullptr;
    for (const DirectionQueue& side : queues_) {
        for (std::uint64_t banks = side.busy_banks; banks != 0; banks &= banks - 1) {
            QueuedRequest& first = entry_of(side.banks[lowest_bit(banks)].front());
            oldest = oldest == nullptr || first.sequence < oldest->sequence ? &first : oldest;
        }
    }
    next_overdue_check_ = (oldest != nullptr ? oldest->sequence : arrived_) + policy_.max_overtakes;
    overdue_ = served_ >= next_overdue_check_ ? oldest : nullptr;
    if (overdue_ != nullptr) {
        reconsider(overdue_->bank);
    }
}

unsigned RequestQueue::top_priority(const DirectionQueue& side) const {
    unsigned top = 0;
    for (std::uint64_t banks = prioritised_ > 0 ? side.busy_banks : 0; banks != 0; banks &= banks - 1) {
        for (const DramRequest* request : side.banks[lowest_bit(banks)]) {
            top = entry_of(request).blockers == 0 ? std::max<unsigned>(top, request->priority) : top;
        }
    }
    return top;
}

[[gnu::noinline]] std::size_t RequestQueue::queue_to_serve() const {
    if (overdue_ != nullptr) {
        return queue_of(overdue_->write);
    }
    if (queues_[reads].eligible() == 0 || queues_[writes].eligible() == 0) {
        return queues_[writes].eligible() > 0 ? writes : reads;
    }
    const unsigned read_priority = top_priority(queues_[reads]);
    const unsigned write_priority = top_priority(queues_[writes]);
    if (read_priority != write_priority) {
        return read_priority > write_priority ? reads : writes;
    }
    if (serving_ == reads) {
        return waiting_writes_ > policy_.high_watermark && served_in_turn_ >= min_reads_in_turn_ ? writes
                                                                                                 : reads;
    }
    // Writes that arrive as fast as they drain would never reach the low watermark.
    const bool turn_is_over = served_in_turn_ >= 2 * policy_.queue_depth;
    return waiting_writes_ <= writes_to_leave_ || turn_is_over ? reads : writes;
}

void RequestQueue::update_direction() {
    if (policy_.writes == WritePolicy::unified || (serving_ == reads && waiting_writes_ == 0)) {
        return;
    }
    if (const std::size_t side = queue_to_serve(); side != serving_) {
        serving_ = side;
        served_in_turn_ = 0;
        // Writes that were left would be overdue next, and each would turn the bus for itself alone.
        writes_to_leave_ = overdue_ != nullptr ? 0 : policy_.low_watermark;
        min_reads_in_turn_ = waiting_writes_ > policy_.low_watermark ? queues_[reads].size : 0;
        reconsider_all();
    }
}

} // namespace durango::detail
