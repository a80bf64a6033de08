#include <durango/run/stream_plan.hpp>

#include <durango/run/step_commands.hpp>

#include <set>

namespace durango::detail {
namespace {

/// Each background step has a generator or a queue of its own.
constexpr std::size_t most_background_steps = 256;

class StreamPlanner {
public:
    using Kind = StreamPlan::PlannedStream::Kind;

    StreamPlanner(StreamPlan& plan, const ScenarioData& scenario, const SocConfig& config)
        : plan_(plan), scenario_(scenario), config_(config) {}

    void add(const Stream& stream, Random random) {
        if (stream.agent.kind == AgentKind::core && stream.agent.unit >= config_.cpu.cores()) {
            throw InputError(stream.place, "there is no " + stream.agent.name + "; expected cpu0 to cpu" +
                                               std::to_string(config_.cpu.cores() - 1));
        }
        const std::size_t index = add_stream({Kind::declared, 0, &stream.steps}, {stream.agent, random});
        add_steps(stream.steps, index, {}, 1);
    }

private:
    using Names = std::vector<std::string>;

    std::size_t add_stream(StreamPlan::PlannedStream stream, DeviceLayout::QueueDesc queue) {
        plan_.streams.push_back(std::move(stream));
        return plan_.layout.add_queue(std::move(queue));
    }

    void add_steps(const Steps& steps, std::size_t stream, const Names& names, double executions) {
        for (const Step& step : steps) {
            add_step(step, step.background ? add_background(step, stream, names) : stream, names, executions);
        }
    }

    std::size_t add_background(const Step& step, std::size_t parent, const Names& names) {
        if (background_steps_++ == most_background_steps) {
            throw InputError(step.place, "there are more background steps than the limit of " +
                                             std::to_string(most_background_steps));
        }
        const DeviceLayout::QueueDesc& queue = plan_.layout.queues[parent];
        const std::uint64_t salt = ~background_steps_of_[queue.agent.id]++;
        return add_stream({Kind::background, parent, nullptr, &step, names},
                          {queue.agent, queue.random.fork(salt), true});
    }

    void add_step(const Step& step, std::size_t stream, Names names, double executions) {
        const Agent agent = plan_.layout.queues[stream].agent;
        const auto* repeat = std::get_if<Repeat>(&step.action);
        if (!step.name.empty()) {
            names.push_back(step.name);
            plan_.step_names.push_back({step.name, agent.name, repeat != nullptr});
        }
        at_place(step.place, [&] { check_and_add_ports(step, stream, agent); });
        if (const auto* submit = std::get_if<Submit>(&step.action)) {
            const auto [target, is_new] =
                targets_.try_emplace({stream, submit->queue.id}, plan_.streams.size());
            if (is_new) {
                add_stream({Kind::submitted, stream}, {submit->queue});
            }
            for (const std::string& name : names) {
                plan_.step_names.push_back({name, submit->queue.name, false});
            }
            add_steps(submit->steps, target->second, names, executions);
        }
        if (repeat == nullptr) {
            plan_.streams[stream].step_count += executions;
            return;
        }
        for (const Steps& body : repeat->bodies) {
            add_steps(body, stream, names,
                      executions * static_cast<double>(repeat->count) /
                          static_cast<double>(repeat->bodies.size()));
        }
    }

    void check_and_add_ports(const Step& step, std::size_t stream, const Agent& agent) {
        const auto needs_of = [&](std::optional<std::size_t> kernel) {
            return kernel ? scenario_.kernels[*kernel].kernel.needs : Shader::Needs{};
        };
        bool expects = false;
        if (const auto* traffic = std::get_if<Traffic>(&step.action)) {
            plan_.layout.add_port(stream, entry_for(agent, traffic->way));
            expects = traffic->expected.has_value();
        } else if (const auto* access = std::get_if<CpuAccess>(&step.action)) {
            expects = !access->writes && access->word;
        } else if (const auto* dispatch = std::get_if<Dispatch>(&step.action)) {
            check_fits(config_.gpu.cu, dispatch->needs, dispatch->grid);
        } else if (const auto* draw = std::get_if<Draw>(&step.action)) {
            check_fits(config_.gpu.cu, needs_of(draw->vertex_kernel), {});
            check_fits(config_.gpu.cu, needs_of(draw->pixel_kernel), {});
            if (draw->pipeline) {
                plan_.streams[stream].pipeline_draws.push_back(&step);
            }
        }
        if (expects && agents_that_expect_.insert(agent.id).second) {
            plan_.read_expectations.push_back(
                {"agents." + agent.name + ".wrong_reads", step.place, "0", "0"});
        }
    }

    StreamPlan& plan_;
    const ScenarioData& scenario_;
    const SocConfig& config_;
    std::size_t background_steps_ = 0;
    std::map<AgentId, std::uint64_t> background_steps_of_;
    std::map<std::pair<std::size_t, AgentId>, std::size_t>
        targets_; // by the stream that submits, and the queue
    std::set<AgentId> agents_that_expect_;
};

} // namespace

StreamPlan::StreamPlan(const ScenarioData& scenario, const SocConfig& config, Random random) {
    StreamPlanner planner(*this, scenario, config);
    for (const Stream& stream : scenario.streams) {
        planner.add(stream, random.fork(stream.agent.name));
    }
}

} // namespace durango::detail
