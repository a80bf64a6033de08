#include <durango/report/json_report.hpp>

#include <durango/report/hazard_text.hpp>
#include <durango/report/race_text.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>

namespace durango::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

/// Whole numbers are written without a point, so that counts stay integers for their readers.
Json number(std::optional<double> value) {
    if (!value) {
        return nullptr;
    }
    const bool is_whole = std::fabs(*value) < 0x1p63 && *value == std::floor(*value);
    return is_whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

Json to_json(const Parameter::Value& value) {
    if (const auto* real = std::get_if<double>(&value)) {
        return number(*real);
    }
    return std::visit([](const auto& other) { return Json(other); }, value);
}

Json variable(const std::string& text) {
    const Json parsed = Json::parse(text, nullptr, false);
    return parsed.is_number() || parsed.is_boolean() ? parsed : Json(text);
}

/// An object whose keys are known to differ, which saves searching for each before it is inserted.
template <class Items, class Convert>
Json object_of(const Items& items, Convert convert) {
    Json::object_t object;
    for (const auto& item : items) {
        object.push_back(convert(item));
    }
    return object;
}

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json verdict_json(const Verdict& verdict) {
    return {{"block", verdict.block},
            {"cause", verdict.cause},
            {"parameter", text_or_null(verdict.parameter)},
            {"message", verdict.message},
            {"rests_on", object_of(verdict.rests_on,
                                   [](const auto& one) {
                                       return std::pair{one.first, Json(to_text(one.second))};
                                   })},
            {"note", text_or_null(verdict.note())}};
}

void add_measurement(const Measurement& measurement, Json& json) {
    json["metrics"] = object_of(measurement.metrics, [](const Reading& reading) {
        return std::pair{reading.name, number(reading.value)};
    });
    json["bottlenecks"] = array_of(measurement.bottlenecks, [](const Bottleneck& one) {
        return Json{{"block", one.block}, {"cause", one.cause}, {"share", one.share}};
    });
    Json::object_t shares;
    for (const BlockLoad& load : measurement.loads) {
        for (const auto& [one, is_work] : load.causes) {
            shares.push_back({one.block.substr(one.block.rfind('.') + 1) + " " + one.cause, one.share});
        }
    }
    json["cause_shares"] = std::move(shares);
    json["verdict"] = measurement.verdict.block.empty() ? Json() : verdict_json(measurement.verdict);
    if (measurement.shader_notes) {
        json["diagnosis"] = measurement.verdict.message + *measurement.shader_notes;
    }
}

Json race_party_json(const Race::Party& party) {
    return {{"access", name_of(party.access, access_types())},
            {"resource", party.resource},
            {"agent", party.agent},
            {"step", text_or_null(party.step)},
            {"place", text_or_null(party.place)},
            {"kernel", text_or_null(party.kernel)},
            {"source", text_or_null(party.source)}};
}

Json race_json(const Race& race) {
    return {{"kind", name_of(race.kind, race_kinds())},
            {"resource", race.resource},
            {"offset", race.offset},
            {"first", race.first ? race_party_json(*race.first) : Json()},
            {"second", race_party_json(race.second)},
            {"fix", name_of(race.fix, race_fixes())},
            {"flush", race.flush ? Json(name_of(*race.flush, race_fixes())) : Json()},
            {"expected", race.expected},
            {"message", explain(race)}};
}

Json hazard_json(const Hazard& hazard, const Race* cause) {
    const std::string other = hazard.kind == HazardKind::lost_update ? "earlier_writer" : "reader";
    return {{"kind", name_of(hazard.kind, hazard_kinds())},
            {"resource", hazard.resource},
            {"fix", cause != nullptr          ? Json(name_of(cause->fix, race_fixes()))
                    : hazard.fix == Fix::none ? Json()
                                              : Json(name_of(hazard.fix, fixes()))},
            {"writer", hazard.writer.agent},
            {"writer_step", text_or_null(hazard.writer.step)},
            {other, text_or_null(hazard.other.agent)},
            {other + "_step", text_or_null(hazard.other.step)},
            {"offset", hazard.offsets.first},
            {"bytes", hazard.offsets.end - hazard.offsets.first},
            {"count", hazard.count},
            {"time_ns", number(hazard.time_ns)},
            {"newer_bytes_in", text_or_null(to_text(hazard.newer))},
            {"older_bytes_in", text_or_null(to_text(hazard.older))},
            {"expected", hazard.expected},
            {"message", explain(hazard, cause)}};
}

Json line_json(const LineProfile& line, Timing timing) {
    Json json{{"file", text_or_null(line.file)},
              {"line", line.line},
              {"instructions", line.counts.instructions},
              {"cycles", timing == Timing::off ? Json() : Json(line.cycles())},
              {"stalls", Json::object()}};
    for (std::size_t cause = 0; cause < stall_names.size() && timing != Timing::off; ++cause) {
        json["stalls"][stall_names.at(cause)] = line.counts.stalls.at(cause);
    }
    if (line.traced) {
        json["address"] = line.traced->address;
        json["opcode"] = line.traced->opcode;
        json["bytes"] = line.traced->bytes;
        json["cache_lines"] = line.traced->cache_lines;
    }
    return json;
}

Json kernel_json(const KernelProfile& kernel, Timing timing) {
    return {{"vgprs", kernel.vgprs},
            {"sgprs", kernel.sgprs},
            {"lds", kernel.lds},
            {"scratch", kernel.scratch},
            {"lines",
             array_of(kernel.lines, [timing](const LineProfile& line) { return line_json(line, timing); })}};
}

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Writes `"key": value` as it stands in an object that is nested `depth` levels deep.
void write_member(const std::string& key, const Json& value, std::size_t depth, std::ostream& file) {
    const std::string text = dump(Json::object({{key, value}}));
    const std::string indent(2 * (depth - 1), ' ');
    const std::size_t last = text.size() - std::strlen("\n}\n");
    for (std::size_t line = text.find('\n'); line < last;) {
        const std::size_t end = text.find('\n', line + 1);
        file << '\n' << indent << std::string_view(text).substr(line + 1, end - line - 1);
        line = end;
    }
}

Json nanoseconds_or_null(Time time) {
    return time == never ? Json() : Json(Resolution::of_kernel().nanoseconds(time));
}

} // namespace

