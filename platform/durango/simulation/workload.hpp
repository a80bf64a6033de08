/// The base of everything that is simulated from start to end: a scenario, a replayed trace, or a host's
/// commands. It owns the machine, puts the checkers and recorders on it, runs the kernel, and gathers the
/// results.
#pragma once

#include <durango/analysis/counter_sampler.hpp>
#include <durango/analysis/metric_collector.hpp>
#include <durango/analysis/request_log.hpp>
#include <durango/simulation/kernel_loop.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

class DramCommandLog;

/// How to run, and what to record beside the metrics.
struct RunSetup {
    bool detects_hazards() const { return options.detect_hazards && options.timing == Timing::full; }
    bool detects_races() const { return options.detect_hazards || options.fail_on_races; }

    RunOptions options;
    std::optional<RequestLog::Filter> logs_requests = {};
    bool samples_counters = false;
    bool counts_pages = false;
    bool keeps_picture = false;
    std::shared_ptr<DramCommandLog> dram_commands = {};
};

/// The name that results give to a config which came from no preset.
constexpr const char* custom_preset = "custom";

/// The config, changed at random if the options ask for that.
SocConfig perturbed(SocConfig config, const RunOptions& options);

class Workload {
public:
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    /// Simulates to the end. Throws the `InputError` that aborted the run, if one did.
    virtual RunResults run(const ProgressHandler& on_progress);
    /// As of the end of the measured part, or else of now. It can be called once after that end.
    RunResults results();

    /// Whether the measured part is over. Background work may still be finishing.
    bool has_ended() const { return has_ended_; }
    bool has_failed() const { return !violations_.empty() || error_; }
    bool is_interrupted() const { return is_interrupted_; }
    /// From 0 to 1, or 0 if it is unknown.
    virtual double progress() const { return 0; }
    /// Whether the filter for requests has matched any link.
    bool logs_any_link() const { return request_log_ && !request_log_->links().empty(); }

    Time now() const { return start_->now(); }
    EventQueue& event_queue() const { return start_->event_queue(); }

protected:
    Workload(SocConfig config, RunSetup setup);

    /// Builds the top-level module. A derived constructor calls this once.
    template <class Module, class... Arguments>
    Module& build(Arguments&&... arguments) {
        auto module = std::make_unique<Module>("durango", std::forward<Arguments>(arguments)...);
        Module& built = *module;
        top_ = std::move(module);
        start_.emplace(built, [this] { start(); }).set(Time{});
        return built;
    }

    /// Called at time zero.
    virtual void start() {}
    /// Called when no events are left: reports the work that has not ended.
    virtual void report_waiting() {}
    /// Adds what only the derived class knows.
    virtual void add_to(RunResults& results) = 0;
    /// The metrics as they are now.
    virtual Measurements measure() const { return collector_.read(now()); }
    /// How often a named step has begun or ended.
    virtual std::size_t count_step_changes() const { return 0; }

    /// If the setup asks for samples.
    void start_sampling();
    /// Simulates until `is_done`, which may be null.
    void advance(const ProgressHandler& on_progress, const std::function<bool()>& is_done);
    void end_measurement();
    void report(const Violation& violation);
    /// Ends the run after the current slice, since no exception may be thrown through the kernel.
    void abort(const InputError& error) { error_ = error_.value_or(error); }
    void throw_if_aborted() const;

    void add_soc(const Soc& soc);
    void add_generator(const Agent& agent, const TrafficGenerator& generator, bool is_background);
    /// Its thread groups count as requests.
    void add_processor(const CommandProcessor& processor) { processor_ = &processor; }

    const SocConfig& config() const { return config_; }
    const RunSetup& setup() const { return setup_; }
    Wiring& wiring() { return wiring_; }
    MetricCollector& collector() { return collector_; }
    const MetricCollector& collector() const { return collector_; }

private:
    /// The requests that were issued, and those of them that have completed.
    std::pair<std::uint64_t, std::uint64_t> count_requests() const;
    void check_finished();
    void add_recording(RunResults& results) const;

    std::unique_ptr<sc_core::sc_module>
        top_; // first, so that it is destroyed after its children in `wiring_`
    SocConfig config_;
    RunSetup setup_;
    std::optional<RequestLog> request_log_;
    Wiring wiring_;
    MetricCollector collector_;
    std::optional<CounterSampler> sampler_;
    const CommandProcessor* processor_ = nullptr;
    std::vector<const TrafficGenerator*> generators_;
    std::vector<const DmaEngine*> dma_engines_;
    bool has_ended_ = false;
    bool is_interrupted_ = false;
    Measurements final_;
    std::vector<Violation> violations_;
    std::optional<InputError> error_;
    std::optional<Alarm> start_;
};

} // namespace durango::detail
