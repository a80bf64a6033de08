/// For a wave of compiled code that leaves its results in a ring, and exports nothing.
#pragma once

#include <durango/links/stage_io.hpp>

namespace durango::detail {

class RingWaveIo : public StageIo {
public:
    LaneMask covered() const final { return lanes(); }
    void take(const Export& /*data*/) final {}
    void read(Input /*input*/, unsigned /*index*/, Lanes<std::uint64_t>& /*values*/) const final {}
    void write(Output /*output*/, unsigned /*index*/, LaneMask /*lanes*/,
               const Lanes<std::uint64_t>& /*values*/) final {}
};

} // namespace durango::detail
