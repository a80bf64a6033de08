/// A workload that reaches the machine through a `Device`. It measures the device's agents and named steps,
/// and collects its hazards and races.
#pragma once

#include <durango/analysis/hazard_log.hpp>
#include <durango/analysis/page_traffic.hpp>
#include <durango/device/driver.hpp>
#include <durango/simulation/workload.hpp>

namespace durango::detail {

class DeviceWorkload : public Workload {
public:
    Device& device() const { return device_; }
    /// The last frame that the display scanned out, if the setup keeps it.
    const Display::Picture& picture() const { return device_.soc().display().picture(); }

protected:
    /// Throws `InputError` if the machine cannot be built.
    DeviceWorkload(const SocConfig& config, const RunSetup& setup, const DeviceLayout& layout);

    Driver& driver() const { return device_.driver(); }
    bool has_hazards() const { return has_hazards_; }

    Measurements measure() const override;
    void add_to(RunResults& results) override;
    std::size_t count_step_changes() const override;

private:
    Device& build_device(const DeviceLayout& layout);
    void add_agents();
    void on_incident(const Incident& incident);
    void warn_of_sampling(std::vector<std::string>& warnings) const;
    std::vector<UnneededFlush> unneeded_flushes(const std::vector<Race>& races) const;
    std::vector<ResourceUse> resource_uses() const;
    std::vector<StepRecording> step_recordings() const;

    Device& device_;
    HazardLog hazards_;
    bool has_hazards_ = false;
    std::optional<PageTraffic> page_traffic_;
};

} // namespace durango::detail
