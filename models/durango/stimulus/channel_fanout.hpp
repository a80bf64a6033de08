/// Gives one initiator a direct way into every memory channel, as no real client has.
/// It takes no time, and has a short queue for each channel.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/link.hpp>

namespace durango {

class ChannelFanout : public Block<ChannelFanout> {
public:
    TargetPort input{"input"};
    InitiatorPorts to_channels;

    ChannelFanout(const sc_core::sc_module_name& name, Frequency clock, unsigned channels);

    const Statistics& statistics() const { return statistics_; }

private:
    Statistics statistics_;
    detail::Link link_;
};

} // namespace durango
