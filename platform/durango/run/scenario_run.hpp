/// One run of a scenario on a `Device`, from building the machine to the verdict.
#pragma once

#include <durango/run/scenario_resources.hpp>
#include <durango/run/stream_scheduler.hpp>
#include <durango/simulation/device_workload.hpp>

namespace durango::detail {

class ScenarioRun final : public DeviceWorkload {
public:
    /// The scenario must outlive it. `preset` names the config in the results. Throws `InputError` if the
    /// machine cannot be built, the resources or kernels do not fit, or the goal or an expectation names no
    /// metric.
    ScenarioRun(const ScenarioData& scenario, const SocConfig& config, std::string preset,
                const RunSetup& setup)
        : ScenarioRun(scenario, config, std::move(preset), setup,
                      {scenario, config, Random(setup.options.seed)}) {}

    /// The results' status says whether the scenario's expectations were met.
    RunResults run(const ProgressHandler& on_progress) override;
    double progress() const override { return scheduler_.progress(); }

    /// Writes the newest bytes of a resource, after the run.
    void dump(std::size_t resource, std::ostream& file) const { resources_.dump(resource, file); }
    /// A surface's pixels after the run. If it is still compressed, this simulates a flush of it, which
    /// changes its bytes; or where no queue can do that, adds a warning to the results.
    Picture picture_of(std::size_t resource, RunResults& results);
    /// Previews of the surfaces that steps write. Like `picture_of`, it may change their bytes.
    std::vector<TargetPicture> target_pictures();

private:
    ScenarioRun(const ScenarioData& scenario, const SocConfig& config, std::string preset,
                const RunSetup& setup, const StreamPlan& plan);

    bool can_check(const Expectation& expectation) const;
    void expect_resources();
    void check_metric_names() const;
    bool decompress(std::size_t resource, bool may_flush);
    TargetPicture target_picture(std::size_t resource);
    void start() override;
    void report_waiting() override;
    void add_warnings(std::vector<std::string>& warnings) const;
    void judge(RunResults& results) const;

    const ScenarioData& scenario_;
    std::string preset_;
    ScenarioResources resources_;
    StreamScheduler scheduler_;
    std::vector<Expectation> expectations_;
    std::size_t skipped_expectations_ = 0;
    bool has_started_ = false;
};

} // namespace durango::detail
