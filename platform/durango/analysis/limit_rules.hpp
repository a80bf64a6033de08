/// What each `Cause` means for the verdict, and which parameters relieve it. A new cause needs a row in
/// `limit_rules.cpp`, unless its role is back-pressure or `occupied`; a test checks that.
#pragma once

#include <durango/analysis/latency_path.hpp>

namespace durango::detail {

/// The stages that work passes, in order. One that is held up holds up those before it.
enum class Depth {
    source,
    stages,
    quads,
    rasteriser,
    launch,
    shader,
    texture,
    exports,
    cache,
    mcd,
    bus,
    mct,
    dram
};

struct LimitRule {
    enum class Kind {
        rate,    ///< a resource that serves one thing at a time
        window,  ///< a limit on what is in flight, which also fills when a later stage is slow
        latency, ///< a wait for a round trip, which `path` divides among its parameters
        none,    ///< other causes say the same in more detail
    };

    std::string block; ///< a group of statistics; `generator` stands for every agent's
    std::string cause;
    Kind kind;
    Depth depth;
    std::vector<std::string> parameters = {}; ///< each relieves it; the verdict takes the first that can
    LatencyPath path = LatencyPath::none;     ///< for a window, this applies if it is never full
};

const std::vector<LimitRule>& limit_rules();
/// Null if there is none.
const LimitRule* find_limit_rule(const std::string& group, const std::string& cause);
/// Its row, or for a cause that has none, one that follows from its role and names no parameter.
LimitRule limit_rule_for(const std::string& group, const Cause& cause);

} // namespace durango::detail
