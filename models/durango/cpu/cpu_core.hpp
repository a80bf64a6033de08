/// The memory interface of one Jaguar core, on virtual addresses. Cached pages go through a write-back L1.
/// Other pages use write-combining buffers and uncached loads. A core cannot access ESRAM.
/// The caches of a module are coherent, so the L1 keeps only tags, for timing, and the data is in the L2.
/// Instructions, prefetchers and TLBs are left out.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/lane.hpp>
#include <durango/cpu/cpu_l2.hpp>
#include <durango/cpu/write_combiner.hpp>
#include <durango/memory/line_table.hpp>
#include <durango/memory/page_table.hpp>

namespace durango {

class CpuCore : public Block<CpuCore> {
public:
    struct Config {
        Frequency clock = xbox_one_cpu_clock;
        CacheGeometry geometry{kibibytes(32), 8};
        Cycles latency{3};
        unsigned miss_limit = 8;
        unsigned queue_depth = 32;
        unsigned write_combining_buffers = 4;
        unsigned inputs = 1;
        unsigned instance = 0;
        unsigned l2_input = 0; ///< the index of the L2 input that `to_l2` is bound to

        void declare(Parameters& parameters);
        void validate() const { geometry.validate("cpu.l1.size"); }
    };

    TargetPorts inputs;
    InitiatorPort to_l2{"to_l2"};
    InitiatorPort uncached{"uncached"};

    CpuCore(const sc_core::sc_module_name& name, const Config& config, CpuL2& l2, const PageTable& pages);

    /// Writes back and invalidates the lines of `range` in every CPU cache, then calls `done`. Throws
    /// `InputError` if the range is reversed or has no end.
    void flush(AddressRange range, const Attributes& who, std::function<void()> done);
    /// Empties the write-combining buffers, and calls `done` when memory has their bytes.
    void write_barrier(const Attributes& who, std::function<void()> done);

    void flush() override;

    /// Adds its write-combining buffers, including those on their way to memory, to a debug read at a
    /// physical address. Applies a debug write to them.
    void reconcile(const Transaction& access);
    void list_pages(detail::PageSet& pages) const;

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    /// The width of a load or store, and of the path to the L2.
    static constexpr Bytes access_width{16};

    bool hits(const Transaction& request, std::uint64_t line);
    detail::Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    void access_cache(Transaction& request, Time time);
    void on_l2_response(Transaction& response, Time time);
    void combine(Transaction& write, Time time);
    void send_buffer(const detail::WriteCombiner::Buffer& buffer, Transaction* awaiting, Time time,
                     JobId flush = 0);
    void on_uncached_response(Transaction& response, Time time);
    void continue_barriers();
    bool debug(Transaction& access);

    struct Barrier {
        JobId job;
        std::function<void()> done;
    };

    Config config_;
    Clock clock_;
    CpuL2& l2_;
    const PageTable& pages_;
    std::shared_ptr<void> remap_handler_;
    detail::CacheArray tags_;
    detail::WriteCombiner combiner_;
    detail::EventReporter reporter_;
    TransactionPool pool_;
    detail::Splitter splitter_;
    Time free_at_;
    detail::Lane l2_path_;
    detail::LineTable<unsigned> missing_; // the requests that wait for each line
    unsigned missing_lines_ = 0;
    unsigned in_l2_ = 0;
    std::vector<detail::SentRequest> writes_in_flight_; // from the write-combining buffers, oldest first
    detail::Split* uncached_read_ = nullptr;
    std::vector<Barrier> barriers_;

    Statistics statistics_;
    Counter hits_;
    Counter misses_;
    Counter uncached_loads_;
    Counter full_buffers_;
    Counter partial_buffers_;
    Cause busy_;
    Cause uncached_load_;
    Cause miss_limit_;
    Cause entry_taken_;

    Alarm barrier_alarm_;
    detail::DelayLine<Transaction*> l2_responses_;
    detail::DelayLine<Transaction*> uncached_responses_;
    detail::InputArbiter<CpuCore, &CpuCore::admission, &CpuCore::take> arbiter_;
};

} // namespace durango
