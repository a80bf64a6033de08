/// The L2 that the cores of one CPU module share, on physical addresses: inclusive, write-back, and coherent
/// with the other module through the MCT's probes. It fetches a line before it writes, and writes back whole
/// lines. It holds the module's one copy of each line, and knows which L1s have it.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/credits.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/observer.hpp>
#include <durango/links/cache_control.hpp>
#include <durango/links/probe.hpp>
#include <durango/memory/cache_array.hpp>
#include <durango/memory/debug_access.hpp>

#include <list>

namespace durango {

class Parameters;

constexpr Frequency xbox_one_cpu_clock{1.75e9};

class CpuL2 : public Block<CpuL2> {
public:
    struct Config {
        Frequency clock = xbox_one_cpu_clock;
        CacheGeometry geometry{mebibytes(2), 16};
        Cycles latency{23};
        Cycles neighbour_latency{20};
        Cycles probe_latency{26};
        unsigned miss_limit = 24;
        unsigned write_back_limit = 24;
        unsigned waiting_limit = 128;
        unsigned probe_limit = 16;
        ArbiterFactory arbiter = priority_round_robin();
        unsigned inputs = 1; ///< at most 32
        unsigned instance = 0;

        void declare(Parameters& parameters);
        void validate() const;
    };

    TargetPorts inputs;
    InitiatorPort to_memory{"to_memory"};
    ProbeTargetPort probes{"probes"};
    CacheControlPort control;

    CpuL2(const sc_core::sc_module_name& name, const Config& config);

    /// Whether the L1 on `input` has permission to serve the request, at the physical `line`, without the L2.
    bool may_serve_in_l1(const Transaction& request, std::uint64_t line, unsigned input);
    /// Reads or writes the data for such an L1 hit.
    void serve_in_l1(Transaction& request, unsigned input, Time time);
    void on_l1_eviction(std::uint64_t line, unsigned input);

    /// Writes back and invalidates the lines of `range` in every module, then calls `done`. `who` says
    /// whether they are encrypted. A range without an end covers only the lines that this cache holds.
    void flush(AddressRange range, const Attributes& who, std::function<void(Time)> done);

    void flush() override;

    /// Adds the cache's dirty bytes to a debug read, or applies a debug write to its copies.
    void reconcile(Transaction& access);
    void list_pages(detail::PageSet& pages) const;

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }

private:
    using Line = detail::CacheLine;

    /// The coherence state of a way.
    struct State {
        bool exclusive = false;
        std::uint32_t holders = 0; // a bit for each L1
        std::uint32_t writer = 0;  // the bit of the L1 in which it is dirty
        Transaction* fetch = nullptr;
    };
    struct Flush {
        AddressRange range;
        Attributes who;
        std::function<void(Time)> done;
        std::uint64_t next; // the next line address, or the next way if the range has no end
        unsigned unanswered = 0;
    };

    State& state_of(const Line& line) { return states_[array_.index_of(line)]; }
    bool can_serve(const Transaction& request, const Line* line);

    // cpu_l2.cpp: requests
    detail::Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    detail::Admission probe_admission(const Transaction& /*probe*/) {
        return {probe_slots_.available_at(), &probe_limit_};
    }
    void take_probe(Transaction& probe, Time time);
    Time occupy(const Attributes& who, Time time);
    void fetch(Line& line, const Transaction& request, Time time);
    void serve(Transaction& request, Line& line, Time time);
    void move_bytes(Transaction& request, Line& line, unsigned input, Time time);
    Transaction& make_request(tlm::tlm_command command, std::uint64_t line, ByteMask bytes,
                              const Attributes& who, Coherence::Intent intent);
    Transaction& write_back(const Line& line, Coherence::Intent intent, Time time, JobId flush = 0);
    void invalidate(Line& line, Time time, JobId flush = 0);
    void on_response(Transaction& response, Time time);
    void fill(Line& line, Transaction& response, Time time);
    void fail_fill(Line& line, tlm::tlm_response_status status, Time time);

    // cpu_l2_coherence.cpp: probes and flushes
    void answer_probe(Transaction& payload, Time time);
    void continue_flushes();
    bool continue_flush(Flush& flush, Time now);
    void purge(Flush& flush, std::uint64_t address, Line* line, Time now);

    Config config_;
    Clock clock_;
    detail::CacheArray array_;
    std::vector<State> states_;
    detail::EventReporter reporter_;
    TransactionPool pool_;
    Time free_at_;
    unsigned fetching_ = 0;
    unsigned waiting_ = 0;
    std::vector<detail::SentRequest> write_backs_; // and the requests of flushes
    detail::Credits probe_slots_;
    std::vector<Transaction*> probes_behind_fills_;
    std::list<Flush> flushes_;

    Statistics statistics_;
    Counter hits_;
    Counter misses_;
    Counter written_back_;
    Counter invalidations_;
    Cause busy_;
    Cause miss_limit_;
    Cause write_back_limit_;
    Cause probe_limit_;
    Cause entry_taken_;

    Alarm flush_alarm_;
    detail::DelayLine<Transaction*> responses_;
    detail::DelayLine<Transaction*> probes_due_;
    detail::InputArbiter<CpuL2, &CpuL2::admission, &CpuL2::take> arbiter_;
    detail::InputArbiter<CpuL2, &CpuL2::probe_admission, &CpuL2::take_probe> probe_arbiter_;
};

} // namespace durango
