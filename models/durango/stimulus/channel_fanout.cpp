#include <durango/stimulus/channel_fanout.hpp>

#include <durango/memory/interleave.hpp>

namespace durango {
namespace {

detail::Link::Shape shape() {
    detail::Link::Shape shape;
    shape.output_depth = 16; // a few stripes, so that a sequential stream keeps every channel busy
    return shape;
}

} // namespace

ChannelFanout::ChannelFanout(const sc_core::sc_module_name& name, Frequency clock, unsigned channels)
    : Block(name), to_channels("to_channels", channels), statistics_("fanout", Clock(clock)),
      link_(*this, statistics_, shape(), {&input}, detail::outputs_of(to_channels), Interleave(channels)) {}

} // namespace durango
