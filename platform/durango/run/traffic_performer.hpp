#pragma once

#include <durango/run/performer.hpp>
#include <durango/run/title_memory.hpp>
#include <durango/stimulus/traffic_generator.hpp>

namespace durango::detail {

/// Runs one strand's `traffic` steps on its generators.
class TrafficPerformer final : public Performer {
public:
    /// `memory` is there by the time a step runs.
    TrafficPerformer(const Attributes& attributes, Random random, const std::optional<TitleMemory>& memory)
        : attributes_(attributes), random_(random), memory_(memory) {}

    /// Null until the strand turns out to need it.
    TrafficGenerator*& generator(Traffic::Way way) { return generators_[way]; }

    bool has_room() const override { return active_ == nullptr; }
    void perform(const Step& step, StepId account, StepHandlers handlers) override;
    void stop() override;
    double progress() const override;

private:
    Attributes attributes_;
    Random random_;
    const std::optional<TitleMemory>& memory_;
    std::map<Traffic::Way, TrafficGenerator*> generators_;
    TrafficGenerator* active_ = nullptr;
    std::optional<PatternSource> source_;
    std::uint64_t steps_performed_ = 0;
};

} // namespace durango::detail
