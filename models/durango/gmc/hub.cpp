#include <durango/gmc/hub.hpp>

#include <durango/core/parameters.hpp>
#include <durango/memory/interleave.hpp>

namespace durango {
namespace {

detail::Link::Shape shape_of(const Hub::Config& config, const Clock& clock) {
    auto shape = detail::Link::Shape::full_duplex(clock, config.width);
    shape.latency = config.latency;
    shape.credits = config.credits;
    shape.arbiter = config.arbiter;
    shape.stripe = Interleave(config.channels, config.interleave).contiguous();
    return shape;
}

} // namespace

void Hub::Config::declare(Parameters& parameters) {
    parameters.add("hub.width", width, powers_of_two(Bytes{1}, Bytes{64}), Provenance::assumed,
                   "Data that the hub moves each way in a GPU clock");
    parameters.add("hub.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "GPU clocks through the hub, each way");
    parameters.add("hub.credits", credits, {1, 4096}, Provenance::assumed, "Requests in flight");
}

Hub::Hub(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), from_clients("from_clients", config.clients), to_channels("to_channels", config.channels),
      statistics_("hub", Clock(config.clock)),
      link_(*this, statistics_, shape_of(checked(config), statistics_.clock()), detail::ends_of(from_clients),
            detail::outputs_of(to_channels), Interleave(config.channels, config.interleave)) {}

} // namespace durango
