#include <durango/core/arbiter.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/round_robin.hpp>

#include <algorithm>

namespace durango {
namespace detail {

PriorityRoundRobin::PriorityRoundRobin(std::size_t ports, unsigned patience) : patience_(patience) {
    if (ports > max_ports) {
        throw InputError("an arbiter has " + std::to_string(ports) + " ports; expected at most " +
                         std::to_string(max_ports));
    }
    for (std::size_t index = 0; index < ports; ++index) {
        ports_.push_back({seniority_of(index, 0), 0});
    }
}

std::size_t PriorityRoundRobin::choose(const std::vector<Contender>& contenders) {
    std::size_t winner = 0;
    Rank best = 0;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        set_priority(contenders[index].port, contenders[index].priority);
        if (const Rank rank = enter(contenders[index].port); rank > best) {
            best = rank;
            winner = index;
        }
    }
    grant(best);
    return winner;
}

} // namespace detail

ArbiterFactory priority_round_robin(unsigned patience) {
    return [patience](std::size_t ports) {
        return std::make_unique<detail::PriorityRoundRobin>(ports, patience);
    };
}

} // namespace durango
