#include <durango/run/scenario_run.hpp>

#include <durango/memory/word_fill.hpp>
#include <durango/runtime/allocator.hpp>

namespace durango::detail {
namespace {

/// Each background step has a generator, and so ports, of its own.
constexpr std::size_t most_background_steps = 256;

/// Unlike an agent's number, its name is the same in every release.
Random random_for(const Agent& agent, Random random) {
    for (const char letter : agent.name) {
        random = random.fork(static_cast<unsigned char>(letter));
    }
    return random;
}

} // namespace

ScenarioRun::ScenarioRun(const sc_core::sc_module_name& name, const Scenario& scenario, SocConfig config,
                         std::uint64_t seed, bool check)
    : Workload(name, check), scenario_(scenario), config_(std::move(config)), random_(seed) {
    config_.generator.clock = config_.gpu_clock;
    for (const Stream& stream : scenario.streams) {
        Actor& actor = add_actor(stream.agent, false, {}, random_for(stream.agent, random_));
        streams_.push_back(actor.strand.get());
        for (const Step& step : stream.steps) {
            prepare(step, actor, {}, 1);
        }
    }
    const unsigned loader_port = ports_[Soc::Entry::direct]++;
    soc_ = std::make_unique<Soc>("soc", config_, ports_, wiring);
    instruments().add_blocks(soc_->statistics());
    for (const Attachment& attachment : attachments_) {
        wiring.bind(attachment.generator->port, soc_->port(attachment.entry, attachment.port));
    }
    loader_.bind(soc_->port(Soc::Entry::direct, loader_port));
    allocate_resources();
}

ScenarioRun::Actor& ScenarioRun::add_actor(const Agent& agent, bool background,
                                           const std::vector<NamedStep*>& names, Random random) {
    Attributes attributes;
    attributes.agent = agent.id;
    attributes.priority = config_.priority_of(agent.name);
    auto performer = std::make_unique<TrafficPerformer>(attributes, random, bases_);
    auto strand = std::make_unique<Strand>(*this, static_cast<Stage&>(*this), *performer, agent.name, names);
    return actors_.emplace_back(Actor{agent, background, std::move(performer), std::move(strand)});
}

/// Creates what a step will need, since nothing can be added once the simulation has started.
void ScenarioRun::prepare(const Step& step, Actor& stream, std::vector<NamedStep*> names, double executions) {
    Actor* actor = &stream;
    if (step.background) {
        if (background_.size() == most_background_steps) {
            throw InputError(step.place, "there are more background steps than the limit of " +
                                             std::to_string(most_background_steps));
        }
        const std::uint64_t salt = ~background_count_[stream.agent.id]++;
        actor = &add_actor(stream.agent, true, names, random_for(stream.agent, random_).fork(salt));
        background_[&step] = actor->strand.get();
    }
    if (!step.name.empty()) {
        names.push_back(&steps().named(step.name, stream.agent.name));
    }
    const auto* repeat = std::get_if<Repeat>(&step.action);
    if (repeat == nullptr) {
        actor->steps += executions;
        prepare_traffic(step, *actor);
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

void ScenarioRun::prepare_traffic(const Step& step, Actor& actor) {
    const auto* traffic = std::get_if<Traffic>(&step.action);
    if (traffic == nullptr) {
        return;
    }
    if (TrafficGenerator*& generator = actor.performer->generator(traffic->via_hub); generator == nullptr) {
        const Soc::Entry gpu_entry = traffic->via_hub ? Soc::Entry::hub : Soc::Entry::direct;
        const Soc::Entry entry = actor.agent.kind == AgentKind::device ? Soc::Entry::io : gpu_entry;
        generator = &add_generator(actor.agent, config_.generator, actor.background);
        attachments_.push_back({generator, entry, ports_[entry]++});
    }
    const std::string metric = "agents." + actor.agent.name + ".wrong_reads";
    const auto is_same = [&](const Expectation& other) { return other.metric == metric; };
    if (traffic->expected &&
        std::none_of(implied_expectations_.begin(), implied_expectations_.end(), is_same)) {
        implied_expectations_.push_back({metric, step.place, "0", "0"});
    }
}

void ScenarioRun::allocate_resources() {
    Allocator allocator(soc_->page_table(), {std::min(config_.title_memory, config_.dram_capacity()),
                                             config_.esram.size, config_.dram_channels});
    for (const Resource& resource : scenario_.resources) {
        bases_.push_back(at_place(resource.place + ": " + resource.name,
                                  [&] { return allocator.allocate(resource.pages, resource.flags); }));
    }
}

void ScenarioRun::initialise(const Resource& resource, VirtualAddress base) {
    TransactionPool pool;
    for (std::uint64_t offset = 0; resource.init != 0 && offset < resource.size.value; offset += page_size) {
        const auto length = static_cast<unsigned>(std::min(page_size, resource.size.value - offset));
        Transaction& page = pool.make(tlm::TLM_WRITE_COMMAND, base.value + offset, length, {});
        fill_with_word(page.get_data_ptr(), offset, length, resource.init);
        loader_.debug(page);
        page.release();
    }
}

void ScenarioRun::start() {
    for (std::size_t index = 0; index < bases_.size(); ++index) {
        initialise(scenario_.resources[index], bases_[index]);
    }
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        streams_[index]->run(scenario_.streams[index].steps);
    }
}

std::uint64_t ScenarioRun::times_signalled(const std::string& signal) const {
    const auto found = signals_.find(signal);
    return found == signals_.end() ? 0 : found->second;
}

void ScenarioRun::signal(const std::string& signal) {
    ++signals_[signal];
    for (Strand* stream : streams_) {
        stream->recheck_signal();
    }
}

void ScenarioRun::start_background(const Step& step) {
    background_.at(&step)->run_until_stopped(step);
}

void ScenarioRun::on_strand_blocked() {
    const auto can_go_on = [](const Strand* stream) {
        return !stream->is_finished() && stream->waiting_at() == nullptr;
    };
    if (std::any_of(streams_.begin(), streams_.end(), can_go_on)) {
        return;
    }
    end_measurement();
    for (const Actor& actor : actors_) {
        if (actor.background) {
            actor.strand->stop();
        }
    }
}

double ScenarioRun::progress() const {
    double done = 0;
    double total = 0;
    for (const Actor& actor : actors_) {
        done += actor.background ? 0 : actor.strand->steps_done();
        total += actor.background ? 0 : actor.steps;
    }
    return total > 0 ? done / total : 0;
}

void ScenarioRun::report_waiting(const Strand& strand) {
    const Step* step = strand.waiting_at();
    if (step == nullptr) {
        report({strand.agent(), "deadlock", "it waits for its requests to complete"});
        return;
    }
    const std::string& signal = std::get<Wait>(step->action).signal;
    std::string detail = "it waits at " + step->place + " for signal " + in_quotes(signal) + " number " +
                         std::to_string(strand.times_waited(signal)) + ", but " +
                         std::to_string(times_signalled(signal)) + " came";
    if (times_signalled(signal) == 0 && !signals_.empty()) {
        detail += "; the signals that came are " + joined(names_of(signals_));
    }
    report({strand.agent(), "deadlock", detail});
}

void ScenarioRun::conclude(Results& results, bool run_dry) {
    for (const Strand* stream : streams_) {
        if (run_dry && !stream->is_finished()) {
            report_waiting(*stream);
        }
    }
    Workload::conclude(results, run_dry);
    if (results.overall["mcd.readonly_writes"] > 0.0) {
        results.warnings.emplace_back("writes to read-only pages were refused; see mcd.readonly_writes");
    }
}

} // namespace durango::detail
