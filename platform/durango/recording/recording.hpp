#pragma once

#include <durango/recording/request_log.hpp>
#include <durango/recording/resource_use.hpp>
#include <durango/recording/sampler.hpp>

namespace durango::detail {

/// What the pictures need besides the results. Whatever was not asked for stays empty.
struct Recording {

    TimeSeries series;
    std::vector<ResourceUse> resources;

    std::vector<RequestLog::Entry> requests;
    std::vector<std::string> links;
    std::vector<std::string> step_names;         // by `StepId`
    std::vector<std::string> resource_names{""}; // by `ResourceId`
};

} // namespace durango::detail
