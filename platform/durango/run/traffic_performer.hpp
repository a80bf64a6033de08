#pragma once

#include <durango/run/strand.hpp>
#include <durango/stimulus/traffic_generator.hpp>

namespace durango::detail {

/// Runs one strand's `traffic` steps on its generators.
class TrafficPerformer final : public Performer {
public:
    /// `bases` holds the address of each resource by the time a step runs.
    TrafficPerformer(const Attributes& attributes, Random random, const std::vector<VirtualAddress>& bases)
        : attributes_(attributes), random_(random), bases_(bases) {}

    /// Null until the strand turns out to need it.
    TrafficGenerator*& generator(bool via_hub) { return via_hub ? through_hub_ : direct_; }

    void perform(const Step& step, StepId account, std::function<void()> done) override;
    void stop() override;
    double progress() const override;

private:
    Attributes attributes_;
    Random random_;
    const std::vector<VirtualAddress>& bases_;
    TrafficGenerator* direct_ = nullptr;
    TrafficGenerator* through_hub_ = nullptr;
    TrafficGenerator* active_ = nullptr;
    std::optional<PatternSource> source_;
    std::uint64_t steps_performed_ = 0;
};

} // namespace durango::detail
