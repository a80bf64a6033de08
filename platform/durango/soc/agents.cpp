#include <durango/soc/agents.hpp>

#include <durango/core/names.hpp>

namespace durango {
namespace {

constexpr unsigned generators = 64;
constexpr unsigned compute_queues = 16;

std::vector<Agent> all_agents() {
    std::vector<Agent> agents;
    const auto add = [&](const std::string& name, AgentKind kind) {
        agents.push_back({name, kind, static_cast<AgentId>(agents.size() + 1)});
    };
    add("southbridge", AgentKind::device);
    add("audio", AgentKind::device);
    for (unsigned index = 0; index < generators; ++index) {
        add("gen" + std::to_string(index), AgentKind::generator);
    }
    add("graphics", AgentKind::queue);
    for (unsigned index = 0; index < compute_queues; ++index) {
        add("compute" + std::to_string(index), AgentKind::queue);
    }
    return agents;
}

} // namespace

const Agent& find_agent(const std::string& name) {
    static const std::vector<Agent> agents = all_agents();
    std::vector<std::string> names;
    for (const Agent& agent : agents) {
        if (agent.name == name) {
            return agent;
        }
        names.push_back(agent.name);
    }
    throw InputError(detail::unknown_name("agent", name, names) + " Expected graphics, compute0 to compute" +
                     std::to_string(compute_queues - 1) + ", gen0 to gen" + std::to_string(generators - 1) +
                     ", southbridge or audio");
}

} // namespace durango
