#include <durango/dma/dma_path.hpp>

#include <durango/core/parameters.hpp>

namespace durango {
namespace {

detail::Link::Shape shape_of(const DmaPath::Config& config, const Clock& clock) {
    auto shape = detail::Link::Shape::full_duplex(clock, config.width);
    shape.peak.reset();
    shape.output_depth = 2;
    return shape;
}

} // namespace

void DmaPath::Config::declare(Parameters& parameters) {
    parameters.add("dma.width", width, powers_of_two(Bytes{1}, Bytes{64}), Provenance::reported,
                   "Data that all engines together read, and write, in a GPU clock");
}

DmaPath::DmaPath(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), inputs("inputs", config.inputs), statistics_("dma_path", Clock(config.clock)),
      link_(*this, statistics_, shape_of(checked(config), statistics_.clock()), detail::ends_of(inputs),
            {&to_hub}) {}

} // namespace durango
