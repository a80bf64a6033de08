#pragma once

#include <durango/core/line.hpp>
#include <durango/core/pool.hpp>
#include <durango/dram/policy.hpp>

#include <array>

namespace durango::detail {

struct QueuedRequest : DramRequest {
    std::uint64_t address = 0;  // in the channel
    ByteMask bytes = 0;         // of its line
    void* context = nullptr;    // for the caller
    std::uint64_t sequence = 0; // the order of arrival
    unsigned blockers = 0;      // older requests that must touch these bytes first
    bool blocks_others = false;
    std::uint16_t activates = 0;  // rows opened for this request
    std::uint16_t precharges = 0; // rows closed for this request
};

/// A controller's queued requests, by bank. It filters what the scheduler sees: no request that must wait for
/// an older access to the same bytes and, with watermarks, only the direction that is being served.
class RequestQueue {
public:
    RequestQueue(const DramPolicy& policy, unsigned banks);

    bool empty() const { return arrived_ == served_; }
    bool has_room(bool write) const { return queues_[queue_of(write)].size < policy_.queue_depth; }

    QueuedRequest& new_request() { return *new (&pool_.take()) QueuedRequest; }
    void add(QueuedRequest& entry);
    /// The request can still be read until the next `new_request`.
    void remove(QueuedRequest& request);

    /// One bit for each bank that may have an eligible request.
    std::uint64_t busy_banks() const { return queues_[serving_].busy_banks | reserved_banks_; }

    /// The busy banks whose requests or row have changed since they were last returned from here.
    std::uint64_t take_changed_banks() {
        const std::uint64_t changed = changed_banks_ & busy_banks();
        changed_banks_ &= ~changed;
        return changed;
    }

    /// The request that a bank should work on, or null.
    QueuedRequest* choose(unsigned bank, std::optional<std::uint32_t> open_row);

    /// A request that has had a row opened is served next in its bank, even if the direction changes in
    /// between.
    void on_activate(QueuedRequest& request);
    void on_precharge(QueuedRequest& request);
    void on_refresh();

    /// A request's priority; or more than any priority, if it has been overtaken too often.
    unsigned urgency(const QueuedRequest& request) const {
        return &request == overdue_ ? ~0U : request.priority;
    }
    bool all_equally_urgent() const { return prioritised_ == 0 && overdue_ == nullptr; }

private:
    using Requests = std::vector<const DramRequest*>;

    /// The read queue or the write queue. The unified policy uses only the first.
    struct DirectionQueue {
        std::vector<Requests> banks;
        std::uint64_t busy_banks = 0;
        unsigned size = 0;
        unsigned blocked = 0;

        unsigned eligible() const { return size - blocked; }
    };

    static constexpr std::size_t reads = 0;
    static constexpr std::size_t writes = 1;

    std::size_t queue_of(bool write) const {
        return write && policy_.writes == WritePolicy::watermark ? writes : reads;
    }
    void reconsider(unsigned bank) { changed_banks_ |= std::uint64_t{1} << bank; }
    void reconsider_all() { changed_banks_ = ~std::uint64_t{0}; }
    template <class Visitor>
    void for_each_conflict(const QueuedRequest& request, Visitor visit);
    std::uint8_t collect_eligible(const Requests& waiting);
    void find_overdue();
    unsigned top_priority(const DirectionQueue& side) const;
    std::size_t queue_to_serve() const;
    void update_direction();

    DramPolicy policy_;
    std::unique_ptr<DramScheduler> scheduler_;
    Pool<QueuedRequest> pool_;
    std::array<DirectionQueue, 2> queues_;
    std::uint64_t changed_banks_ = 0;
    std::vector<QueuedRequest*> opened_for_;
    std::uint64_t reserved_banks_ = 0; // the banks whose `opened_for_` request has not been served
    Requests eligible_;

    std::uint64_t arrived_ = 0;
    std::uint64_t served_ = 0;
    unsigned waiting_writes_ = 0;
    unsigned prioritised_ = 0;
    QueuedRequest* overdue_ = nullptr;
    std::uint64_t next_overdue_check_ = 0;

    std::size_t serving_ = reads;
    unsigned served_in_turn_ = 0;
    unsigned min_reads_in_turn_ = 0;
    unsigned writes_to_leave_ = 0; // at the end of this turn of writes
};

} // namespace durango::detail
