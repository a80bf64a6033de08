#include <durango/report/page_tables.hpp>

#include <durango/soc/soc_config.hpp>

namespace durango::detail {

void Glossary::add(const std::vector<Reading>& metrics) {
    const std::string agents = "agents.";
    for (const Reading& metric : metrics) {
        // A block's metric means the same when it is narrowed to one agent.
        const bool is_narrowed =
            metric.name.rfind(agents, 0) == 0 &&
            metrics_.count(metric.name.substr(metric.name.find('.', agents.size()) + 1)) > 0;
        if (!is_narrowed) {
            metrics_.try_emplace(metric.name, metric.unit, metric.description);
        }
    }
}

PageData Glossary::json() const {
    PageData::object_t metrics;
    for (const auto& [name, entry] : metrics_) {
        metrics.push_back({name, PageData::array({entry.first, entry.second})});
    }
    SocConfig config;
    config.priorities.try_emplace("AGENT", 0);
    Parameters parameters;
    config.declare(parameters);
    PageData all{{"metrics", std::move(metrics)}};
    for (const Parameter& one : parameters.all()) {
        all["parameters"][one.name] = {one.unit, one.description, to_text(one.provenance)};
    }
    return all;
}

void MetricNames::pack(PageData& part) {
    std::vector<std::string> names;
    PageData values = PageData::array();
    for (const auto& metric : part.at("metrics").items()) {
        names.push_back(metric.key());
        values.push_back(metric.value());
    }
    part.erase("metrics");
    part["metric_list"] = lists_.try_emplace(std::move(names), lists_.size()).first->second;
    part["metric_values"] = std::move(values);
}

PageData MetricNames::json() const {
    PageData all = PageData::array();
    for (const auto& [names, index] : lists_) {
        all[index] = names;
    }
    return all;
}

} // namespace durango::detail
