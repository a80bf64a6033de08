#include <durango/analysis/counters.hpp>

#include <durango/core/line.hpp>

namespace durango::detail {
namespace {

/// Turns `agents.NAME` at the start of a name into `generator`.
std::string without_agent(const std::string& name) {
    const std::string prefix = "agents.";
    return name.rfind(prefix, 0) == 0 ? "generator" + name.substr(name.find('.', prefix.size())) : name;
}

} // namespace

Counters::Counters(const std::vector<Sample>& samples, const std::vector<Reading>& metrics, double elapsed)
    : elapsed_(elapsed) {
    for (const Reading& reading : metrics) {
        if (reading.value > 0.0) {
            metrics_.emplace(without_agent(reading.name), *reading.value);
        }
    }
    for (const Sample& sample : samples) {
        const std::string& group = sample.group();
        for (const Metric* metric : sample.metrics()) {
            const auto* cause = dynamic_cast<const Cause*>(metric);
            if (const double share = cause != nullptr ? sample.peak_share(*cause) : 0; share > 0) {
                const Bottleneck what{group.substr(group.rfind('.') + 1), cause->name(), cause->description(),
                                      share};
                causes_.emplace(
                    without_agent(group + "." + cause->name()),
                    Counted{what, cause->role(), share * elapsed, sample.mean_share(*cause) * elapsed, 0});
            }
        }
    }
}

void Counters::add_contention(const Counters& everyone, double share) {
    constexpr double regular_user =
        0.1; // with a smaller part of a resource's work, it meets less of the rest
    for (auto& [name, own] : causes_) {
        if (const double all = everyone.peak(name); all > own.peak && name.rfind("generator.", 0) != 0) {
            own.others = (all - own.peak) * share * std::min(own.peak / all / regular_user, 1.0);
        }
    }
}

double Counters::operator[](const std::string& metric) const {
    const auto found = metrics_.find(metric);
    return found != metrics_.end() ? found->second : 0;
}

double Counters::lines(const std::string& block, const std::string& direction) const {
    return (*this)[block + "." + direction + "_bytes"] / line_size;
}

double Counters::spread(const std::string& cause) const {
    return peak(cause) > 0 ? mean(cause) / peak(cause) : 1;
}

const Counters::Counted& Counters::counted(const std::string& cause) const {
    static const Counted nothing{};
    const auto found = causes_.find(cause);
    return found != causes_.end() ? found->second : nothing;
}

} // namespace durango::detail
