/// Sends requests from a pattern or a trace into one socket, in order, within a rate limit and a limit on
/// outstanding requests. It replaces an agent that need not be modelled in detail.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/credits.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/stimulus/request_source.hpp>

namespace durango {

class Parameters;

class TrafficGenerator : public Block<TrafficGenerator> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        unsigned requests_per_clock = 2;
        unsigned outstanding = 512;

        std::string agent = "gen0"; ///< its metrics are `agents.AGENT.*`

        void declare(Parameters& parameters);
    };

    struct Job {
        RequestSource* source = nullptr; ///< must last until the job is done
        Attributes attributes;
        std::optional<Bandwidth> rate;
        std::optional<unsigned> outstanding;
        std::uint32_t value = 0;               ///< written to every 32-bit word, unless a request has data
        std::optional<std::uint32_t> expected; ///< what every word that is read should be
        std::optional<std::uint64_t>
            copy_offset; ///< if set, each read is written back at this offset, modulo 2^64
        ResourceId copy_resource = 0;
        std::function<void()> on_done = [] {}; ///< called at the time of the last response
    };

    InitiatorPort port{"port"};

    TrafficGenerator(const sc_core::sc_module_name& name, const Config& config);

    /// Throws `InputError` if the job has no source or allows no requests, or if the previous job is still
    /// running.
    void start(Job job);

    /// Stops issuing. The job is done when the requests in flight have been answered.
    void stop();

    /// The progress of the current job's source, which must still exist. Zero before the first job.
    double progress() const { return job_.source != nullptr ? job_.source->progress() : 0; }

    std::uint64_t issued() const { return issued_; }
    std::uint64_t completed() const { return completed_; }
    const Statistics& statistics() const { return statistics_; }

private:
    void issue();
    Time issue_time(Time port_free, Time credit);
    void send(Time time);
    void on_response(Transaction& response, Time time);
    void write_copy(const Transaction& read, Time time);
    void finish_if_drained();

    Config config_;
    Clock clock_;
    TransactionPool pool_;

    Job job_;
    bool running_ = false;
    bool has_next_ = false;
    Request next_;
    Time started_;
    Time last_sent_;
    Time last_response_;
    detail::Credits credits_{0};
    detail::Lane slots_;
    detail::FineTime slot_time_;
    detail::FineTime byte_time_ = 0;
    detail::FineTime rate_allows_at_ =
        0; // the earliest time at which the rate allows all bytes issued so far
    std::uint64_t issued_ = 0;
    std::uint64_t completed_ = 0;

    Statistics statistics_;
    detail::TrafficMeter traffic_;
    Latency read_latency_;
    Latency write_latency_;
    Counter requests_;
    Counter errors_;
    Counter wrong_reads_;
    Counter own_limits_;
    Cause issuing_;
    Cause paced_;
    Cause no_credit_;

    Alarm done_;
};

} // namespace durango