void write_json_report(const RunResults& results, std::ostream& file, bool with_resources) {
    Json json = json_without_steps(results);
    if (with_resources) {
        json["resources"] = resources_json(results.recording.resources);
    }
    const char* separator = "{";
    for (const auto& member : json.items()) {
        file << std::exchange(separator, ",");
        if (member.key() != "steps" || results.steps.size() == 0) {
            write_member(member.key(), member.value(), 1, file);
            continue;
        }
        file << "\n  \"steps\": ";
        for (std::size_t step = 0; step < results.steps.size() && file; ++step) {
            file << (step == 0 ? '{' : ',');
            write_member(results.steps.name_of(step), step_json(results.steps[step]), 2, file);
        }
        file << "\n  }";
    }
    file << "\n}\n";
}

Json step_json(const StepResult& step) {
    Json json{{"start_ns", number(step.start_ns)}};
    add_measurement(step, json);
    return json;
}

Json resources_json(const std::vector<ResourceUse>& resources) {
    Json all = Json::array();
    for (const ResourceUse& resource : resources) {
        Json entry{{"name", resource.name},
                   {"attributes", resource.attributes},
                   {"size", resource.size.value},
                   {"pages", Json::array()},
                   {"leases", Json::array()}};
        Time first = never;
        Time last;
        for (const PageUse& use : resource.pages) {
            entry["pages"].push_back(
                {use.dram[0], use.dram[1], use.esram[0], use.esram[1], std::llround(use.contested)});
            first = std::min(first, use.first);
            last = std::max(last, use.last);
        }
        entry["first_ns"] = nanoseconds_or_null(first);
        entry["last_ns"] = nanoseconds_or_null(first == never ? never : last);
        for (const Lease& lease : resource.leases) {
            Json runs = Json::array();
            for (const AddressRange run : lease.esram) {
                runs.push_back({run.first, run.end});
            }
            entry["leases"].push_back({{"from_ns", nanoseconds_or_null(lease.from)},
                                       {"until_ns", nanoseconds_or_null(lease.until)},
                                       {"esram", runs}});
        }
        all.push_back(std::move(entry));
    }
    return all;
}

