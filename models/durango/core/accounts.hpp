/// Storage for a metric's values, separately for each agent and step. Like all of `core/`, it is for every
/// block: the other files here have time, payloads, the TLM ports and parameters.
#pragma once

#include <durango/core/attributes.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace durango {

/// Selects the requests that a measurement covers. The default selects all.
struct Selection {
    std::optional<AgentId> agent;
    std::optional<std::vector<StepId>> steps;

    bool is_everything() const { return !agent && !steps; }
};

namespace detail {

/// One `Value` for each agent and step. Only the pairs that have been used take memory.
template <class Value>
class Accounts {
public:
    Accounts() = default;
    Accounts(Accounts&&) noexcept = default; // a copy would point into the original
    Accounts& operator=(Accounts&&) noexcept = default;

    /// Consecutive requests mostly have one agent and step, so the last value used is tried first.
    Value& operator[](const Attributes& who) {
        const std::uint64_t key = std::uint64_t{who.agent} << 32 | who.step;
        if (key != last_key_) {
            last_value_ = &find(who);
            last_key_ = key;
        }
        return *last_value_;
    }

    template <class Visitor>
    void for_each(const Selection& selection, Visitor visit) const {
        for (std::size_t agent = 0; agent < agents_.size(); ++agent) {
            if (!selection.agent || *selection.agent == agent) {
                for_each_step(agents_[agent].entries, selection, visit);
            }
        }
    }

private:
    struct Entry {
        StepId step;
        Value value;

        bool operator<(StepId other) const { return step < other; }
    };

    /// Each agent remembers its last step too, since the requests of several agents alternate.
    struct OfAgent {
        std::vector<Entry> entries; // sorted by step
        std::uint64_t last_step = ~std::uint64_t{0};
        std::size_t last_index = 0;
    };

    template <class Visitor>
    static void for_each_step(const std::vector<Entry>& entries, const Selection& selection, Visitor& visit) {
        if (!selection.steps) {
            for (const Entry& entry : entries) {
                visit(entry.value);
            }
        } else if (!entries.empty()) {
            for (const StepId step : *selection.steps) {
                const auto entry = std::lower_bound(entries.begin(), entries.end(), step);
                if (entry != entries.end() && entry->step == step) {
                    visit(entry->value);
                }
            }
        }
    }

    [[gnu::noinline]] Value& find(const Attributes& who) {
        if (who.agent < agents_.size()) {
            if (OfAgent& agent = agents_[who.agent]; agent.last_step == who.step) {
                return agent.entries[agent.last_index].value;
            }
        }
        return find_or_add(who);
    }

    [[gnu::noinline]] Value& find_or_add(const Attributes& who) {
        if (who.agent >= agents_.size()) {
            agents_.resize(who.agent + std::size_t{1});
        }
        OfAgent& agent = agents_[who.agent];
        auto entry = std::lower_bound(agent.entries.begin(), agent.entries.end(), who.step);
        if (entry == agent.entries.end() || entry->step != who.step) {
            entry = agent.entries.insert(entry, {who.step, {}});
        }
        agent.last_step = who.step;
        agent.last_index = static_cast<std::size_t>(entry - agent.entries.begin());
        return entry->value;
    }

    std::uint64_t last_key_ = ~std::uint64_t{0};
    Value* last_value_ = nullptr;
    std::vector<OfAgent> agents_;
};

} // namespace detail
} // namespace durango
