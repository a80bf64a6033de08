/// Turns a plan into the text of a legal scenario, and the bytes that the scenario must end with.
#pragma once

#include "plan.hpp"

#include <set>

namespace durango::soak {

struct Scenario {
    /// The first bytes of a resource.
    struct Expected {
        ByteString bytes;
        std::vector<bool> is_known; ///< false for the padding of a depth surface, which a clear may write
    };

    /// Its `expect` keys name the files `RESOURCE.expected`, which hold those bytes.
    std::string text;
    std::map<std::string, Expected> expected;
    std::set<std::string> raced_on; ///< resources, if a needed step is left out
};

/// What to leave out, to make an illegal scenario.
enum class Omission {
    none,
    flushes,     ///< shows that the check of the data can fail
    needed_step, ///< one wait or barrier, without which there is a race
};

Scenario make_scenario(const Plan& original, Omission omission);

} // namespace durango::soak
