#pragma once

#include <durango/core/attributes.hpp>

#include <optional>
#include <vector>

namespace durango {

/// Whose requests a measurement covers. The default covers all.
struct Selection {
    std::optional<AgentId> agent;
    std::optional<std::vector<StepId>> steps;

    bool is_everything() const { return !agent && !steps; }
};

namespace detail {

/// One `Value` for each agent and step.
template <class Value>
class Accounts {
public:
    Value& operator[](const Attributes& who) {
        if (who.agent >= values_.size() || who.step >= values_[who.agent].size()) {
            open(who);
        }
        return values_[who.agent][who.step];
    }

    template <class Visitor>
    void for_each(const Selection& selection, Visitor visit) const {
        for (std::size_t agent = 0; agent < values_.size(); ++agent) {
            if (!selection.agent || *selection.agent == agent) {
                for_each_step(values_[agent], selection, visit);
            }
        }
    }

private:
    template <class Visitor>
    static void for_each_step(const std::vector<Value>& values, const Selection& selection, Visitor& visit) {
        if (!selection.steps) {
            for (const Value& value : values) {
                visit(value);
            }
            return;
        }
        for (const StepId step : *selection.steps) {
            if (step < values.size()) {
                visit(values[step]);
            }
        }
    }

    [[gnu::noinline]] void open(const Attributes& who) {
        if (who.agent >= values_.size()) {
            values_.resize(who.agent + std::size_t{1});
        }
        values_[who.agent].resize(who.step + std::size_t{1});
    }

    std::vector<std::vector<Value>> values_;
};

} // namespace detail
} // namespace durango
