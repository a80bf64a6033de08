#include <durango/simulation/device_workload.hpp>

#include <durango/analysis/line_profile.hpp>
#include <durango/device/race_tracker.hpp>
#include <durango/functional/untimed_shaders.hpp>
#include <durango/sampling/timing_sampler.hpp>

namespace durango::detail {
namespace {

void add(PageUse& sum, const PageUse& page) {
    for (std::size_t direction = 0; direction < 2; ++direction) {
        sum.dram[direction] += page.dram[direction];
        sum.esram[direction] += page.esram[direction];
    }
    sum.contested += page.contested;
    sum.first = std::min(sum.first, page.first);
    sum.last = std::max(sum.last, page.last);
}

void add_sampling_metrics(const TimingSampler& sampler, Measurement& overall) {
    const double time_ns = overall["time_ns"].value_or(0);
    const double estimated_ns = std::clamp(sampler.estimated().seconds * 1e9, 0.0, time_ns);
    overall.metrics.push_back({SamplingSummary::share_metric, "",
                               "The share of time_ns that was timed, not estimated",
                               time_ns > 0 ? 1 - estimated_ns / time_ns : 1});
    overall.metrics.push_back({SamplingSummary::error_metric, "ns", "Half of the 95 % interval of time_ns",
                               sampler.error().seconds * 1e9});
}

/// One hidden draw is normal, but a whole run of them is probably a mistake.
void warn_if_nothing_is_drawn(RunResults& results) {
    const auto count = [&](const char* metric) { return results.overall[metric].value_or(0); };
    if (count("raster.primitives") > 0 && count("raster.culled_primitives") == count("raster.primitives") &&
        count("raster.streamed_primitives") == 0) {
        results.warnings.emplace_back(
            "nothing was drawn: every primitive was culled; check the positions, their stride and 'cull'");
    } else if (count("db.failed_quads") == count("raster.quads") &&
               count("db.failed_quads") + count("db.hiz_rejected_tiles") +
                       count("db.stencil_rejected_tiles") >
                   0) {
        results.warnings.emplace_back(
            "nothing was drawn: every pixel failed the depth or stencil test; was the depth target cleared?");
    }
}

} // namespace

DeviceWorkload::DeviceWorkload(const SocConfig& config, const RunSetup& setup, const DeviceLayout& layout)
    : Workload(config, setup), device_(build_device(layout)) {
    driver().on_error = [this](const InputError& error) { abort(error); };
    driver().may_reset = false;
    Soc& soc = device_.soc();
    if (setup.detects_races()) {
        driver().races = std::make_unique<RaceTracker>(soc.page_table(), driver().resources);
    }
    add_soc(soc);
    add_processor(soc.gpu().command_processor());
    add_agents();
    if (setup.counts_pages) {
        soc.observe(&page_traffic_.emplace(
            soc.page_table(), Bandwidth{config.dct.peak().bytes_per_second * config.dram_channels},
            setup.detects_hazards() ? &driver().hazards : nullptr));
    }
    if (setup.keeps_picture) {
        soc.display().keep_pictures();
    }
}

Device& DeviceWorkload::build_device(const DeviceLayout& layout) {
    const RunOptions& run = setup().options;
    if (run.perturb) {
        wiring().add_stalls(Random(run.seed).fork("stalls"));
    }
    DeviceOptions options;
    options.soc.wiring = &wiring();
    options.timing = run.timing;
    options.soc.threads = run.threads;
    if (setup().detects_hazards()) {
        options.on_hazard = [this](const Incident& incident) { on_incident(incident); };
    }
    return build<Device>(config(), layout, options);
}

void DeviceWorkload::add_agents() {
    const std::map<AgentKind, const char*> block_groups{
        {AgentKind::queue, "shader"}, {AgentKind::dma, "dma"}, {AgentKind::display, "display"}};
    for (std::size_t index = 0; index < driver().layout.queues.size(); ++index) {
        const DeviceLayout::QueueDesc& queue = driver().layout.queues[index];
        if (const auto group = block_groups.find(queue.agent.kind); group != block_groups.end()) {
            collector().add_agent(queue.agent, group->second, queue.is_background);
        }
        for (const auto& [entry, generator] : driver().generators_of(index)) {
            add_generator(queue.agent, *generator, queue.is_background);
        }
    }
}

void DeviceWorkload::on_incident(const Incident& incident) {
    const std::uint64_t address = incident.line + lowest_bit(incident.bytes);
    if (const std::optional<Buffer> buffer = driver().resources.locate(address)) {
        hazards_.add(incident, buffer->resource, address - buffer->addresses.first);
        has_hazards_ = true;
    }
}

Measurements DeviceWorkload::measure() const {
    Measurements all = Workload::measure();
    if (setup().options.timing == Timing::off) {
        Measurements data;
        for (Reading& reading : all.overall.metrics) {
            reading.value = is_about_data(reading.name) ? reading.value : std::nullopt;
        }
        data.overall.metrics = std::move(all.overall.metrics);
        return data;
    }
    if (driver().sampler) {
        add_sampling_metrics(*driver().sampler, all.overall);
    }
    for (const NamedStep& step : driver().steps.steps()) {
        all.steps.add(collector().read_step(step, now()));
    }
    return all;
}

void DeviceWorkload::add_to(RunResults& results) {
    Recording& recording = results.recording;
    recording.step_names = driver().steps.account_names();
    recording.resource_names = driver().resources.names();
    if (page_traffic_) {
        recording.resources = resource_uses();
        recording.traffic = page_traffic_->of_all_steps();
    }
    recording.steps = setup().samples_counters ? step_recordings() : std::vector<StepRecording>{};
    results.checks.hazards = setup().detects_hazards();
    results.checks.races = driver().races != nullptr;
    results.hazards = hazards_.findings(recording.resource_names, recording.step_names);
    if (driver().races) {
        results.races = driver().races->detector.findings();
        for (Race& race : results.races) {
            race.fails = setup().options.fail_on_races;
        }
    }
    if (setup().detects_hazards()) {
        results.unneeded_flushes = unneeded_flushes(results.races);
    } else if (results.overall["mcd.readonly_writes"] > 0.0) {
        results.warnings.emplace_back("writes to read-only pages were refused; see mcd.readonly_writes");
    }
    for (const CompiledKernel& kernel : driver().kernels.kernels()) {
        results.kernels.push_back(
            profile_by_line(kernel.name, kernel.code.object, kernel.entry, kernel.profile));
    }
    if (results.overall[SamplingSummary::share_metric].value_or(1) < 1) {
        warn_of_sampling(results.warnings);
    }
    const UntimedShaders* untimed = device_.soc().untimed_shaders();
    if (results.overall["shader.out_of_range"] > 0.0 ||
        (untimed != nullptr && untimed->runner().out_of_range() > 0)) {
        results.warnings.emplace_back(
            "lanes left their buffers, and so read zero or wrote nothing; see shader.out_of_range");
    }
    warn_if_nothing_is_drawn(results);
}

void DeviceWorkload::warn_of_sampling(std::vector<std::string>& warnings) const {
    const std::vector<DeviceLayout::QueueDesc>& queues = driver().layout.queues;
    if (std::any_of(queues.begin(), queues.end(), [](const DeviceLayout::QueueDesc& queue) {
            return queue.agent.kind == AgentKind::display ||
                   (queue.is_background && queue.agent.kind != AgentKind::queue);
        })) {
        warnings.emplace_back(
            "the display and background traffic met the GPU's load only in the timed share, so "
            "their own latencies and underruns are too low");
    }
    if (page_traffic_ || setup().logs_requests || setup().dram_commands) {
        warnings.emplace_back(
            "requests, DRAM commands and the traffic of pages are recorded only in the timed share");
    }
}

/// The audit judges this run's timing, and the race detector any timing. While a resource has a race, neither
/// can tell what a flush of it is for.
std::vector<UnneededFlush> DeviceWorkload::unneeded_flushes(const std::vector<Race>& races) const {
    FlushAudit& audit = driver().hazards.flushes();
    for (const std::size_t flush : driver().races->detector.needed_flushes()) {
        if (flush != 0) {
            audit.keep(flush);
        }
    }
    std::vector<UnneededFlush> all;
    for (const FlushCost& flush : audit.unneeded()) {
        const auto may_flush = [&resource = flush.site.resource](const Race& race) {
            return resource.empty() || resource == race.second.resource ||
                   (race.first && resource == race.first->resource);
        };
        if (std::none_of(races.begin(), races.end(), may_flush)) {
            all.push_back({flush.site, flush.count, Resolution::of_kernel().nanoseconds(flush.time)});
        }
    }
    return all;
}

std::size_t DeviceWorkload::count_step_changes() const {
    std::size_t changes = 0;
    for (const NamedStep& step : driver().steps.steps()) {
        const auto& spans = step.spans();
        changes += 2 * spans.size() - (!spans.empty() && spans.back().second == never ? 1 : 0);
    }
    return changes;
}

std::vector<StepRecording> DeviceWorkload::step_recordings() const {
    std::vector<StepRecording> all;
    for (const NamedStep& step : driver().steps.steps()) {
        all.push_back({collector().latencies_of(step)});
        if (page_traffic_) {
            all.back().traffic = page_traffic_->of(step.accounts);
        }
    }
    return all;
}

std::vector<ResourceUse> DeviceWorkload::resource_uses() const {
    const ResourceTable& resources = driver().resources;
    std::vector<ResourceUse> all;
    for (ResourceId resource = 1; resource <= resources.size(); ++resource) {
        ResourceUse& use = all.emplace_back(ResourceUse{resources[resource].name, "", {}, {}, {}});
        for (const AddressRange buffer : resources[resource].ranges()) {
            use.size += Bytes{buffer.end - buffer.first};
            const std::uint64_t first = buffer.first / page_size;
            use.pages.resize(std::max(use.pages.size(), divide_up(buffer.end, page_size) - first));
            for (std::uint64_t page = first; page * page_size < buffer.end; ++page) {
                add(use.pages[page - first], page_traffic_->of(page * page_size));
            }
        }
    }
    for (const Lease& lease : resources.leases()) {
        all[lease.resource - 1].leases.push_back(lease);
    }
    return all;
}

} // namespace durango::detail
