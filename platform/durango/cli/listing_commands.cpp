/// `durango params`, `metrics` and `presets`.
#include <durango/cli/commands.hpp>

#include <durango/report/json_report.hpp>
#include <durango/report/output_file.hpp>
#include <durango/report/table.hpp>
#include <durango/study/metric_catalogue.hpp>

#include <iostream>

namespace durango::detail {
namespace {

/// Prints the items whose names contain the operand.
template <class Item, class Row>
ExitStatus list(const std::vector<Item>& all, const Options& options, Table table, Row row_of,
                const char* footnote) {
    std::vector<Item> items;
    std::vector<std::string> names;
    for (const Item& item : all) {
        names.push_back(item.name);
        if (item.name.find(options.run.path) != std::string::npos) {
            items.push_back(item);
            table.add(row_of(item));
        }
    }
    if (items.empty()) {
        throw InputError(unknown_name("name", options.run.path, names));
    }
    if (options.json) {
        OutputFile(options.json->value).write(json_listing(items));
    }
    if (!options.json || options.json->value != "-") {
        std::cout << table.text() << footnote;
    }
    return success;
}

} // namespace

ExitStatus list_parameters(const Options& options) {
    SocConfig config = options.run.config_for();
    config.priorities.try_emplace("AGENT", 0);
    Parameters parameters;
    config.declare(parameters);
    const auto row = [](const Parameter& one) -> std::vector<std::string> {
        return {one.name, one.text() + (one.unit == "cycles" ? " cycles" : ""), to_text(one.provenance),
                one.description + " (" + one.range + ")"};
    };
    return list(parameters.all(), options,
                Table("<<<<", {"Parameter", "Value", "Provenance", "Description (range)"}), row, "");
}

ExitStatus list_metrics(const Options& options) {
    const auto row = [](const Reading& one) -> std::vector<std::string> {
        return {one.name, one.unit, one.description};
    };
    return list(metric_catalogue(options.run.config_for()), options,
                Table("<<<", {"Metric", "Unit", "Description"}), row,
                "\nEvery metric also exists as steps.NAME.METRIC, and a block's as agents.NAME.METRIC.\n"
                "Counts and cycles are summed over a block's instances.\n");
}

ExitStatus list_presets(const Options& options) {
    const auto row = [](const Preset& one) -> std::vector<std::string> {
        return {one.name, one.description};
    };
    return list(presets(), options, Table("<<", {"Preset", "Description"}), row,
                "\n'durango params --preset NAME' shows a preset's values.\n");
}

} // namespace durango::detail
