#include <durango/device/driver.hpp>

#include <durango/device/cpu_queue.hpp>
#include <durango/device/display_queue.hpp>
#include <durango/device/dma_queue.hpp>
#include <durango/device/gpu_queue.hpp>
#include <durango/device/race_tracker.hpp>
#include <durango/device/sampled_timing.hpp>

namespace durango::detail {
namespace {

constexpr const char* device_report_type = "durango/device";

unsigned ports_of(const Soc::Ports& ports, Soc::PortKind kind) {
    const auto found = ports.find(kind);
    return found != ports.end() ? found->second : 0;
}

unsigned gpu_queues_before(const DeviceLayout& layout, std::size_t end) {
    return static_cast<unsigned>(
        std::count_if(layout.queues.begin(), layout.queues.begin() + static_cast<std::ptrdiff_t>(end),
                      [](const auto& queue) { return queue.agent.kind == AgentKind::queue; }));
}

/// The host's ports and queues come first, then the layout's. The back door's port into the L2 follows
/// them, and the sampler's is the last.
Soc::Options with_own_ports(const DeviceOptions& device, const DeviceLayout& layout) {
    Soc::Options options = device.soc;
    for (const auto& [kind, count] : layout.port_counts) {
        options.ports[kind] += count;
    }
    if (device.timing == Timing::off) {
        options.shader_runner = options.ports[Soc::Entry::l2] == 0 ? ShaderRunner::untimed
                                                                   : ShaderRunner::untimed_beside_l2_users;
    }
    options.ports[Soc::Entry::l2] += device.timing == Timing::sampled ? 2 : 1;
    options.gpu_queues += gpu_queues_before(layout, layout.queues.size());
    return options;
}

} // namespace

Driver::Driver(sc_core::sc_module& module, SocConfig machine, DeviceLayout queues,
               const DeviceOptions& options)
    : owner(module), config(std::move(machine)), layout(std::move(queues)),
      soc("soc", config, with_own_ports(options, layout)),
      back_door(soc,
                ports_of(options.soc.ports, Soc::Entry::l2) + ports_of(layout.port_counts, Soc::Entry::l2)),
      hazards(soc.page_table(), jobs, options.on_hazard), resources(soc.page_table(), config, hazards),
      kernels(config, soc.page_table(), resources, back_door), programs(kernels, resources),
      draws(resources, programs, soc.gpu().command_processor()), fences(module, resources, back_door),
      statistics(Clock(config.cpu.clock)),
      on_error([](const InputError& error) { SC_REPORT_ERROR(device_report_type, error.what()); }),
      may_reset(!options.on_hazard && options.timing != Timing::sampled),
      event_queue_(EventQueue::of(module)), first_gpu_queue_(options.soc.gpu_queues),
      queues_(layout.queues.size()) {
    if (options.on_hazard && options.timing != Timing::full) {
        throw InputError("hazards cannot be detected with timing off or sampled");
    }
    if (options.timing == Timing::sampled) {
        const unsigned last_port = with_own_ports(options, layout).ports[Soc::Entry::l2] - 1;
        sampler = attach_sampler(soc, config, soc.port(Soc::Entry::l2, last_port),
                                 [this] { return quiet_until(); });
    }
    if (options.on_hazard) {
        soc.observe(&hazards);
    }
    fences.on_host_signal = [this](const Buffer& word) { on_host_write(word); };
    Wiring unchecked;
    Wiring& wiring = options.soc.wiring != nullptr ? *options.soc.wiring : unchecked;
    for (const DeviceLayout::QueueDesc& queue : layout.queues) {
        TrafficGenerator::Config generator = clocked(
            config.generator, queue.agent.kind == AgentKind::core ? config.cpu.clock : config.gpu_clock);
        generator.agent = queue.agent.name;
        Generators& own = generators_.emplace_back();
        for (const auto& [entry, port] : queue.ports) {
            const Soc::PortKind kind = DeviceLayout::port_kind(queue.agent, entry);
            own[entry] = std::make_unique<TrafficGenerator>(
                sc_core::sc_gen_unique_name(generator.agent.c_str()), generator);
            wiring.bind(own[entry]->port, soc.port(kind, ports_of(options.soc.ports, kind) + port));
        }
    }
}

Driver::~Driver() = default;

AgentQueue& Driver::queue(std::size_t index) {
    if (!queues_[index]) {
        queues_[index] = create_queue(index);
    }
    return *queues_[index];
}

std::unique_ptr<AgentQueue> Driver::create_queue(std::size_t index) {
    const DeviceLayout::QueueDesc& desc = layout.queues[index];
    switch (desc.agent.kind) {
    case AgentKind::queue:
        return std::make_unique<GpuQueue>(
            *this, desc.agent,
            soc.gpu().command_processor().queue(first_gpu_queue_ + gpu_queues_before(layout, index)));
    case AgentKind::dma:
        return std::make_unique<DmaQueue>(*this, desc.agent);
    case AgentKind::display:
        return std::make_unique<DisplayQueue>(*this, desc.agent);
    case AgentKind::core:
        return std::make_unique<CpuQueue>(*this, desc, generators_[index]);
    case AgentKind::generator:
    case AgentKind::device:
        break;
    }
    return std::make_unique<TrafficQueue>(*this, desc, generators_[index]);
}

void Driver::on_host_write(const Buffer& buffer) {
    if (races) {
        races->on_host_write(buffer);
    }
    fences.check_all();
}

void Driver::expect_work_at(Time time) {
    expected_work_.erase(expected_work_.begin(), expected_work_.lower_bound(now()));
    expected_work_.insert(time);
}

/// The display and background traffic are a steady load, which every timed window meets.
Time Driver::quiet_until() const {
    for (std::size_t index = 0; index < queues_.size(); ++index) {
        const AgentQueue* queue = queues_[index].get();
        const AgentKind kind = layout.queues[index].agent.kind;
        const bool is_steady =
            kind == AgentKind::display || (layout.queues[index].is_background && kind != AgentKind::dma);
        if (queue != nullptr && kind != AgentKind::queue && !is_steady && !queue->is_idle() &&
            !queue->is_blocked()) {
            return Time{};
        }
    }
    const auto next = expected_work_.lower_bound(now());
    return next != expected_work_.end() ? *next : never;
}

void Driver::reset(std::function<void()> on_done) {
    if (!may_reset) {
        throw InputError(
            "a device cannot be reset while it detects hazards or samples its timing, or under a Simulation");
    }
    is_resetting_ = true;
    const auto for_each_queue = [this](void (AgentQueue::*action)()) {
        for (const std::unique_ptr<AgentQueue>& queue : queues_) {
            if (queue) {
                (*queue.*action)();
            }
        }
    };
    for_each_queue(&AgentQueue::begin_reset);
    soc.reset([this, for_each_queue, on_done = std::move(on_done)] {
        if (std::exchange(is_resetting_, false)) {
            for_each_queue(&AgentQueue::end_reset);
            jobs = {};
        }
        if (on_done) {
            on_done();
        }
    });
}

JobId Driver::open_flush(const std::string& kind, const CommandOrigin& origin, const Agent& agent,
                         const std::optional<Buffer>& buffer, Job job) {
    job.flush =
        hazards.flushes().number_of({kind, std::string(origin.place), agent.name, std::string(origin.name),
                                     buffer ? resources[buffer->resource].name : ""});
    if (origin.footprint != nullptr) {
        origin.footprint->task->flush = job.flush;
    }
    return jobs.open(std::move(job));
}

void Driver::close_job(JobId job, Time duration) {
    if (const std::size_t flush = jobs.find(job)->flush; flush != 0) {
        hazards.flushes().add_time(flush, duration);
    }
    jobs.close(job);
}

} // namespace durango::detail
