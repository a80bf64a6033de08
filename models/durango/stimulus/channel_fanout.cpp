#include <durango/stimulus/channel_fanout.hpp>

#include <durango/memory/crossbar.hpp>

namespace durango {

ChannelFanout::ChannelFanout(const sc_core::sc_module_name& name, Frequency clock, unsigned channels,
                             Bytes interleave)
    : Block(name), to_channels("to_channels", channels), statistics_("fanout", Clock(clock)),
      link_(*this, statistics_, detail::Crossbar::shape_for(Interleave(channels, interleave)), {&input},
            detail::outputs_of(to_channels), Interleave(channels, interleave)) {}

} // namespace durango
