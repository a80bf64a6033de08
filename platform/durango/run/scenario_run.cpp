#include <durango/run/scenario_run.hpp>

#include <durango/core/names.hpp>

#include <algorithm>

namespace durango::detail {

void ScenarioRun::start() {
    started_ = true;
    title_->memory.initialise();
    auto stream = scenario_.streams.begin();
    for (Actor& actor : actors_) {
        if (actor.part == Actor::Part::stream) {
            actor.strand->run((stream++)->steps);
        }
    }
}

std::uint64_t ScenarioRun::times_signalled(const std::string& signal) const {
    const auto found = signals_.find(signal);
    return found == signals_.end() ? 0 : found->second;
}

void ScenarioRun::signal(const std::string& signal) {
    ++signals_[signal];
    for (Actor* stream : foreground_) {
        stream->strand->recheck_signal();
    }
}

void ScenarioRun::start_background(const Step& step) {
    background_.at(&step)->strand->run_until_stopped(step);
}

void ScenarioRun::on_strand_paused() {
    for (Actor* stream : foreground_) {
        stream->failed_polls = 0;
    }
    end_if_stuck();
}

/// The run is over when every stream has finished, or waits for what no other stream can bring about.
void ScenarioRun::end_if_stuck() {
    const auto polls = [](const Actor* stream) {
        const Step* waiting = stream->strand->waiting_at();
        return waiting != nullptr && std::holds_alternative<Fence>(waiting->action);
    };
    const bool any_polls = std::any_of(foreground_.begin(), foreground_.end(), polls);
    const auto can_go_on = [&](const Actor* stream) {
        const Step* waiting = stream->strand->waiting_at();
        if (waiting == nullptr) {
            return !stream->strand->is_finished();
        }
        if (polls(stream)) {
            return stream->failed_polls < 2; // the first may have been on its way when the fence was written
        }
        // Only a fence can keep the GPU from ending the work that a core waits for.
        return !std::holds_alternative<Wait>(waiting->action) && !any_polls;
    };
    if (has_ended() || std::any_of(foreground_.begin(), foreground_.end(), can_go_on)) {
        return;
    }
    end_measurement();
    soc_->display().stop();
    for (Actor& actor : actors_) {
        if (actor.part == Actor::Part::background) {
            actor.strand->stop();
        } else if (actor.agent.kind == AgentKind::queue) {
            actor.performer->stop();
        }
    }
}

double ScenarioRun::progress() const {
    double done = 0;
    double total = 0;
    for (const Actor* stream : foreground_) {
        done += stream->strand->steps_done();
        total += stream->steps;
    }
    return total > 0 ? done / total : 0;
}

void ScenarioRun::report_waiting(const Strand& strand) {
    const Step* step = strand.waiting_at();
    if (step == nullptr) {
        report({strand.agent(), "deadlock", "it waits for its requests to complete"});
        return;
    }
    if (const auto* fence = std::get_if<Fence>(&step->action)) {
        report({strand.agent(), "deadlock",
                "it waits at " + step->place + " for the fence in " +
                    in_quotes(scenario_.resources[fence->word.resource].name) + " to reach " +
                    std::to_string(fence->value) + " in memory"});
        return;
    }
    if (!std::holds_alternative<Wait>(step->action)) {
        report({strand.agent(), "deadlock",
                "it waits at " + step->place + " for the GPU to be done with a buffer"});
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
    for (const Actor* stream : foreground_) {
        if (run_dry && !stream->strand->is_finished()) {
            report_waiting(*stream->strand);
        }
    }
    Workload::conclude(results, run_dry);
    if (setup_.detect_hazards) {
        results.hazards = hazards_.findings(scenario_.resources, steps());
        for (const FlushCost& flush : title_->hazards.flushes().unneeded()) {
            results.unneeded_flushes.push_back(
                {flush.site, flush.count, Resolution::of_kernel().nanoseconds(flush.time)});
        }
        match_hazards(scenario_.hazards, results);
    } else if (results.overall["mcd.readonly_writes"] > 0.0) {
        results.warnings.emplace_back("writes to read-only pages were refused; see mcd.readonly_writes");
    }
    if (results.overall["shader.out_of_range"] > 0.0) {
        results.warnings.emplace_back(
            "lanes left their buffers, and so read zero or wrote nothing; see shader.out_of_range");
    }
}

} // namespace durango::detail
