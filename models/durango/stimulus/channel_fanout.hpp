/// Connects one initiator directly to every memory channel. This is for tests and hosts; the real chip has no
/// such path.
/// It adds no delay, and has a short queue for each channel.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/link.hpp>

namespace durango {

class ChannelFanout : public Block<ChannelFanout> {
public:
    TargetPort input{"input"};
    InitiatorPorts to_channels;

    ChannelFanout(const sc_core::sc_module_name& name, Frequency clock, unsigned channels,
                  Bytes interleave = Bytes{stripe_size});

    const Statistics& statistics() const { return statistics_; }

private:
    Statistics statistics_;
    detail::Link link_;
};

} // namespace durango
