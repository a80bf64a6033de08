/// A small, fully associative write-back cache of a render back end, on virtual addresses. The CB or DB
/// claims a tile's lines before it uses them. A claimed line cannot be evicted until it is released.
#pragma once

#include <durango/core/observer.hpp>
#include <durango/core/ring.hpp>
#include <durango/core/transaction.hpp>
#include <durango/memory/cache_array.hpp>

namespace durango::detail {

class TileCache {
public:
    using Send = std::function<void(Transaction&, Time)>;
    /// Whether an address is reached through the hub.
    using IsRemote = std::function<bool(std::uint64_t)>;

    /// The owner passes each response to `on_response` of the cache in its `hop().context`.
    TileCache(Bytes size, unsigned write_back_limit, Place place, Send send, IsRemote is_remote);

    /// Returns null if there is no room yet. The caller will read the bytes in `wanted` and write those in
    /// `supplied`. The line is fetched if a wanted byte is neither cached nor supplied by an earlier claim.
    CacheLine* claim(std::uint64_t line, ByteMask wanted, ByteMask supplied, const Attributes& who, Time now);
    bool is_ready(const CacheLine& line) const { return !states_[array_.index_of(line)].is_fetching; }
    void release(CacheLine& line, ByteMask written, const Attributes& who, Time now);
    /// Tells the observer of an access that changes nothing in the cache, unless it has no bytes.
    void report(MemoryEvent::Kind kind, std::uint64_t line, ByteMask bytes, const Attributes& who,
                Time now) const {
        if (bytes != 0) {
            reporter_.report(kind, line, bytes, now, who);
        }
    }

    /// Writes back and invalidates the lines of `range`, as far as the write-back limit allows. Call it until
    /// it returns true, which means that memory has them all. No line may be claimed.
    bool flush(AddressRange range, JobId job, Time now);
    /// Passes every line to `write` and invalidates it, in no simulated time.
    void flush_untimed(const std::function<void(const CacheLine&)>& write);
    void on_response(Transaction& response, Time now);
    /// Copies the bytes that memory lacks into a debug read: dirty ones, and those of write-backs in flight.
    void reconcile(const Transaction& read);
    void list_pages(PageSet& pages) const;
    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    struct State {
        unsigned claims = 0;
        ByteMask valid_after_claims = 0;
        bool is_fetching = false;
    };

    /// Blocks on the way change a transaction's address, so its virtual address is kept here.
    struct WriteBack {
        std::uint64_t address;
        const Transaction* write; // null once memory has answered
    };

    bool evict(CacheLine& line, Time now, JobId flush = 0);
    AddressRange written_back_with(const CacheLine& line);
    void write_back(CacheLine& line, Time now, JobId flush);

    CacheArray array_;
    std::vector<State> states_;
    EventReporter reporter_;
    Send send_;
    IsRemote is_remote_;
    TransactionPool pool_;
    unsigned write_back_limit_;
    unsigned write_backs_ = 0;
    Ring<WriteBack> sent_;         // in order, from the oldest that is in flight
    std::uint64_t first_sent_ = 0; // the serial number of that one
};

} // namespace durango::detail
