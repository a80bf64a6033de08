#include <durango/simulation/workload.hpp>

#include <durango/analysis/dram_command_log.hpp>
#include <durango/analysis/peaks.hpp>
#include <durango/core/quantity.hpp>
#include <durango/simulation/config_notes.hpp>
#include <durango/soc/perturbation.hpp>
#include <durango/verify/watchdog.hpp>

namespace durango::detail {

SocConfig perturbed(SocConfig config, const RunOptions& options) {
    if (options.perturb) {
        perturb(config, Random(options.seed));
    }
    return config;
}

Workload::Workload(SocConfig config, RunSetup setup)
    : config_(std::move(config)), setup_(std::move(setup)), request_log_(setup_.logs_requests),
      wiring_(setup_.options.check ? ViolationHandler([this](const Violation& found) { report(found); })
                                   : nullptr,
              [this](const std::string& link) {
                  return request_log_ ? request_log_->listener_for(link) : nullptr;
              }),
      collector_(config_) {
    if (setup_.dram_commands) {
        wiring_.add_dram_listeners([this](Dct& dct, const Dct::Config& actual) {
            return &setup_.dram_commands->add_channel(dct, actual);
        });
    }
}

void Workload::add_soc(const Soc& soc) {
    collector_.add_blocks(soc.statistics());
    for (unsigned number = 1; number <= DmaEngine::count; ++number) {
        dma_engines_.push_back(&soc.dma_engine(number));
    }
    collector_.add_gauge(
        {"sram_bytes", "B", "The machine's ESRAM, caches, data shares and register files", {}},
        [size = config_.sram_size()] { return size.value; });
}

void Workload::add_generator(const Agent& agent, const TrafficGenerator& generator, bool is_background) {
    generators_.push_back(&generator);
    collector_.add_source(agent, generator.statistics(), is_background);
}

void Workload::start_sampling() {
    if (setup_.samples_counters) {
        sampler_.emplace(collector_.blocks(), *top_, [this] { return count_step_changes(); });
    }
}

RunResults Workload::run(const ProgressHandler& on_progress) {
    start_sampling();
    advance(on_progress, nullptr);
    return results();
}

void Workload::advance(const ProgressHandler& on_progress, const std::function<bool()>& is_done) {
    const Duration max_time = setup_.options.max_time;
    try {
        const LoopEnd end =
            run_kernel(*this, max_time, on_progress, is_done, sampler_ ? &*sampler_ : nullptr);
        is_interrupted_ = end == LoopEnd::interrupted;
        if (end == LoopEnd::no_events_left) {
            check_finished();
        } else if (end == LoopEnd::out_of_time) {
            violations_.push_back({"run", "max-time", "it has not ended after " + to_text(max_time)});
        }
    } catch (const sc_core::sc_report& report) {
        violations_.push_back({top_->name(), report.get_msg_type(), report.get_msg()});
    }
}

void Workload::end_measurement() {
    final_ = measure();
    has_ended_ = true;
}

void Workload::report(const Violation& violation) {
    constexpr std::size_t most_violations_kept = 100;
    if (violations_.size() < most_violations_kept) {
        violations_.push_back(violation);
    }
}

void Workload::throw_if_aborted() const {
    if (error_) {
        throw InputError(*error_);
    }
}

std::pair<std::uint64_t, std::uint64_t> Workload::count_requests() const {
    std::uint64_t issued = processor_ != nullptr ? processor_->groups_launched() : 0;
    std::uint64_t completed = processor_ != nullptr ? issued - processor_->groups_in_flight() : 0;
    for (const TrafficGenerator* generator : generators_) {
        issued += generator->issued();
        completed += generator->completed();
    }
    for (const DmaEngine* engine : dma_engines_) {
        issued += engine->transfers_started();
        completed += engine->transfers_ended();
    }
    return {issued, completed};
}

void Workload::check_finished() {
    report_waiting();
    for (const Violation& stuck : stuck_requests(*top_)) {
        report(stuck);
    }
    wiring_.check_finished();
    if (const auto [issued, completed] = count_requests(); issued != completed) {
        report({top_->name(), "deadlock", std::to_string(issued - completed) + " requests never completed"});
    }
}

RunResults Workload::results() {
    throw_if_aborted();
    RunResults results;
    static_cast<Measurements&>(results) = has_ended_ ? std::move(final_) : measure();
    results.status = is_interrupted_       ? RunStatus::interrupted
                     : violations_.empty() ? RunStatus::passed
                                           : RunStatus::error;
    results.seed = setup_.options.seed;
    results.timing = setup_.options.timing;
    Parameters parameters;
    config_.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        results.config.emplace_back(parameter.name, parameter.value());
    }
    std::tie(results.issued, results.completed) = count_requests();
    results.transactions_checked = wiring_.transactions_checked();
    results.dram_commands_checked = wiring_.dram_commands_checked();
    results.checks.protocols = setup_.options.check;
    results.violations = violations_;
    if (const std::optional<std::string> note = dram_clock_note(config_)) {
        results.warnings.push_back(*note);
    }
    add_to(results);
    add_recording(results);
    return results;
}

void Workload::add_recording(RunResults& results) const {
    Recording& recording = results.recording;
    recording.series = sampler_ ? sampler_->series() : TimeSeries{};
    recording.peaks = peaks_of(config_);
    if (setup_.dram_commands) {
        setup_.dram_commands->finish(
            Resolution::of_kernel().time(Duration{results.overall["time_ns"].value_or(0) * 1e-9}));
    }
    if (!request_log_) {
        return;
    }
    recording.requests = request_log_->entries();
    recording.links = request_log_->links();
    if (recording.requests.empty()) {
        results.warnings.emplace_back(
            "no request was recorded: there was none in that window on those links");
    }
    if (request_log_->is_cut_short()) {
        results.warnings.push_back("only the first " + std::to_string(RequestLog::most_entries) +
                                   " requests are recorded; choose some with --window or --links");
    }
}

} // namespace durango::detail
