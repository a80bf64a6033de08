#include <durango/cpu/cpu_link.hpp>

#include <durango/core/parameters.hpp>

namespace durango {
namespace {

detail::Link::Shape shape_of(const CpuLink::Config& config, const Clock& clock) {
    detail::Link::Shape shape;
    shape.beat = Bytes{16};
    shape.read_beat = shape.write_beat = clock.resolution().per_byte(config.bandwidth) * shape.beat.value;
    shape.command = clock.period();
    shape.latency = config.latency;
    shape.peak = detail::Peak{config.bandwidth, config.bandwidth, false};
    return shape;
}

} // namespace

void CpuLink::Config::declare(Parameters& parameters) {
    parameters.add("cpu.link.bandwidth", bandwidth, {Bandwidth{1e6}, Bandwidth{1e12}}, Provenance::reported,
                   "What a module's link to the MCT carries each way");
    parameters.add("cpu.link.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "CPU clocks on that link, each way");
}

CpuLink::CpuLink(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs), statistics_("cpu_link", Clock(config.clock)),
      link_(*this, statistics_, shape_of(checked(config), statistics_.clock()), detail::ends_of(inputs),
            {&to_mct}) {}

} // namespace durango
