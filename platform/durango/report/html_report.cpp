#include <durango/report/html_report.hpp>

#include <durango/report/run_page_data.hpp>
#include <durango/report/web_assets.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace durango::detail {
namespace {

constexpr const char* page_template = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {0}; style-src {0}; img-src data:">
<link rel="icon" href="data:,">
<title>Durango</title>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="data">{1}</script>
{2}
</html>
)";

std::string page_with(const PageData& data, const char* allowed_sources,
                      const std::string& style_and_script) {
    // Every '<' is written as a JSON escape, so that no name can close the script element.
    const std::string text = boost::replace_all_copy(
        data.dump(-1, ' ', false, PageData::error_handler_t::replace), "<", "\\u003c");
    return fmt::format(page_template, allowed_sources, text, style_and_script);
}

std::string script_with(const char* own) {
    return fmt::format("/* Chart.js draws the charts. Its licence:\n{}*/\n{}\n{}{}",
                       boost::replace_all_copy(std::string(web::chart_licence), "/*", "/ *"),
                       web::chart_library, web::common_scripts, own);
}

std::string whole_page(const PageData& data, const char* script) {
    return page_with(
        data, "'unsafe-inline'",
        fmt::format("<style>\n{}</style>\n<script>\n{}</script>", web::styles, script_with(script)));
}

} // namespace

std::string html_report(const RunResults& results) {
    return whole_page(run_page_data(results), web::run_scripts);
}

std::string html_sweep(const PageData& sweep) {
    return whole_page(sweep, web::sweep_scripts);
}

std::string html_comparison(const PageData& comparison) {
    return whole_page(comparison, web::compare_scripts);
}

std::string html_point_report(const RunResults& results) {
    PageData data = run_page_data(results);
    data["sweep_page"] = "../index.html";
    return page_with(
        data, "'self' file:", R"(<link rel="stylesheet" href="page.css"><script src="page.js"></script>)");
}

std::map<std::string, std::string> files_of_point_reports() {
    return {{"page.css", web::styles}, {"page.js", script_with(web::run_scripts)}};
}

} // namespace durango::detail
