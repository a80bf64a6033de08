/// MCT, the Northbridge's memory controller. It routes requests from ONION, the CPU modules and I/O devices
/// to the DCTs. A coherent request probes the CPU modules first. A write to part of an encrypted block
/// becomes a read-modify-write. The line is locked during both. There is no snoop filter.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/observer.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/links/probe.hpp>
#include <durango/memory/debug_access.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/line_claims.hpp>
#include <durango/memory/page_set.hpp>

namespace durango {

class Parameters;

class Mct : public Block<Mct> {
public:
    struct Config {
        Frequency clock{1e9};
        Bandwidth coherent_bandwidth{30e9};
        Cycles latency{20};
        unsigned queue_depth = 192;
        ArbiterFactory arbiter = priority_round_robin();

        unsigned inputs = 1;
        unsigned cpu_modules = 2;
        unsigned channels = 4;
        Bytes interleave{stripe_size};

        void declare(Parameters& parameters);
    };

    TargetPorts inputs;   ///< ONION channels and I/O devices
    TargetPorts from_cpu; ///< a module's own requests do not probe it
    sc_core::sc_vector<ProbeInitiatorPort> probes;
    InitiatorPorts to_dct;

    Mct(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }
    void list_pages(detail::PageSet& pages) const;

private:
    /// A request that needs probes or a read-modify-write.
    struct Job {
        Transaction* request = nullptr; // null while the job is not in use
        LineData line{};
        ByteMask newer = 0;                         // the bytes of `line` that are newer than DRAM's
        ByteMask taken_from_cpu = 0;                // dirty bytes that a probe has invalidated in a CPU cache
        std::vector<detail::SentRequest> in_flight; // its probes, or its DRAM access
    };

    bool is_probed(const Transaction& request, std::size_t module) const;
    detail::LineClaims::Kind claim_of(const Transaction& request) const;
    detail::Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    void send_probes(Job& job, Time time);
    void on_probe_response(Transaction& response, Time time);
    void access_dram(Job& job, Time time);
    void send_part(Job& job, tlm::tlm_command command, ByteMask bytes, Time time);
    void on_dram_response(Transaction& response, Time time);
    void end_job(Job& job, tlm::tlm_response_status status, Time time);
    void finish(Transaction& request, Time time);
    bool debug(Transaction& access);
    static void apply_debug_access(Job& job, const Transaction& access);
    InitiatorPort& dct_for(const Transaction& request);

    Config config_;
    Clock clock_;
    Interleave interleave_;
    detail::FineTime coherent_byte_time_;
    detail::Lane coherent_lane_;
    Time entry_free_at_;
    unsigned in_flight_ = 0;
    detail::LineClaims claims_;
    detail::Pool<Job> jobs_;
    TransactionPool pool_;
    TransactionPool probe_pool_;
    detail::EventReporter reporter_{Holder::mct, 0};

    Statistics statistics_;
    detail::TrafficMeter traffic_;
    Counter probe_count_;
    Counter probe_hits_;
    Counter merges_;
    Cause coherent_busy_;
    Cause line_locked_;
    Cause entry_taken_;
    Cause queue_full_;

    detail::DelayLine<Transaction*> probe_responses_;
    detail::DelayLine<Transaction*> dram_responses_;
    detail::InputArbiter<Mct, &Mct::admission, &Mct::take> arbiter_;
};

} // namespace durango
