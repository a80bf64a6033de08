/// What each `Cause` means for the verdict, and which parameters relieve it. A new cause needs a row in
/// `limit_rules.cpp`, unless its role is back-pressure or `occupied`; a test checks that.
#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace durango::detail {

/// The limits of one subsystem act on the same work, so the slowest sets its pace. How far different
/// subsystems work at the same time depends on the workload.
enum class Subsystem {
    serial, ///< none: nothing overlaps it
    memory,
    caches,
    commands,
    occupancy,
    vector_alu,
    scalar_alu,
    lds,
    scalar_cache,
    raster,
};

struct LimitRule {
    enum class Kind {
        rate,  ///< a resource serves one thing at a time, so the counted time is what it needs
        wait,  ///< something is full, which also happens when a later stage is slow
        other, ///< a formula in one of the `*_limits.cpp` covers it, or other causes say the same
    };

    std::string_view cause; ///< as `Counters` names it
    Kind kind = Kind::other;
    Subsystem subsystem = Subsystem::memory;
    std::vector<std::string_view> parameters = {}; ///< each halves it
    std::string_view instances = {};               ///< the parameter that gives the block more instances
};

const std::vector<LimitRule>& limit_rules();
/// Null if there is none.
const LimitRule* find_limit_rule(std::string_view cause);

/// For some causes, the parameters that set how often they occur, in ways that the counters cannot forecast.
/// A verdict rests on them, as it does on those in its limit's `Estimate`.
const std::map<std::string_view, std::vector<std::string_view>>& parameters_behind_causes();

} // namespace durango::detail
