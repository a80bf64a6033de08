/// Connects every input to every channel of an interleaved address space. It adds no delay and has no limit
/// of its own on bandwidth, only a short queue for each channel.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/link.hpp>
#include <durango/memory/interleave.hpp>

namespace durango::detail {

class Crossbar : public Block<Crossbar> {
public:
    TargetPorts inputs;
    InitiatorPorts to_channels;

    Crossbar(const sc_core::sc_module_name& name, Frequency clock, unsigned input_count,
             const Interleave& channels)
        : Block(name), inputs("inputs", input_count), to_channels("to_channels", channels.channels()),
          statistics_("crossbar", Clock(clock)),
          link_(*this, statistics_, shape_for(channels), ends_of(inputs), outputs_of(to_channels), channels) {
    }

    static Link::Shape shape_for(const Interleave& channels) {
        Link::Shape shape;
        shape.output_depth = 16; // a few stripes, so that a sequential stream keeps every channel busy
        shape.stripe = channels.contiguous();
        return shape;
    }

    const Statistics& statistics() const { return statistics_; }

private:
    Statistics statistics_;
    Link link_;
};

} // namespace durango::detail
