/// `durango compare`, `sensitivity` and `place`.
#include <durango/cli/commands.hpp>

#include <durango/cli/output_guard.hpp>
#include <durango/report/html_report.hpp>
#include <durango/study/comparison.hpp>
#include <durango/study/placement_study.hpp>
#include <durango/study/process_pool.hpp>
#include <durango/study/sensitivity.hpp>

#include <iostream>

namespace durango::detail {

ExitStatus compare(const Options& options) {
    StudyOutput output(options);
    const std::optional<OutputFile> page = output.open_if(options.html);
    const Comparison comparison(options.operands);
    StudyReport report = comparison.report();
    if (page) {
        page->write(html_comparison(comparison.page_data()));
        report.text = page->is_standard_output() ? "" : report.text;
    }
    output.write(report);
    return success;
}

ExitStatus sensitivity(const Options& options) {
    require_timing(options.run);
    const StudyOutput output(options);
    output.write(rank_improvements(options.run, options.jobs));
    return success;
}

ExitStatus place(const Options& options) {
    require_timing(options.run);
    StudyOutput output(options);
    const Setting& out = *options.out;
    if (out.value == "-") {
        throw InputError(out.place, "expected a file, not '-'");
    }
    const OutputFile file = output.open(out);
    const BestPlacement best = find_best_placement(options.run, options.jobs, out.value);
    for (const std::string& metric : best.failed_expectations) {
        std::cerr << "warning: " << out.value << " fails its expectation of " << metric << '\n';
    }
    file.write(best.scenario);
    output.write(best.report);
    return success;
}

} // namespace durango::detail
