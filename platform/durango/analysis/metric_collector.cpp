#include <durango/analysis/metric_collector.hpp>

#include <durango/analysis/block_loads.hpp>
#include <durango/analysis/pix_counters.hpp>
#include <durango/analysis/shader_notes.hpp>
#include <durango/analysis/verdict.hpp>

#include <set>

namespace durango::detail {
namespace {

double nanoseconds(Time time) {
    return Resolution::of_kernel().nanoseconds(time);
}

std::vector<Reading> time_and_metrics(const StatisticsList& blocks, Time elapsed,
                                      const Selection& selection) {
    std::vector<Reading> metrics = measure(blocks, elapsed, selection);
    metrics.insert(metrics.begin(),
                   {"time_ns", "ns", "From the start to the last completion", nanoseconds(elapsed)});
    const std::vector<Reading> pix = pix_counters(blocks, selection);
    metrics.insert(metrics.end(), pix.begin(), pix.end());
    return metrics;
}

void add_iterations(const NamedStep::Iterations& iterations, std::vector<Reading>& metrics) {
    const auto add = [&](const std::string& statistic, double value) {
        metrics.push_back({"iteration_ns." + statistic, "ns",
                           "One iteration of a named repeat, after its warm-up",
                           iterations.count > 0 ? std::optional(value) : std::nullopt});
    };
    add("mean", nanoseconds(iterations.total) / static_cast<double>(iterations.count));
    add("min", nanoseconds(iterations.shortest));
    add("max", nanoseconds(iterations.longest));
}

std::vector<LatencyHistogram> latency_histograms(const StatisticsList& blocks,
                                                 const Selection& selection = {}) {
    constexpr std::size_t bins = 40;
    std::vector<LatencyHistogram> all;
    for (const Sample& sample : sample_groups(blocks, Time{}, selection)) {
        for (const Metric* metric : sample.metrics()) {
            const auto* latency = dynamic_cast<const Latency*>(metric);
            if (const Histogram ticks = latency != nullptr ? latency->distribution(sample) : Histogram{};
                !ticks.empty()) {
                const double limit = std::max(1.1 * ticks.percentile(0.995), 1.0);
                all.push_back(
                    {sample.group() +
                         (metric->full_name().find(".write_") != std::string::npos ? " writes" : " reads"),
                     Resolution::of_kernel().nanoseconds(limit), ticks.binned(bins, limit)});
            }
        }
    }
    return all;
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

auto sources_of(const NamedStep& step) {
    return [&step](const auto& source) { return contains(step.agents, source.agent.name); };
}

} // namespace

void MetricCollector::add_source(const Agent& agent, const Statistics& statistics, bool background) {
    sources_.push_back({agent, &statistics, background});
}

template <class Filter>
StatisticsList MetricCollector::blocks_and_sources(Filter includes) const {
    StatisticsList all = blocks_;
    for (const Source& source : sources_) {
        if (source.statistics != nullptr && includes(source)) {
            all.push_back(source.statistics);
        }
    }
    return all;
}

std::vector<Agent> MetricCollector::agents() const {
    std::vector<Agent> all;
    for (const Source& source : sources_) {
        if (std::none_of(all.begin(), all.end(),
                         [&](const Agent& other) { return other.id == source.agent.id; })) {
            all.push_back(source.agent);
        }
    }
    return all;
}

/// Gives an agent without a generator the metrics that every agent has.
void MetricCollector::add_traffic(const Agent& agent, Time elapsed, Selection selection,
                                  std::vector<Reading>& metrics) const {
    StatisticsList parts;
    std::copy_if(blocks_.begin(), blocks_.end(), std::back_inserter(parts), [&](const Statistics* block) {
        return groups_.count(agent.id) > 0 && block->group() == groups_.at(agent.id);
    });
    selection.agent = agent.id;
    std::copy_if(blocks_.begin(), blocks_.end(), std::back_inserter(parts), [&](const Statistics* block) {
        return agent.kind == AgentKind::queue && block->group() == "rb";
    });
    std::vector<Reading> own;
    for (Reading& reading : measure(parts, elapsed, selection)) {
        const std::string name = reading.name.substr(reading.name.find('.') + 1);
        reading.name = "agents." + agent.name + "." + name;
        const auto known = std::find_if(own.begin(), own.end(),
                                        [&](const Reading& one) { return one.name == reading.name; });
        if (known != own.end()) {
            known->value =
                known->value ? std::optional(*known->value + reading.value.value_or(0)) : std::nullopt;
        } else if (name.rfind("read_", 0) == 0 || name.rfind("write_latency", 0) == 0 ||
                   name == "write_bytes" || name == "gb_per_s") {
            own.push_back(std::move(reading));
        }
    }
    metrics.insert(metrics.end(), own.begin(), own.end());
}

template <class Filter>
void MetricCollector::explain(Filter includes, Time elapsed, const Selection& selection, std::size_t spans,
                              Measurement& measured) const {
    if (elapsed == Time{}) {
        return;
    }
    const StatisticsList blocks = blocks_and_sources(includes);
    const std::vector<Sample> samples = sample_groups(blocks, elapsed, selection);
    measured.loads = find_loads(samples);
    measured.shader_notes = notes_on_shaders(measured, samples);

    const double clocks = MachineEstimates(machine_).clocks_in(nanoseconds(elapsed));
    const Counters everyone(samples, measured.metrics, clocks);
    std::set<AgentId> included;
    std::set<AgentId> left_out; // they have work in the background
    for (const Source& source : sources_) {
        if (source.agent.kind != AgentKind::display) { // which sets its own pace
            (includes(source) ? included : left_out).insert(source.agent.id);
        }
    }
    const bool is_alone = included.size() == 1 && (selection.steps || agents().size() == 1);
    std::vector<Counters> each;
    for (const AgentId agent : is_alone ? std::set<AgentId>{} : included) {
        const Selection own{agent, selection.steps};
        Counters counters(sample_groups(blocks, elapsed, own), measure(blocks, elapsed, own), clocks);
        if (left_out.count(agent) == 0 || counters["generator.requests"] > 0) {
            each.push_back(std::move(counters));
        }
    }
    if (each.empty()) {
        each.push_back(everyone);
    }
    add_verdict(forecast(std::move(each), everyone, machine_, static_cast<double>(spans)), everyone, machine_,
                measured);
}

Measurements MetricCollector::read(Time now) const {
    Measurements all;
    all.overall.metrics = time_and_metrics(blocks_and_sources([](const Source&) { return true; }), now, {});
    explain([](const Source& source) { return !source.background; }, now, {}, 1, all.overall);
    all.latencies = latency_histograms(blocks_and_sources([](const Source&) { return true; }));
    for (const auto& [heading, read_gauge] : gauges_) {
        all.overall.metrics.emplace_back(heading).value = static_cast<double>(read_gauge());
    }
    for (const Agent& agent : agents()) {
        all.agents.push_back(agent.name);
        add_traffic(agent, now, {}, all.overall.metrics);
        for (Reading& reading : measure(blocks_, now, {agent.id, std::nullopt})) {
            reading.name = "agents." + agent.name + "." + reading.name;
            all.overall.metrics.push_back(std::move(reading));
        }
    }
    return all;
}

StatisticsList MetricCollector::blocks_of(const NamedStep& step) const {
    return blocks_and_sources(sources_of(step));
}

std::vector<LatencyHistogram> MetricCollector::latencies_of(const NamedStep& step) const {
    return latency_histograms(blocks_of(step), {std::nullopt, step.accounts});
}

StepResult MetricCollector::read_step(const NamedStep& step, Time now) const {
    const Selection selection{std::nullopt, step.accounts};
    StepResult result;
    result.name = step.name;
    result.agents = step.agents;
    if (const std::optional<Time> start = step.first_start()) {
        result.start_ns = nanoseconds(*start);
    }
    result.metrics = time_and_metrics(blocks_of(step), step.elapsed(now), selection);
    explain(sources_of(step), step.elapsed(now), selection, step.spans().size(), result);
    for (const auto& [begin, end] : step.spans()) {
        result.spans_ns.emplace_back(nanoseconds(begin), nanoseconds(std::min(end, now)));
    }
    for (const Agent& agent : agents()) {
        if (contains(step.agents, agent.name)) {
            add_traffic(agent, step.elapsed(now), selection, result.metrics);
        }
    }
    if (step.iterations) {
        add_iterations(*step.iterations, result.metrics);
    }
    return result;
}

} // namespace durango::detail
