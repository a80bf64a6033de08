/// The agents that can issue requests, by the names that scenarios and parameters use.
#pragma once

#include <durango/core/attributes.hpp>

#include <string>

namespace durango {

enum class AgentKind {
    generator, ///< `gen0`..: a traffic generator at the MCDs' entry
    device,    ///< `southbridge` and `audio`: clients of the MCT
    queue,     ///< `graphics`, `graphics1` and `compute0`..: a queue of the command processor
    core,      ///< `cpu0`..
    dma,       ///< `dma1` to `dma4`, and `system`, which shares engine 4
    display,
};

struct Agent {
    std::string name;
    AgentKind kind;
    AgentId id;         ///< never 0, which is the default for a host's requests
    unsigned unit;      ///< which core or engine
    bool draws = false; ///< it is one of the two graphics queues
};

/// Throws `InputError` with the nearest valid name.
const Agent& find_agent(const std::string& name);
/// Null if no agent has that identifier.
const Agent* agent_with(AgentId id);

} // namespace durango
