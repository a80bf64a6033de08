/// Gives one initiator a direct way into every memory channel, as no real client has.
/// It takes no time, and has a short queue for each channel.
#pragma once

#include <durango/core/link.hpp>

namespace durango {

class ChannelFanout : public sc_core::sc_module {
public:
    TargetPort input{"input"};
    InitiatorPorts to_channels;

    ChannelFanout(const sc_core::sc_module_name& name, Frequency clock, unsigned channels);

private:
    Statistics statistics_;
    detail::Link link_;
};

} // namespace durango
