/// The pages' styles and scripts. CMake joins the files of each folder in `web/` into one of these strings.
#pragma once

namespace durango::detail::web {

extern const char* const styles;
extern const char* const common_scripts;
extern const char* const run_scripts;
extern const char* const sweep_scripts;
extern const char* const compare_scripts;

// Chart.js, as it is installed where Durango is built.
extern const char* const chart_library;
extern const char* const chart_licence;

} // namespace durango::detail::web
