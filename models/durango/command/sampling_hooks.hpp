/// What the command processor asks and tells under sampled timing, where some groups run without being timed
/// and their time is made up for later.
#pragma once

#include <durango/command/packet.hpp>
#include <durango/links/group_launch.hpp>

namespace durango::detail {

/// After any refusal, the implementation calls `CommandProcessor::resume` when it is time to ask again.
class SamplingHooks {
public:
    /// A packet on its queue. Only a dispatch has a shader.
    struct Job {
        const Packet& packet;
        const Attributes& who;
        const Shader* shader;
    };

    virtual bool may_start(const Job& job) = 0;
    /// `id` stands for the job until it has ended.
    virtual void on_start(const void* id, const Job& job) = 0;
    /// The job's work is done. This leads to one call of `end`, at once or later.
    virtual void on_done(const void* id, std::function<void()> end) = 0;

    /// Asked before each group, and also when there may be none.
    virtual bool may_launch() = 0;
    /// Returns true if it has run the whole group. Otherwise the launch, which it may change, goes to a CU.
    virtual bool run_untimed(GroupLaunch& launch, const Attributes& who) = 0;
    /// For a launch that went to a CU.
    virtual void on_group_end(const GroupLaunch& launch) = 0;

protected:
    ~SamplingHooks() = default;
};

} // namespace durango::detail
