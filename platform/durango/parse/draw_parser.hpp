/// The steps that only the graphics queue has, and the mapping of ESRAM.
#pragma once

#include <durango/parse/scenario_draft.hpp>

namespace durango::detail {

Draw read_draw(const Fields& fields, ScenarioDraft& scenario);
Draw read_clear(const Fields& fields, const ScenarioData& scenario);
Draw read_resolve(const Fields& fields, const ScenarioData& scenario);
EsramMapping read_esram_mapping(const Fields& fields, const ScenarioData& scenario, bool maps);

} // namespace durango::detail
