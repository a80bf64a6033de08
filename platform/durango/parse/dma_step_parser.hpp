/// The steps of the DMA engines and of the display.
#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

DmaStep read_dma_copy(const Fields& fields, const ScenarioData& scenario);
DmaStep read_dma_fill(const Fields& fields, const ScenarioData& scenario);
/// Fails unless the agent's engine has the codec.
DmaStep read_dma_coding(const Fields& fields, const ScenarioData& scenario, const Agent& agent,
                        Transfer::Codec codec);

Flip read_flip(const Fields& fields, const ScenarioData& scenario);
ScanOut read_scan_out(const Fields& fields, const ScenarioData& scenario);

} // namespace durango::detail
