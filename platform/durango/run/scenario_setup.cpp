#include <durango/run/scenario_run.hpp>

#include <algorithm>

/// The part of `ScenarioRun` that builds what the steps will need, since nothing can be added once the
/// simulation has started.
namespace durango::detail {
namespace {

/// Each background step has a generator or a queue of its own.
constexpr std::size_t most_background_steps = 256;

} // namespace

ScenarioRun::ScenarioRun(const sc_core::sc_module_name& name, const Scenario& scenario, SocConfig config,
                         std::uint64_t seed, bool check)
    : Workload(name, check), scenario_(scenario), config_(std::move(config)), random_(seed) {
    config_.generator.clock = config_.gpu_clock;
    for (const Stream& stream : scenario.streams) {
        streams_.push_back(&add_actor(stream.agent, false, {}, random_.fork(stream.agent.name)));
        for (const Step& step : stream.steps) {
            prepare(step, *streams_.back(), {}, 1);
        }
    }
    const unsigned back_door = ports_[Soc::Entry::l2]++;
    soc_ = std::make_unique<Soc>("soc", config_, ports_, wiring, queues_);
    instruments().add_blocks(soc_->statistics());
    for (const Attachment& attachment : attachments_) {
        wiring.bind(attachment.generator->port, soc_->port(attachment.entry, attachment.port));
    }
    memory_.emplace(*soc_, config_, back_door, random_.fork("resources"));
    place_resources();
    open_queues();
}

ScenarioRun::Actor& ScenarioRun::add_actor(const Agent& agent, bool background,
                                           const std::vector<NamedStep*>& names, Random random) {
    Actor& actor = actors_.emplace_back(agent, background);
    actor.attributes.agent = agent.id;
    actor.attributes.priority = config_.priority_of(agent.name);
    Performer* performer = nullptr;
    if (agent.kind == AgentKind::queue) {
        performer = &actor.queue.emplace();
        instruments().add_queue(agent);
        ++queues_;
    } else {
        performer = &actor.traffic.emplace(actor.attributes, random, memory_);
    }
    actor.strand = std::make_unique<Strand>(*this, static_cast<Stage&>(*this), *performer, agent.name, names);
    return actor;
}

void ScenarioRun::prepare(const Step& step, Actor& stream, std::vector<NamedStep*> names, double executions) {
    Actor* actor = &stream;
    if (step.background) {
        if (background_.size() == most_background_steps) {
            throw InputError(step.place, "there are more background steps than the limit of " +
                                             std::to_string(most_background_steps));
        }
        const std::uint64_t salt = ~background_count_[stream.agent.id]++;
        actor = &add_actor(stream.agent, true, names, random_.fork(stream.agent.name).fork(salt));
        background_[&step] = actor->strand.get();
    }
    if (!step.name.empty()) {
        names.push_back(&steps().named(step.name, stream.agent.name));
    }
    if (const auto* traffic = std::get_if<Traffic>(&step.action)) {
        prepare_traffic(step, *traffic, *actor);
    } else if (const auto* dispatch = std::get_if<Dispatch>(&step.action)) {
        at_place(step.place, [&] {
            check_fits(config_.gpu.cu, scenario_.kernels[dispatch->kernel].kernel.needs, dispatch->grid);
        });
    }
    const auto* repeat = std::get_if<Repeat>(&step.action);
    if (repeat == nullptr) {
        actor->steps += executions;
        return;
    }
    if (!step.name.empty()) {
        names.back()->iterations = NamedStep::Iterations{};
    }
    for (const Steps& body : repeat->bodies) {
        for (const Step& inner : body) {
            prepare(inner, *actor, names,
                    executions * static_cast<double>(repeat->count) /
                        static_cast<double>(repeat->bodies.size()));
        }
    }
}

void ScenarioRun::prepare_traffic(const Step& step, const Traffic& traffic, Actor& actor) {
    if (TrafficGenerator*& generator = actor.traffic->generator(traffic.way); generator == nullptr) {
        const std::map<Traffic::Way, Soc::Entry> entries{{Traffic::Way::direct, Soc::Entry::direct},
                                                         {Traffic::Way::hub, Soc::Entry::hub},
                                                         {Traffic::Way::l2, Soc::Entry::l2}};
        const Soc::Entry entry =
            actor.agent.kind == AgentKind::device ? Soc::Entry::io : entries.at(traffic.way);
        generator = &add_generator(actor.agent, config_.generator, actor.background);
        attachments_.push_back({generator, entry, ports_[entry]++});
    }
    if (traffic.expected) {
        expect_none("agents." + actor.agent.name + ".wrong_reads", step.place);
    }
}

void ScenarioRun::place_resources() {
    for (std::size_t index = 0; index < scenario_.resources.size(); ++index) {
        const Resource& resource = scenario_.resources[index];
        memory_->add(resource);
        if (resource.expected) {
            const std::string metric = "resources." + resource.name + ".wrong_words";
            instruments().add_gauge(
                {metric, "", "Words that differ from the resource's 'expect' at the end", {}},
                [this, index] { return started_ ? memory_->count_wrong_words(index) : 0; });
            expect_none(metric, resource.place);
        }
    }
}

void ScenarioRun::open_queues() {
    CommandProcessor& processor = soc_->gpu().command_processor();
    shaders_.emplace(scenario_, config_.gpu, *memory_, processor);
    count_groups_of(processor);
    unsigned next = 0;
    for (Actor& actor : actors_) {
        if (actor.queue) {
            at_place("the command buffer of " + actor.agent.name, [&] {
                actor.queue->open(processor.queue(next++), actor.attributes, *memory_, shaders_->addresses(),
                                  [this, &actor] {
                                      ++actor.failed_polls;
                                      end_if_stuck();
                                  });
            });
        }
    }
}

void ScenarioRun::expect_none(const std::string& metric, const std::string& place) {
    const auto is_same = [&](const Expectation& other) { return other.metric == metric; };
    if (std::none_of(implied_expectations_.begin(), implied_expectations_.end(), is_same)) {
        implied_expectations_.push_back({metric, place, "0", "0"});
    }
}

} // namespace durango::detail
