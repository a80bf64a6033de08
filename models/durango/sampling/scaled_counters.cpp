#include <durango/sampling/scaled_counters.hpp>

#include <cmath>

namespace durango::detail {
namespace {

bool is_scaled(const std::string& group, const Metric& metric, const Cause* cause) {
    if (group == "shader") {
        return metric.full_name().rfind("shader.wave_cycles", 0) == 0;
    }
    if (group == "cp") {
        return cause != nullptr && cause->name() == "wave_launch";
    }
    if (group == "raster" || group == "rb" || group == "cb" || group == "db") { // they work on every tile
        return cause != nullptr && cause->role() != Cause::Role::busy;
    }
    return metric.full_name() != "mcd.readonly_writes";
}

} // namespace

ScaledCounters::ScaledCounters(const StatisticsList& blocks) {
    for (const Statistics* block : blocks) {
        for (Metric* metric : block->metrics()) {
            auto* const cause = dynamic_cast<Cause*>(metric);
            if (!is_scaled(block->group(), *metric, cause)) {
                continue;
            }
            if (cause != nullptr) {
                causes_.push_back(cause);
            } else if (auto* const counter = dynamic_cast<Counter*>(metric)) {
                counters_.push_back(counter);
            }
        }
    }
    fractions_.resize(counters_.size());
}

Counter& ScaledCounters::find(const StatisticsList& blocks, const std::string& name) {
    for (const Statistics* block : blocks) {
        for (Metric* metric : block->metrics()) {
            if (metric->full_name() == name) {
                return dynamic_cast<Counter&>(*metric);
            }
        }
    }
    throw std::logic_error("there is no counter " + name);
}

/// It takes all of an agent's steps, since work also writes back the lines of earlier steps.
ScaledCounters::Values ScaledCounters::read(const std::vector<Attributes>& accounts) const {
    Values values;
    values.reserve(accounts.size() * (counters_.size() + causes_.size()) + causes_.size());
    for (const Attributes& who : accounts) {
        const Selection agent{who.agent, std::nullopt};
        for (const Counter* counter : counters_) {
            values.push_back(static_cast<double>(counter->total(agent)));
        }
        for (const Cause* cause : causes_) {
            values.push_back(static_cast<double>(cause->total(agent).value));
        }
    }
    for (const Cause* cause : causes_) {
        values.push_back(static_cast<double>(cause->total().value));
    }
    return values;
}

ScaledCounters::Values ScaledCounters::read_since(const Values& before,
                                                  const std::vector<Attributes>& accounts) const {
    Values values = read(accounts);
    std::transform(values.begin(), values.end(), before.begin(), values.begin(), std::minus<>());
    // A cause's overall time also has that of other agents, such as the display, which are never skipped.
    const std::size_t per_agent = counters_.size() + causes_.size();
    for (std::size_t cause = 0; cause < causes_.size(); ++cause) {
        double own = 0;
        for (std::size_t agent = 0; agent < accounts.size(); ++agent) {
            own += values[agent * per_agent + counters_.size() + cause];
        }
        double& overall = values[accounts.size() * per_agent + cause];
        overall = std::min(overall, own);
    }
    return values;
}

void ScaledCounters::add(const Values& amounts, const std::vector<Attributes>& accounts) {
    const auto whole = [](double amount) { return static_cast<std::uint64_t>(std::max(amount, 0.0)); };
    auto next = amounts.begin();
    for (const Attributes& who : accounts) {
        for (std::size_t index = 0; index < counters_.size(); ++index, ++next) {
            if (*next > 0) {
                const std::uint64_t count = whole(fractions_[index] += *next);
                fractions_[index] -= static_cast<double>(count);
                counters_[index]->add(who, count);
            }
        }
        for (Cause* cause : causes_) {
            if (const Time span{whole(*next++)}; span > Time{}) {
                cause->extend(who, span);
            }
        }
    }
    for (Cause* cause : causes_) {
        cause->extend(Time{whole(*next++)});
    }
}

} // namespace durango::detail
