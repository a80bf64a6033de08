/// The data of a run's page: the JSON results, and what only the page shows.
#pragma once

#include <durango/report/page_tables.hpp>
#include <durango/results/run_results.hpp>

namespace durango::detail {

PageData run_page_data(const RunResults& results);

} // namespace durango::detail
