/// Runs traffic patterns on an agent's generators.
#pragma once

#include <durango/device/serial_queue.hpp>
#include <durango/races/watched_requests.hpp>

namespace durango::detail {

class TrafficQueue : public SerialQueue {
public:
    TrafficQueue(Driver& driver, const DeviceLayout::QueueDesc& desc, const Driver::Generators& generators)
        : SerialQueue(driver, desc.agent), random_(desc.random), generators_(generators) {}

    void stop() override;
    double progress() const override { return active_ != nullptr ? active_->progress() : 0; }
    bool is_blocked() const override { return false; }

protected:
    bool accepts(const Command::Action& action) const override { return is_any_of<command::Traffic>(action); }
    void start(const Command::Action& action) override;

    /// A job for the running command. The pattern's base is an offset in the buffer.
    TrafficGenerator::Job job_for(Pattern pattern, const Buffer& buffer);
    void start_job(TrafficGenerator::Job job, Soc::Entry entry, std::function<void()> on_done);

private:
    Random random_;
    const Driver::Generators& generators_;
    TrafficGenerator* active_ = nullptr;
    std::optional<PatternSource> source_;
    std::optional<WatchedSource> watched_source_;
    std::uint64_t patterns_started_ = 0;
};

} // namespace durango::detail
