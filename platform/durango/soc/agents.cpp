#include <durango/soc/agents.hpp>

#include <durango/core/names.hpp>

#include <array>

namespace durango {
namespace {

/// Agents whose names differ only in a number. A family without `count` is one agent with a bare name.
struct Family {
    const char* name;
    AgentKind kind;
    unsigned first = 0;
    unsigned count = 0;
    bool draws = false;
};

constexpr std::array<Family, 10> families{{{"southbridge", AgentKind::device},
                                           {"audio", AgentKind::device},
                                           {"gen", AgentKind::generator, 0, 64},
                                           {"graphics", AgentKind::queue, 0, 0, true},
                                           {"compute", AgentKind::queue, 0, 16},
                                           {"cpu", AgentKind::core, 0, 64},
                                           {"dma", AgentKind::dma, 1, 4},
                                           {"system", AgentKind::dma, 4},
                                           {"display", AgentKind::display},
                                           {"graphics1", AgentKind::queue, 0, 0, true}}};

const std::vector<Agent>& all_agents() {
    static const std::vector<Agent> all = [] {
        std::vector<Agent> agents;
        for (const Family& family : families) {
            for (unsigned unit = family.first; unit < family.first + std::max(family.count, 1U); ++unit) {
                agents.push_back({family.name + (family.count > 0 ? std::to_string(unit) : ""), family.kind,
                                  static_cast<AgentId>(agents.size() + 1), unit, family.draws});
            }
        }
        return agents;
    }();
    return all;
}

} // namespace

const Agent& find_agent(const std::string& name) {
    std::vector<std::string> names;
    for (const Agent& agent : all_agents()) {
        if (agent.name == name) {
            return agent;
        }
        names.push_back(agent.name);
    }
    std::vector<std::string> ranges;
    ranges.reserve(families.size());
    for (const Family& family : families) {
        ranges.push_back(family.name + (family.count > 0 ? std::to_string(family.first) + " and up" : ""));
    }
    throw InputError(detail::unknown_name("agent", name, names) + " Expected one of " +
                     detail::joined(ranges));
}

const Agent* agent_with(AgentId id) {
    return id >= 1 && id <= all_agents().size() ? &all_agents()[id - 1U] : nullptr;
}

} // namespace durango
