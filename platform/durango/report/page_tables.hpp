/// Tables that let a page's data say each name and each description once.
#pragma once

#include <durango/core/statistics.hpp>

#include <nlohmann/json.hpp>

#include <map>

namespace durango::detail {

using PageData = nlohmann::ordered_json;

/// The units and meanings of metrics and parameters.
class Glossary {
public:
    void add(const std::vector<Reading>& metrics);
    /// `metrics` and `parameters`. Each maps a name to its unit and meaning, and a parameter's to its
    /// provenance too.
    PageData json() const;

private:
    std::map<std::string, std::pair<std::string, std::string>> metrics_;
};

/// Most steps have the same metrics, and their names are far longer than their values.
class MetricNames {
public:
    /// Replaces the `metrics` of a run or a step by `metric_values` and `metric_list`, an index in `json()`.
    void pack(PageData& part);
    PageData json() const;

private:
    std::map<std::vector<std::string>, std::size_t> lists_;
};

} // namespace durango::detail
