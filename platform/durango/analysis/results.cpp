#include <durango/analysis/results.hpp>

#include <durango/core/measure.hpp>

#include <cmath>

namespace durango::detail {
namespace {

std::string prefix_of(const StepResult& step) {
    return "steps." + step.name + ".";
}

} // namespace

std::optional<double> Measurement::operator[](const std::string& metric) const {
    const Reading* reading = find_reading(metrics, metric);
    return reading != nullptr ? reading->value : std::nullopt;
}

const Reading* Measurements::find(const std::string& metric) const {
    for (const StepResult& step : steps) {
        if (const std::string prefix = prefix_of(step); metric.rfind(prefix, 0) == 0) {
            return find_reading(step.metrics, metric.substr(prefix.size()));
        }
    }
    return find_reading(overall.metrics, metric);
}

std::vector<std::string> Measurements::metric_names() const {
    std::vector<std::string> names;
    for (const Reading& reading : overall.metrics) {
        names.push_back(reading.name);
    }
    for (const StepResult& step : steps) {
        for (const Reading& reading : step.metrics) {
            names.push_back(prefix_of(step) + reading.name);
        }
    }
    return names;
}

bool ExpectationResult::passed() const {
    // A decimal bound and a computed value may differ in their last binary digits.
    const auto slack = [](double bound) { return std::fabs(bound) * 1e-13; };
    return actual && (!min || *actual >= *min - slack(*min)) && (!max || *actual <= *max + slack(*max));
}

std::string to_text(Status status) {
    return name_of(status, {{"passed", Status::passed},
                            {"failed", Status::failed},
                            {"error", Status::error},
                            {"interrupted", Status::interrupted}});
}

} // namespace durango::detail
