#include <durango/report/run_page_data.hpp>

#include <durango/report/json_report.hpp>
#include <durango/report/shader_listing.hpp>

#include <nettle/base64.h>

#include <cmath>

namespace durango::detail {
namespace {

constexpr std::size_t most_steps_on_page = 5000;

/// Four decimals are more than a chart shows, and take a third of the room.
double to_four_decimals(double value) {
    return std::round(value * 1e4) / 1e4;
}

std::vector<double> to_four_decimals(std::vector<double> values) {
    for (double& value : values) {
        value = to_four_decimals(value);
    }
    return values;
}

std::string base64_of(const std::string& bytes) {
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
    base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    return text;
}

PageData latencies_json(const std::vector<LatencyHistogram>& histograms) {
    PageData all = PageData::array();
    for (const LatencyHistogram& one : histograms) {
        all.push_back({{"name", one.name}, {"limit_ns", one.limit_ns}, {"bins", one.bins}});
    }
    return all;
}

PageData series_json(const TimeSeries& series) {
    PageData json{{"times_ns", to_four_decimals(series.times_ns)},
                  {"bandwidths", PageData::object()},
                  {"loads", PageData::object()}};
    for (const auto& [kind, name, values] : series.tracks) {
        if (kind != TimeSeries::Kind::depth) {
            json[kind == TimeSeries::Kind::load ? "loads" : "bandwidths"][name] = to_four_decimals(values);
        }
    }
    return json;
}

/// Each is its offset, text, file and line, and if it ran, its executions, executing cycles and stalls.
PageData instructions_json(const KernelProfile& kernel) {
    PageData all = PageData::array();
    for (const auto& [offset, text, source] : disassemble_entry(*kernel.code, *kernel.entry)) {
        PageData row{offset, text, source.line != 0 ? kernel.code->files[source.file] : "", source.line};
        const std::uint64_t index = (kernel.entry->code_offset + offset) / ShaderProfile::bytes_per_entry;
        if (index < kernel.counts.size()) {
            const ShaderProfile::Counts& counts = kernel.counts[index];
            row.insert(row.end(), {counts.instructions, counts.executing, counts.stalls});
        }
        all.push_back(std::move(row));
    }
    return all;
}

class RunPage {
public:
    explicit RunPage(const RunResults& results) : data(json_without_steps(results)), results_(results) {
        const Recording& recording = results.recording;
        add_measurement(results.overall, data);
        add_findings();
        add_steps();
        add_shaders();
        data.update({{"latencies", latencies_json(results.latencies)},
                     {"series", series_json(recording.series)},
                     {"resources", resources_json(recording.resources)},
                     {"traffic", recording.traffic},
                     {"pictures", PageData::array()},
                     {"peaks",
                      {{"vector_operations", recording.peaks.vector_operations},
                       {"dram", recording.peaks.dram_bytes},
                       {"esram", recording.peaks.esram_bytes}}},
                     {"causes", causes_},
                     {"metric_lists", names_.json()},
                     {"glossary", glossary_.json()}});
        for (const auto& [resource, jpeg, remark] : recording.pictures) {
            data["pictures"].push_back(
                {{"resource", resource}, {"jpeg", base64_of(jpeg)}, {"remark", remark}});
        }
    }

    PageData data;

private:
    void add_measurement(const Measurement& measured, PageData& part) {
        glossary_.add(measured.metrics);
        names_.pack(part);
        part.erase("diagnosis");
        part.erase("cause_shares");
        part["shader_notes"] = measured.shader_notes.value_or("");
        for (const Bottleneck& one : measured.bottlenecks) {
            causes_[one.block + " " + one.cause] = one.description;
        }
        PageData loads = PageData::object();
        for (const BlockLoad& block : measured.loads) {
            for (const auto& [cause, is_work] : block.causes) {
                loads[block.group]["load"] = to_four_decimals(block.load);
                loads[block.group][is_work ? "work" : "waits"][cause.cause] = to_four_decimals(cause.share);
            }
        }
        part["loads"] = std::move(loads);
    }

    void add_findings() {
        data["checked"]["protocols"] = results_.checks.protocols;
        data["skipped_expectations"] = results_.checks.skipped_expectations;
        data["missing_hazards"] = results_.missing_hazards;
        for (std::size_t index = 0; index < results_.expectations.size(); ++index) {
            const ExpectationResult& expectation = results_.expectations[index];
            data["expectations"][index].update(
                {{"place", expectation.place}, {"excused", expectation.is_excused}});
        }
        for (std::size_t index = 0; index < results_.races.size(); ++index) {
            data["races"][index]["fails"] = results_.races[index].fails;
        }
    }

    /// As a list, since JavaScript reorders the keys of an object that look like numbers.
    void add_steps() {
        PageData steps = PageData::array();
        for (std::size_t index = 0; index < std::min(results_.steps.size(), most_steps_on_page); ++index) {
            const StepResult step = results_.steps[index];
            PageData entry = step_json(step);
            add_measurement(step, entry);
            entry.update({{"name", step.name}, {"agents", step.agents}, {"spans_ns", step.spans_ns}});
            if (index < results_.recording.steps.size()) {
                const StepRecording& recorded = results_.recording.steps[index];
                entry.update({{"latencies", latencies_json(recorded.latencies)},
                              {"traffic", recorded.traffic},
                              {"kernels", recorded.kernels}});
            }
            steps.push_back(std::move(entry));
        }
        data["steps_left_out"] = results_.steps.size() - steps.size();
        data["steps"] = std::move(steps);
    }

    void add_shaders() {
        std::map<std::string, std::vector<std::string>> sources;
        for (const KernelProfile& kernel : results_.kernels) {
            sources.insert(kernel.sources.begin(), kernel.sources.end());
            if (kernel.code) {
                data["kernels"][kernel.name]["instructions"] = instructions_json(kernel);
            }
        }
        data.update({{"sources", sources}, {"stall_names", stall_names}});
    }

    const RunResults& results_;
    Glossary glossary_;
    MetricNames names_;
    std::map<std::string, std::string> causes_; // their descriptions, by block and cause
};

} // namespace

PageData run_page_data(const RunResults& results) {
    return std::move(RunPage(results).data);
}

} // namespace durango::detail
