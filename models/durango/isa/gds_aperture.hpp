/// Where the driver maps the GDS. Compiled code recognises a counter in the GDS by the upper half of its
/// address.
#pragma once

#include <cstdint>

namespace durango::detail::isa {

constexpr std::uint32_t gds_aperture = 0xFFFF;

} // namespace durango::detail::isa
