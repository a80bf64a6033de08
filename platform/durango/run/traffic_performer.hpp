/// Runs one strand's `traffic` steps on its generators.
#pragma once

#include <durango/run/performer.hpp>
#include <durango/stimulus/traffic_generator.hpp>

namespace durango::detail {

class TrafficPerformer : public Performer {
public:
    using Generators = std::map<Traffic::Way, TrafficGenerator*>;

    TrafficPerformer(const Role& role, Random random, Generators generators)
        : role_(role), random_(random), generators_(std::move(generators)) {}

    bool has_room() const override { return active_ == nullptr; }
    void perform(const Step& step, StepId account, StepHandlers handlers) override;
    void stop() override;
    double progress() const override;

protected:
    const Role& role() const { return role_; }
    /// A job for `pattern`, whose base is an address.
    TrafficGenerator::Job job_for(const Pattern& pattern, StepId account, ResourceId resource);
    void start(TrafficGenerator::Job job, std::function<void()> on_done,
               Traffic::Way way = Traffic::Way::direct);

private:
    Role role_;
    Random random_;
    Generators generators_;
    TrafficGenerator* active_ = nullptr;
    std::optional<PatternSource> source_;
    std::uint64_t steps_performed_ = 0;
};

} // namespace durango::detail
