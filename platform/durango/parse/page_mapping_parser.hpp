/// The steps `map_pages` and `unmap_pages`, for partially resident resources.
#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

PageMapping read_page_mapping(const Fields& fields, const ScenarioData& scenario, bool maps);

} // namespace durango::detail
