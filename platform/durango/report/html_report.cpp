#include <durango/report/html_report.hpp>

#include <durango/report/json_report.hpp>
#include <durango/report/text_report.hpp>

#include <web_assets.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

namespace durango::detail {
namespace {

using PageData = nlohmann::ordered_json;

std::string page(const PageData& data, const char* script) {
    // No name can end the script element, since JSON may spell '<' as an escape.
    const std::string text = boost::replace_all_copy(
        data.dump(-1, ' ', false, PageData::error_handler_t::replace), "<", "\\u003c");
    return std::string("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta "
                       "name=\"viewport\" content=\"width=device-width\">\n"
                       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                       "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
                       "<link rel=\"icon\" href=\"data:,\">\n<title>Durango</title>\n<style>\n") +
           web::style_css + "</style>\n<body>\n<script type=\"application/json\" id=\"data\">" + text +
           "</script>\n<script>\n" + web::drawing_js + script + "</script>\n</html>\n";
}

PageData loads_json(const Measurement& measured) {
    PageData loads = PageData::object();
    for (const BlockLoad& block : measured.loads) {
        PageData& entry = loads[block.group] = {{"load", block.load}, {"causes", PageData::array()}};
        for (const auto& [cause, is_work] : block.causes) {
            entry["causes"].push_back({{"name", cause.cause},
                                       {"description", cause.description},
                                       {"share", cause.share},
                                       {"is_work", is_work}});
        }
    }
    return loads;
}

PageData nanoseconds_or_null(Time time) {
    return time == never ? PageData() : PageData(Resolution::of_kernel().nanoseconds(time));
}

} // namespace

PageData resources_json(const std::vector<ResourceUse>& resources) {
    PageData all = PageData::array();
    for (const ResourceUse& resource : resources) {
        PageData entry{{"name", resource.name},
                       {"attributes", resource.attributes},
                       {"size", resource.size.value},
                       {"pages", PageData::array()},
                       {"leases", PageData::array()}};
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
            PageData runs = PageData::array();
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

std::string html_report(const Results& results, const Recording& recording) {
    PageData data = PageData::parse(json_report(results));
    data["complaints"] = complaints(results);
    data["loads"] = loads_json(results.overall);
    for (const StepResult& step : results.steps) {
        if (data["steps"].contains(step.name)) { // unless the name is not UTF-8
            data["steps"][step.name].update({{"loads", loads_json(step)}, {"spans_ns", step.spans_ns}});
        }
    }
    data["latencies"] = PageData::array();
    for (const LatencyHistogram& histogram : results.latencies) {
        data["latencies"].push_back(
            {{"name", histogram.name}, {"limit_ns", histogram.limit_ns}, {"bins", histogram.bins}});
    }
    data["times_ns"] = recording.series.times_ns;
    data["bandwidths"] = PageData::object();
    for (const auto& [kind, name, values] : recording.series.tracks) {
        if (kind == TimeSeries::Kind::bandwidth) {
            data["bandwidths"][name] = values;
        }
    }
    data["resources"] = resources_json(recording.resources);
    return page(data, web::report_js);
}

std::string html_sweep(const PageData& sweep) {
    return page(sweep, web::sweep_js);
}

} // namespace durango::detail
