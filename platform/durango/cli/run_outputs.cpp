#include <durango/cli/run_outputs.hpp>

#include <durango/cli/progress_line.hpp>
#include <durango/report/html_report.hpp>
#include <durango/report/json_report.hpp>
#include <durango/report/request_reports.hpp>
#include <durango/report/text_report.hpp>
#include <durango/run/simulate.hpp>
#include <durango/scenario/machine_file.hpp>
#include <durango/soc/soc_config.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace durango::detail {

RunOutputs::RunOutputs(const Options& options, const Scenario& scenario)
    : options_(options), guard_(options) {
    guard_.protect(scenario);
    for (const auto& [option, path] :
         {std::pair{"--json", options.json}, std::pair{"--html", options.html},
          std::pair{"--timeline", options.timeline}, std::pair{"--vcd", options.vcd},
          std::pair{"--requests", options.requests}, std::pair{"--dump-config", options.dump_config}}) {
        if (path) {
            files_.emplace(option, open(option, *path));
        }
    }
    if (options.vcd || options.requests || (options.timeline && options.window)) {
        const auto [from, until] = options.window.value_or(std::pair{Duration{}, longest_run});
        log_.emplace(RequestLog::Filter{options.links, from, until});
    } else if (options.window || !options.links.empty()) {
        throw InputError(options.window ? "--window" : "--links",
                         "it has no effect without --requests, --vcd, or --timeline with --window");
    }
}

OutputFile RunOutputs::open(const std::string& option, const std::string& path) {
    if (options_.dry_run) {
        throw InputError(option, "a dry run has no results to write");
    }
    return guard_.open(option, path);
}

Oversight RunOutputs::oversight() {
    Oversight oversight{options_.check, {}};
    if (log_) {
        oversight.listener_for = [this](const std::string& link) { return log_->listener_for(link); };
    }
    return oversight;
}

Results RunOutputs::run(Workload& workload, SocConfig config) {
    if (log_ && log_->links().empty()) {
        throw InputError("--links", "no link has " + in_quotes(options_.links) +
                                        " in its name; expected a part of one, such as to_garlic");
    }
    Results results;
    results.seed = options_.seed;
    Parameters parameters;
    config.declare(parameters);
    for (const Parameter& parameter : parameters.all()) {
        results.config.emplace_back(parameter.name, parameter.value());
    }
    std::optional<Sampler> sampler;
    if (options_.html || options_.timeline) {
        sampler.emplace(workload.instruments().blocks(), workload);
    }
    ProgressLine line;
    simulate(
        workload, options_.max_time, [&](const Progress& progress) { return line.update(progress); },
        sampler ? &*sampler : nullptr, results);

    recording.series = sampler ? sampler->series() : TimeSeries{};
    if (log_) {
        recording.requests = log_->entries();
        recording.links = log_->links();
        recording.step_names = workload.instruments().steps().account_names();
    }
    if (log_ && recording.requests.empty()) {
        results.warnings.emplace_back(
            "no request was recorded: there was none in that window on those links");
    }
    if (log_ && log_->is_cut_short()) {
        results.warnings.push_back("only the first " + std::to_string(RequestLog::most_entries) +
                                   " requests are recorded; choose some with --window or --links");
    }
    return results;
}

ExitStatus RunOutputs::publish(const Results& results, const SocConfig& config) {
    if (std::none_of(files_.begin(), files_.end(),
                     [](const auto& file) { return file.second.is_standard_output(); })) {
        std::cout << text_report(results) << std::flush;
    }
    std::cerr << complaints(results);
    const std::map<std::string, std::function<std::string()>> contents{
        {"--json",
         [&] {
             if (!options_.lists_resources) {
                 return json_report(results);
             }
             auto json = nlohmann::ordered_json::parse(json_report(results));
             json["resources"] = resources_json(recording.resources);
             return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
         }},
        {"--html", [&] { return html_report(results, recording); }},
        {"--timeline",
         [&] {
             Recording shown = recording;
             shown.requests.resize(options_.window ? shown.requests.size() : 0);
             return timeline_of(results, shown);
         }},
        {"--vcd", [&] { return vcd_of(recording); }},
        {"--requests", [&] { return request_csv_of(recording); }},
        {"--dump-config",
         [&] { return machine_file_of(results.preset, config, results.variables, results.seed); }}};
    for (const auto& [option, file] : files_) {
        file.write(contents.at(option)());
    }
    const std::map<Status, ExitStatus> statuses{{Status::passed, success},
                                                {Status::failed, expectation_failed},
                                                {Status::error, simulation_failed},
                                                {Status::interrupted, interrupted}};
    return statuses.at(results.status);
}

} // namespace durango::detail
