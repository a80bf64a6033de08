#include <durango/run/stream_scheduler.hpp>

namespace durango::detail {

using StreamKind = StreamPlan::PlannedStream::Kind;

StreamScheduler::StreamState::StreamState(StreamScheduler& scheduler,
                                          const StreamPlan::PlannedStream& planned,
                                          std::shared_ptr<Bindings> shared, AgentQueue& queue)
    : plan(planned), bindings(std::move(shared)),
      executor({scheduler.scenario_, scheduler.device_, scheduler.programs_, *bindings}, queue),
      runner(scheduler.device_.driver(), scheduler, executor, *bindings, planned.outer_names) {}

StreamScheduler::StreamScheduler(const ScenarioData& scenario, const StreamPlan& plan, Device& device,
                                 std::function<void()> on_end)
    : scenario_(scenario), device_(device), on_end_(std::move(on_end)) {
    for (const NamedKernel& named : scenario.kernels) {
        programs_.push_back(at_place(named.place + ": " + named.name, [&] {
            return named.compiled ? device.driver().programs.load(named.name, named.compiled->code,
                                                                  *named.compiled->entry)
                                  : device.load(named.kernel);
        }));
    }
    for (const auto& [name, agent, is_repeat] : plan.step_names) {
        if (NamedStep& step = device.driver().steps.named(name, agent); is_repeat) {
            step.iterations = NamedStep::Iterations{};
        }
    }
    for (const StreamPlan::PlannedStream& planned : plan.streams) {
        at_place("the command buffer of " + plan.layout.queues[streams_.size()].agent.name,
                 [&] { add_stream(planned); });
        // Recording a draw links its stages, so a mistake in that shows before the run.
        StreamState& stream = streams_.back();
        for (const Step* step : planned.pipeline_draws) {
            at_place(step->place, [&] {
                commands_for(*step, stream.executor.queue().agent(),
                             {scenario, device, programs_, *stream.bindings});
            });
        }
    }
}

/// Its parent has been added already.
void StreamScheduler::add_stream(const StreamPlan::PlannedStream& planned) {
    Driver& driver = device_.driver();
    AgentQueue& queue = driver.queue(streams_.size());
    StreamState& stream = streams_.emplace_back(*this, planned,
                                                planned.kind == StreamKind::declared
                                                    ? std::make_shared<Bindings>(driver.resources)
                                                    : streams_[planned.parent].bindings,
                                                queue);
    queue.on_failed_poll = [this, &stream] {
        ++stream.failed_polls;
        end_if_over();
    };
    if (planned.kind == StreamKind::background) {
        background_[planned.background_step] = &stream;
    } else {
        foreground_.push_back(&stream);
    }
    if (planned.kind == StreamKind::submitted) {
        constexpr std::size_t command_buffers = 4;
        BufferSet& commands = driver.resources.allocate(
            BufferSet::Description{BufferSet::Kind::command, Bytes{page_size},
                                   std::vector(command_buffers, BufferSet::Memory::video)});
        StreamState& parent = streams_[planned.parent];
        parent.executor.add_target(
            {&dynamic_cast<GpuQueue&>(queue), &commands,
             [&stream, &parent](const Step& step) { stream.runner.run_submitted(step, parent.runner); }});
    }
}

void StreamScheduler::start() {
    for (StreamState& stream : streams_) {
        if (stream.plan.kind == StreamKind::declared) {
            stream.runner.run(*stream.plan.steps);
        }
    }
}

std::uint64_t StreamScheduler::times_signalled(const std::string& signal) const {
    const auto found = signals_.find(signal);
    return found == signals_.end() ? 0 : found->second;
}

void StreamScheduler::signal(const std::string& signal, VectorClock clock) {
    if (times_signalled(signal) > 0) {
        clock.join(clock_of(signal, times_signalled(signal)));
    }
    signal_clocks_[signal].add(++signals_[signal], clock);
    for (StreamState* stream : foreground_) {
        stream->runner.recheck_signal();
    }
}

void StreamScheduler::on_stream_paused() {
    for (StreamState* stream : foreground_) {
        stream->failed_polls = 0;
    }
    end_if_over();
}

/// The run is over when every stream has finished, or waits for what no other stream can bring about.
void StreamScheduler::end_if_over() {
    const auto polls = [](const StreamState* stream) {
        const Step* waiting = stream->runner.waiting_at();
        return waiting != nullptr && std::holds_alternative<FenceStep>(waiting->action);
    };
    const bool any_polls = std::any_of(foreground_.begin(), foreground_.end(), polls);
    const auto can_go_on = [&](const StreamState* stream) {
        const Step* waiting = stream->runner.waiting_at();
        if (waiting == nullptr) {
            return !stream->runner.is_finished();
        }
        if (polls(stream)) {
            return stream->failed_polls < 2; // the first may have been in flight when the fence was written
        }
        // Only a fence can keep the GPU from ending the work that a core waits for.
        return !std::holds_alternative<Wait>(waiting->action) && !any_polls;
    };
    if (!on_end_ || std::any_of(foreground_.begin(), foreground_.end(), can_go_on)) {
        return;
    }
    std::exchange(on_end_, nullptr)();
    for (StreamState& stream : streams_) {
        const AgentKind agent = stream.executor.queue().agent().kind;
        if (stream.plan.kind == StreamKind::background) {
            stream.runner.stop();
        } else if ((agent == AgentKind::queue && !stream.executor.queue().is_idle()) ||
                   agent == AgentKind::display) {
            stream.executor.queue().stop();
        }
    }
}

AgentQueue* StreamScheduler::idle_graphics_queue() {
    for (StreamState* stream : foreground_) {
        AgentQueue& queue = stream->executor.queue();
        if (stream->plan.kind == StreamKind::declared && queue.agent().draws && queue.is_idle()) {
            return &queue;
        }
    }
    return nullptr;
}

double StreamScheduler::progress() const {
    double done = 0;
    double total = 0;
    for (const StreamState* stream : foreground_) {
        done += stream->runner.steps_done();
        total += stream->plan.step_count;
    }
    return total > 0 ? done / total : 0;
}

void StreamScheduler::report_waiting(const ViolationHandler& report) const {
    for (const StreamState* stream : foreground_) {
        if (!stream->runner.is_finished()) {
            report({stream->executor.queue().agent().name, "deadlock", describe_wait(stream->runner)});
        }
    }
}

std::string StreamScheduler::describe_wait(const StreamRunner& runner) const {
    const Step* step = runner.waiting_at();
    if (step == nullptr) {
        return "it waits for its requests to complete";
    }
    const std::string where = "it waits at " + step->place;
    if (const auto* fence = std::get_if<FenceStep>(&step->action)) {
        return where + " for the fence in " + in_quotes(scenario_.resources[fence->word.resource].name) +
               " to reach " + std::to_string(fence->value) + " in memory";
    }
    if (!std::holds_alternative<Wait>(step->action)) {
        return where + " for the GPU to be done with a buffer";
    }
    const std::string& signal = std::get<Wait>(step->action).signal;
    const bool may_be_misspelt = times_signalled(signal) == 0 && !signals_.empty();
    return where + " for signal " + in_quotes(signal) + " number " +
           std::to_string(runner.times_waited(signal)) + ", but " + std::to_string(times_signalled(signal)) +
           " came" + (may_be_misspelt ? "; the signals that came are " + joined(names_of(signals_)) : "");
}

} // namespace durango::detail
