#include <durango/northbridge/garlic_channel.hpp>

#include <durango/core/parameters.hpp>

namespace durango {
namespace {

detail::Link::Shape shape_of(const GarlicChannel::Config& config, const Clock& clock) {
    auto shape = detail::Link::Shape::full_duplex(clock, config.width);
    shape.latency = config.latency;
    shape.credits = config.credits;
    // It holds just the lines that are on the wire at its full rate, and one at each end. Any others wait in
    // the MCD, where a request of higher priority can pass them.
    shape.output_depth =
        static_cast<unsigned>(divide_up(config.latency.value * config.width.value, line_size) + 2);
    if (config.memory_peak.bytes_per_second < shape.peak->reads.bytes_per_second) {
        shape.peak = detail::Peak{config.memory_peak, config.memory_peak, true};
    }
    return shape;
}

} // namespace

void GarlicChannel::Config::declare(Parameters& parameters) {
    parameters.add("garlic.width", width, powers_of_two(Bytes{1}, Bytes{64}), Provenance::vendor,
                   "Data that a channel moves each way in a GPU clock");
    parameters.add("garlic.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::fitted,
                   "GPU clocks between MCD and DCT, each way");
    parameters.add("garlic.credits", credits, {1, 4096}, Provenance::assumed,
                   "Requests in flight on a channel");
}

GarlicChannel::GarlicChannel(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), statistics_("garlic", Clock(config.clock)),
      link_(*this, statistics_, shape_of(checked(config), statistics_.clock()), {&from_mcd}, {&to_dct}) {}

} // namespace durango
