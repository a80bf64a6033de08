#include <durango/northbridge/onion_channel.hpp>

#include <durango/core/parameters.hpp>
#include <durango/memory/encryption.hpp>

namespace durango {
namespace {

detail::Link::Shape shape_of(const OnionChannel::Config& config, Resolution resolution) {
    detail::Link::Shape shape;
    shape.beat = Bytes{bus_chunk_size};
    shape.read_beat = resolution.per_byte(config.read_bandwidth) * bus_chunk_size;
    shape.write_beat = resolution.per_byte(config.write_bandwidth) * bus_chunk_size;
    shape.shared_lane = shape.counts_beats = true;
    shape.latency = config.latency;
    shape.credits = config.credits;
    shape.peak = detail::Peak{config.read_bandwidth, config.write_bandwidth, true};
    shape.arbiter = config.arbiter;
    return shape;
}

} // namespace

void OnionChannel::Config::declare(Parameters& parameters) {
    const Range<Bandwidth> rates{{1e6}, {1e12}};
    parameters.add("onion.channel_read_bandwidth", read_bandwidth, rates, Provenance::vendor,
                   "What one channel carries if it only reads");
    parameters.add("onion.channel_write_bandwidth", write_bandwidth, rates, Provenance::vendor,
                   "What one channel carries if it only writes");
    parameters.add("onion.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "GPU clocks between MCD and MCT, each way");
    parameters.add("onion.credits", credits, {1, 4096}, Provenance::assumed,
                   "Requests in flight on a channel");
}

OnionChannel::OnionChannel(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), from_mcd("from_mcd", config.inputs), statistics_("onion", Clock(config.clock)),
      link_(*this, statistics_, shape_of(checked(config), statistics_.clock().resolution()),
            detail::ends_of(from_mcd), {&to_mct}) {}

} // namespace durango
