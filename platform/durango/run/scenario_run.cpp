#include <durango/run/scenario_run.hpp>

#include <durango/picture/preview.hpp>
#include <durango/run/expectations.hpp>
#include <durango/run/source_text.hpp>
#include <durango/scenario/esram_demand.hpp>
#include <durango/scenario/resource_survey.hpp>

#include <set>

namespace durango::detail {
namespace {

/// Tells the recording of each named step which kernels it uses.
void record_kernels(const ScenarioData& scenario, const Steps& steps, RunResults& results) {
    for (const Step& step : steps) {
        if (const std::optional<std::size_t> index = results.steps.index_of(step.name)) {
            for (const std::size_t kernel : ResourceSurvey(scenario, step).kernels) {
                results.recording.steps[*index].kernels.insert(scenario.kernels[kernel].name);
            }
        }
        if (const auto* submit = std::get_if<Submit>(&step.action)) {
            record_kernels(scenario, submit->steps, results);
        } else if (const auto* repeat = std::get_if<Repeat>(&step.action)) {
            for (const Steps& body : repeat->bodies) {
                record_kernels(scenario, body, results);
            }
        }
    }
}

} // namespace

ScenarioRun::ScenarioRun(const ScenarioData& scenario, const SocConfig& config, std::string preset,
                         const RunSetup& setup, const StreamPlan& plan)
    : DeviceWorkload(config, setup, plan.layout), scenario_(scenario), preset_(std::move(preset)),
      resources_(scenario, device(), Random(setup.options.seed).fork("resources")),
      scheduler_(scenario, plan, device(), [this] { end_measurement(); }),
      expectations_(plan.read_expectations) {
    collector().add_blocks({&driver().statistics});
    check_esram_demand(scenario, config.esram.size);
    expect_resources();
    check_metric_names();
    for (const Expectation& expectation : scenario.expectations) {
        if (!setup.options.perturb && can_check(expectation)) {
            expectations_.push_back(expectation);
        } else {
            ++skipped_expectations_;
        }
    }
}

bool ScenarioRun::can_check(const Expectation& expectation) const {
    return setup().options.timing != Timing::off || is_about_data(expectation.metric);
}

void ScenarioRun::expect_resources() {
    for (std::size_t index = 0; index < scenario_.resources.size(); ++index) {
        const Resource& resource = scenario_.resources[index];
        if (resource.expected) {
            const std::string metric = "resources." + resource.name + ".wrong_words";
            collector().add_gauge(
                {metric, "", "Words that differ from the resource's 'expect' at the end", {}},
                [this, index] { return has_started_ ? resources_.count_wrong_words(index) : 0; });
            expectations_.push_back({metric, resource.place, "0", "0"});
        }
    }
}

/// Evaluates the expectations before the run, so that a mistake in one is found at once. To save time, it
/// reads only the steps that they name, and a few more from which a message can suggest a name.
void ScenarioRun::check_metric_names() const {
    constexpr std::size_t steps_to_suggest_from = 100;
    std::vector<Expectation> all = scenario_.expectations;
    all.push_back({scenario_.goal.value, scenario_.goal.place, "0", {}});
    std::set<std::string> named;
    for (const Expectation& expectation : all) {
        if (const auto parts = split_step_metric(expectation.metric)) {
            named.insert(parts->first);
        }
    }
    Measurements measured = collector().read(Time{});
    for (const NamedStep& step : driver().steps.steps()) {
        if (measured.steps.size() < steps_to_suggest_from || named.count(step.name) > 0) {
            measured.steps.add(collector().read_step(step, Time{}));
        }
    }
    evaluate(all, measured);
}

void ScenarioRun::start() {
    has_started_ = true;
    resources_.initialise();
    scheduler_.start();
}

void ScenarioRun::report_waiting() {
    scheduler_.report_waiting([this](const Violation& violation) { report(violation); });
}

RunResults ScenarioRun::run(const ProgressHandler& on_progress) {
    RunResults results = DeviceWorkload::run(on_progress);
    results.scenario = scenario_.name;
    results.preset = preset_;
    results.variables = scenario_.variables;
    results.goal = scenario_.goal.value;
    for (std::size_t index = 0; index < results.recording.resources.size(); ++index) {
        results.recording.resources[index].attributes = resources_.describe(index);
    }
    if (!results.recording.steps.empty()) {
        for (const Stream& stream : scenario_.streams) {
            record_kernels(scenario_, stream.steps, results);
        }
    }
    add_source_text(results.kernels);
    add_warnings(results.warnings);
    judge(results);
    results.checks.skipped_expectations =
        skipped_expectations_ + expectations_.size() - results.expectations.size();
    return results;
}

/// Returns false if the surface is compressed, and no queue can flush it.
bool ScenarioRun::decompress(std::size_t resource, bool may_flush) {
    CommandList flushes;
    for (Buffer buffer : resources_.buffers_of(resource)) {
        buffer.surface = driver().resources.buffer_of(buffer.resource).surface;
        if (driver().draws.decompression_of(buffer)) {
            CommandListAccess::append(flushes, command::Flush{buffer, {{buffer.resource, buffer}}});
        }
    }
    if (CommandListAccess::commands_of(flushes).empty()) {
        return true;
    }
    AgentQueue* const queue =
        !may_flush || has_failed() || is_interrupted() ? nullptr : scheduler_.idle_graphics_queue();
    if (queue != nullptr) {
        queue->submit(std::move(flushes));
        advance({}, nullptr);
    }
    return queue != nullptr && queue->is_idle();
}

Picture ScenarioRun::picture_of(std::size_t resource, RunResults& results) {
    if (!decompress(resource, true)) {
        results.warnings.push_back(
            in_quotes(scenario_.resources[resource].name) +
            " is still compressed, so its picture is wrong; expected a flush_gpu_caches of it");
    }
    return resources_.picture_of(resource);
}

std::vector<TargetPicture> ScenarioRun::target_pictures() {
    constexpr std::size_t most_pictures = 24;
    std::vector<TargetPicture> all;
    for (const std::size_t index : ResourceSurvey(scenario_).written) {
        if (const Resource& resource = scenario_.resources[index]; resource.surface) {
            all.push_back(
                all.size() < most_pictures
                    ? target_picture(index)
                    : TargetPicture{resource.name, "",
                                    "Only the first " + std::to_string(most_pictures) + " have pictures."});
        }
    }
    return all;
}

TargetPicture ScenarioRun::target_picture(std::size_t resource) {
    const std::string& name = scenario_.resources[resource].name;
    const ResourceId id = resources_.buffers_of(resource).front().resource;
    const std::vector<Lease>& leases = driver().resources.leases();
    const bool is_mapped = std::any_of(leases.begin(), leases.end(), [&](const Lease& lease) {
        return lease.resource == id && lease.until == never;
    });
    if (scenario_.resources[resource].is_transient && !is_mapped) {
        return {name, "", "A transient surface that is unmapped at the end has no pixels."};
    }
    try {
        // A flush would add to the log of DRAM's commands.
        if (!decompress(resource, !setup().dram_commands)) {
            return {name, "", "A surface that is still compressed needs a flush_gpu_caches first."};
        }
        Preview preview = preview_of(resources_.picture_of(resource));
        return {name, std::move(preview.jpeg), std::move(preview.remark)};
    } catch (const InputError& error) {
        return {name, "", error.what()};
    }
}

void ScenarioRun::add_warnings(std::vector<std::string>& warnings) const {
    if (const std::vector<std::string>& moved = resources_.moved_to_dram(); !moved.empty()) {
        warnings.push_back("this machine has no ESRAM, so these run from DRAM: " + joined(moved));
    }
    warnings.insert(warnings.end(), scenario_.warnings.begin(), scenario_.warnings.end());
    for (const Resource& resource : scenario_.resources) {
        warnings.insert(warnings.end(), resource.warnings.begin(), resource.warnings.end());
    }
    for (const NamedKernel& kernel : scenario_.kernels) {
        if (kernel.compiled && !kernel.compiled->warnings.empty()) {
            warnings.push_back("the compiler says of " + in_quotes(kernel.name) + ":\n" +
                               std::string(trimmed(kernel.compiled->warnings)));
        }
    }
    const auto unchecked = std::count_if(scenario_.expectations.begin(), scenario_.expectations.end(),
                                         [this](const Expectation& one) { return !can_check(one); });
    if (unchecked > 0 || (setup().options.timing == Timing::off && !scenario_.hazards.empty())) {
        warnings.emplace_back("with timing off, only the expectations on data are checked");
    }
    if (setup().options.timing == Timing::sampled && !scenario_.hazards.empty()) {
        warnings.emplace_back("with sampled timing, the expected hazards are not checked");
    }
}

void ScenarioRun::judge(RunResults& results) const {
    if (setup().detects_hazards()) {
        match_hazards(scenario_.hazards, results);
    }
    if (setup().detects_races() && scenario_.races) {
        match_races(*scenario_.races, results);
    }
    if (results.status != RunStatus::passed) {
        return;
    }
    std::vector<Expectation> checked;
    const bool is_estimated = results.overall[SamplingSummary::share_metric].value_or(1) < 1;
    std::copy_if(expectations_.begin(), expectations_.end(), std::back_inserter(checked),
                 [&](const Expectation& one) {
                     return !is_estimated || is_about_data(one.metric.substr(one.metric.rfind('.') + 1));
                 });
    if (checked.size() < expectations_.size()) {
        results.warnings.emplace_back(
            "the metrics are estimates, so only the expectations on data are checked");
    }
    results.expectations = evaluate(checked, results);
    const bool all_met = std::all_of(results.expectations.begin(), results.expectations.end(),
                                     [](const ExpectationResult& one) { return one.passed(); });
    const bool hazards_match =
        results.missing_hazards.empty() && std::all_of(results.hazards.begin(), results.hazards.end(),
                                                       [](const Hazard& one) { return one.expected; });
    results.status =
        all_met && hazards_match && !results.fails_on_races() ? RunStatus::passed : RunStatus::failed;
}

} // namespace durango::detail
