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
    /// Consecutive requests mostly have one agent and step, so the value in use is kept outside the table,
    /// where it costs no further miss in the host's cache.
    Value& operator[](const Attributes& who) {
        if (key_of(who.agent, who.step) != current_key_) {
            switch_to(who);
        }
        return current_;
    }

    template <class Visitor>
    void for_each(const Selection& selection, Visitor visit) const {
        for (std::size_t agent = 0; agent < agents_.size(); ++agent) {
            if (!selection.agent || *selection.agent == agent) {
                for_each_step(agents_[agent].entries, selection, [&](const Entry& entry) {
                    visit(key_of(agent, entry.step) == current_key_ ? current_ : entry.value);
                });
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
    static void for_each_step(const std::vector<Entry>& entries, const Selection& selection, Visitor visit) {
        if (!selection.steps) {
            for (const Entry& entry : entries) {
                visit(entry);
            }
        } else if (!entries.empty()) {
            for (const StepId step : *selection.steps) {
                const auto entry = std::lower_bound(entries.begin(), entries.end(), step);
                if (entry != entries.end() && entry->step == step) {
                    visit(*entry);
                }
            }
        }
    }

    static constexpr std::uint64_t no_key = ~std::uint64_t{0};
    static std::uint64_t key_of(std::uint64_t agent, StepId step) { return agent << 32 | step; }

    [[gnu::noinline]] void switch_to(const Attributes& who) {
        if (current_key_ != no_key) {
            OfAgent& previous = agents_[current_key_ >> 32];
            previous.entries[previous.last_index].value = std::move(current_);
        }
        current_key_ = key_of(who.agent, who.step);
        const bool is_known = who.agent < agents_.size() && agents_[who.agent].last_step == who.step;
        if (!is_known) {
            find_or_add(who);
        }
        OfAgent& agent = agents_[who.agent];
        current_ = std::move(agent.entries[agent.last_index].value);
    }

    [[gnu::noinline]] void find_or_add(const Attributes& who) {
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
    }

    std::uint64_t current_key_ = no_key;
    Value current_{};
    std::vector<OfAgent> agents_;
};

} // namespace detail
} // namespace durango
