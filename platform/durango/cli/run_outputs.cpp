#include <durango/cli/run_outputs.hpp>

#include <durango/cli/option_values.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/report/html_report.hpp>
#include <durango/report/json_report.hpp>
#include <durango/report/progress_line.hpp>
#include <durango/report/request_reports.hpp>
#include <durango/report/text_report.hpp>
#include <durango/run/scenario_run.hpp>

#include <iostream>

namespace durango::detail {
namespace {

std::pair<Duration, Duration> parse_window(const std::string& text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string::npos) {
        throw InputError("expected FROM..TO, such as 10us..12us, got " + in_quotes(text));
    }
    const std::pair window{parse_duration(text.substr(0, dots)), parse_duration(text.substr(dots + 2))};
    if (window.first.seconds >= window.second.seconds) {
        throw InputError("expected it to end after it begins");
    }
    return window;
}

std::optional<RequestLog::Filter> request_filter_of(const Options& options) {
    RequestLog::Filter filter{options.links ? options.links->value : "", Duration{}, longest_run};
    if (const std::optional<Setting>& window = options.window) {
        std::tie(filter.from, filter.until) =
            at_place(window->place, [&] { return parse_window(window->value); });
        // A later time would overflow the kernel's 64 bits, and no run reaches it.
        filter.from.seconds = std::min(filter.from.seconds, longest_run.seconds);
        filter.until.seconds = std::min(filter.until.seconds, longest_run.seconds);
    }
    if (options.vcd || options.requests || (options.timeline && options.window)) {
        return filter;
    }
    if (options.window || !filter.links.empty()) {
        throw InputError((options.window ? options.window : options.links)->place,
                         "it has no effect without --requests, --vcd, or --timeline with --window");
    }
    return std::nullopt;
}

} // namespace

RunOutputs::RunOutputs(const Options& options, const SocConfig& config, const ScenarioData& scenario)
    : options_(options), guard_(options), setup_{options.run.options} {
    guard_.protect(scenario);
    for (const std::optional<Setting>* file :
         {&options.html, &options.timeline, &options.vcd, &options.requests, &options.dram_commands}) {
        if (*file && options.run.options.timing == Timing::off) {
            throw InputError((*file)->place, "it shows times, which --timing off does not have");
        }
    }
    using Stream = std::ostream;
    add(options.json, [](const RunResults& results, Stream& file) { write_json_report(results, file); });
    add(options.html, [](const RunResults& results, Stream& file) { file << html_report(results); });
    add(options.timeline, [&options](const RunResults& results, Stream& file) {
        file << timeline_of(results, options.window.has_value());
    });
    add(options.vcd, [](const RunResults& results, Stream& file) { file << vcd_of(results.recording); });
    add(options.requests,
        [](const RunResults& results, Stream& file) { file << request_csv_of(results.recording); });
    add(options.dump_config, [config](const RunResults& results, Stream& file) {
        file << machine_file_of(results.preset, config, results.variables, results.seed);
    });
    add_dram_commands(
        options.into && equal_ignoring_case(trimmed(options.into->value), "dct") ? 1 : config.dram_channels);
    setup_.logs_requests = request_filter_of(options);
    setup_.samples_counters = options.html || options.timeline;
    setup_.counts_pages = options.html.has_value();
    setup_.keeps_picture = options.screenshot.has_value();
}

void RunOutputs::add(const std::optional<Setting>& file, Writer writer) {
    if (file) {
        files_.emplace_back(open(*file), std::move(writer));
    }
}

void RunOutputs::add_dram_commands(unsigned channels) {
    const std::optional<Setting>& given = options_.dram_commands;
    const Setting format = options_.dram_format.value_or(Setting{"", "drampower5", ""});
    if (!given) {
        if (options_.dram_format) {
            throw InputError(format.place, "it has no effect without --dram-commands");
        }
        return;
    }
    const std::filesystem::path path(given->value);
    if (channels > 1 && (path == "-" || !path.has_filename())) {
        throw InputError(given->place,
                         "there are " + std::to_string(channels) +
                             " channels, each with a file of its own; expected the name of a file");
    }
    setup_.dram_commands = std::make_shared<DramCommandLog>(
        at_place(format.place, [&] { return choose("format", format.value, dram_command_formats()); }));
    for (unsigned channel = 0; channel < channels; ++channel) {
        Setting file = *given;
        if (channels > 1) {
            file.value = std::filesystem::path(path).replace_extension(std::to_string(channel) +
                                                                       path.extension().string());
        }
        add(file, [log = setup_.dram_commands, channel](const RunResults& /*results*/, std::ostream& stream) {
            log->write(channel, stream);
        });
    }
}

OutputFile RunOutputs::open(const Setting& file) {
    if (options_.dry_run) {
        throw InputError(file.place, "a dry run has no results to write");
    }
    return guard_.open(file);
}

void RunOutputs::check_links(const Workload& workload) const {
    if (setup_.logs_requests && !workload.logs_any_link()) {
        throw InputError(options_.links->place,
                         "no link has " + in_quotes(options_.links->value) +
                             " in its name; expected a part of one, such as to_garlic");
    }
}

RunResults RunOutputs::run(Workload& workload) const {
    check_links(workload);
    ProgressLine line(ProgressLine::Of::one_run);
    if (setup_.options.timing == Timing::full && dynamic_cast<const ScenarioRun*>(&workload) != nullptr) {
        line.suggest_sampling();
    }
    return workload.run(
        [&](const Progress& progress) { return line.show_run(progress.simulated, progress.share); });
}

ExitStatus RunOutputs::publish(const RunResults& results) const {
    const bool is_taken = std::any_of(files_.begin(), files_.end(),
                                      [](const auto& file) { return file.first.is_standard_output(); });
    return publish(results, is_taken ? nullptr : &std::cout);
}

ExitStatus RunOutputs::publish(const RunResults& results, std::ostream* report) const {
    if (report != nullptr) {
        *report << text_report(results) << std::flush;
    }
    std::cerr << messages_of(results);
    for (const auto& file : files_) {
        file.first.write([&](std::ostream& stream) { file.second(results, stream); });
    }
    return exit_status_of(results.status);
}

} // namespace durango::detail
