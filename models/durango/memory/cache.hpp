/// The write-back cache behind the TCC and the shader caches. It accepts one request per clock, serves hits
/// while misses are outstanding, and keeps byte masks so that a write needs no fetch. Requests for a line
/// that is being fetched wait for it in order.
/// `memory/` has the parts that blocks which hold data share: this, storage, the page table and interleaving.
#pragma once

#include <durango/core/delay_line.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/observer.hpp>
#include <durango/memory/cache_array.hpp>
#include <durango/memory/debug_access.hpp>

namespace durango::detail {

class Cache {
public:
    struct Shape {
        CacheGeometry geometry;
        Holder holder = Holder::none;
        unsigned instance = 0;
        unsigned slices = 1;
        Cycles latency;
        unsigned miss_limit = 1;       ///< lines being fetched
        unsigned waiting_limit = 1;    ///< requests that wait for them
        unsigned write_back_limit = 1; ///< writes that memory has not answered
        ArbiterFactory arbiter = priority_round_robin();
        bool read_only = false;  ///< a flush then takes one clock, since there are no dirty lines
        unsigned flush_rate = 1; ///< lines that a flush looks at in a clock
    };

    struct Hooks {
        /// The output port for an address.
        std::function<InitiatorEnd&(std::uint64_t)> memory;
        /// Whether writes to an address are cached. Other writes are forwarded, so that the MCD can reject
        /// them.
        std::function<bool(std::uint64_t)> keeps_writes = {};
        /// Atomics: `modifies` says whether a read is one. `modify` applies it to the line and returns the
        /// clocks it takes.
        std::function<bool(const Transaction&)> modifies = {};
        std::function<Cycles(Transaction&, LineData&)> modify = {};
    };

    Cache(sc_core::sc_object& owner, Statistics& statistics, const Shape& shape,
          const std::vector<TargetEnd*>& inputs, const std::vector<InitiatorEnd*>& outputs, Hooks hooks);

    /// Writes back and invalidates the lines of `range`, scanning them at the `flush_rate`. The cache accepts
    /// no request until memory has answered every write; then it calls `done`. One flush runs at a time.
    void flush(AddressRange range, const Attributes& who, std::function<void(Time)> done);

    /// Writes back and invalidates all lines, in zero simulated time.
    void flush();

    /// Whether a read of the line would hit. A hit updates the LRU order.
    bool has_ready(std::uint64_t line);

    /// Adds the cache's dirty bytes to a debug read, or applies a debug write to its copies.
    void reconcile(Transaction& access);
    void list_pages(PageSet& pages) const;

    /// For accesses that take no time. They must leave locked lines in place, and `reconcile` what they move
    /// to or from memory if the line is being written back.
    CacheArray& array() { return array_; }
    bool is_writing_back(std::uint64_t line) const {
        return std::any_of(write_backs_.begin(), write_backs_.end(),
                           [line](const SentRequest& write) { return write.line() == line; });
    }

    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    struct Flush {
        AddressRange range;
        Attributes who;
        std::function<void(Time)> done;
        Time started;
        Time scan_end;
        std::size_t next_way;
    };

    bool modifies(const Transaction& request) const { return hooks_.modifies && hooks_.modifies(request); }
    bool passes_through(const Transaction& request) const;
    Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    void fetch(CacheLine& line, const Attributes& who, Time time);
    void serve(Transaction& request, CacheLine& line, Time time);
    void evict(CacheLine& line, Time time);
    void send_write(std::uint64_t line, ByteMask bytes, const LineData& data, const Attributes& who,
                    Time time, Transaction* awaiting = nullptr);
    void on_response(Transaction& response, Time time);
    void fill(CacheLine& line, const Transaction& response, Time time);
    void continue_flush();
    bool debug(Transaction& access);

    Shape shape_;
    Hooks hooks_;
    Clock clock_;
    CacheArray array_;
    EventReporter reporter_;
    std::shared_ptr<TransactionPool> pool_ = shared_line_pool();
    Time free_at_;
    unsigned fetching_ = 0;
    unsigned waiting_ = 0;
    std::vector<SentRequest> write_backs_;
    std::optional<Flush> flush_;

    Counter hits_;
    Counter misses_;
    Counter written_back_;
    Formula hit_rate_;
    Cause busy_;
    Cause flushing_;
    Cause miss_limit_;
    Cause set_full_;
    Cause write_back_limit_;
    Cause entry_taken_;

    Alarm flush_alarm_;
    DelayLine<Transaction*> responses_;
    InputArbiter<Cache, &Cache::admission, &Cache::take> arbiter_;
};

} // namespace durango::detail