Json json_without_steps(const RunResults& results) {
    Json json{{"version", format_version},
              {"tool_version", DURANGO_VERSION},
              {"status", name_of(results.status)},
              {"scenario", results.scenario},
              {"preset", results.preset},
              {"seed", results.seed},
              {"goal", results.goal},
              {"timing", {{"mode", name_of(results.timing, timing_modes())}}}};
    if (const std::optional<SamplingSummary> sampling = sampling_of(results.overall)) {
        json["timing"]["timed_share"] = sampling->timed_share;
        json["timing"]["interval_ns"] = Json::array({sampling->least_ns, sampling->most_ns});
    }
    json["vars"] = object_of(results.variables, [](const auto& one) {
        return std::pair{one.first, variable(one.second)};
    });
    json["config"] = object_of(results.config, [](const auto& one) {
        return std::pair{one.first, to_json(one.second)};
    });
    add_measurement(results.overall, json);
    json["steps"] = Json::object();
    json["kernels"] = object_of(results.kernels, [&](const KernelProfile& kernel) {
        return std::pair{kernel.name, kernel_json(kernel, results.timing)};
    });
    json["requests"] = {{"issued", results.issued}, {"completed", results.completed}};
    json["checked"] = {{"hazards", results.checks.hazards}, {"races", results.checks.races}};
    json["hazards"] = array_of(results.hazards, [&results](const Hazard& hazard) {
        return hazard_json(hazard, results.cause_of(hazard));
    });
    json["races"] = array_of(results.races, race_json);
    json["unneeded_flushes"] = array_of(results.unneeded_flushes, [](const UnneededFlush& one) {
        return Json{{"step", one.site.step},   {"name", text_or_null(one.site.name)},
                    {"agent", one.site.agent}, {"resource", text_or_null(one.site.resource)},
                    {"count", one.count},      {"time_ns", number(one.time_ns)},
                    {"place", one.site.place}, {"message", explain(one)}};
    });
    json["expectations"] = array_of(results.expectations, [](const ExpectationResult& one) {
        return Json{{"metric", one.metric},
                    {"min", number(one.min)},
                    {"max", number(one.max)},
                    {"actual", number(one.actual)},
                    {"passed", one.passed()}};
    });
    json["violations"] = array_of(results.violations, [](const Violation& one) {
        return Json{{"rule", one.rule}, {"where", one.where}, {"detail", one.detail}};
    });
    json["warnings"] = results.warnings;
    return json;
}

std::string json_listing(const std::vector<Parameter>& parameters) {
    return dump(array_of(parameters, [](const Parameter& one) {
        return Json{
            {"name", one.name},   {"value", to_json(one.value())},         {"unit", one.unit},
            {"range", one.range}, {"provenance", to_text(one.provenance)}, {"description", one.description}};
    }));
}

std::string json_listing(const std::vector<Reading>& metrics) {
    return dump(array_of(metrics, [](const Reading& one) {
        return Json{{"name", one.name}, {"unit", one.unit}, {"description", one.description}};
    }));
}

std::string json_listing(const std::vector<Preset>& presets) {
    return dump(array_of(presets, [](const Preset& one) {
        return Json{{"name", one.name},
                    {"description", one.description},
                    {"set", object_of(one.settings, [](const auto& setting) {
                         return std::pair{setting.first, Json(setting.second)};
                     })}};
    }));
}

} // namespace durango::detail
