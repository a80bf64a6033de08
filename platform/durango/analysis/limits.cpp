#include <durango/analysis/limits.hpp>

#include <durango/analysis/limit_list.hpp>

namespace durango::detail {

/// From memory back to the sources, since a wait depends on the limits behind it.
std::vector<Limit> find_limits(const Counters& counters, const Reliefs& machine, double spans) {
    LimitList list(counters, machine, spans);
    list.add_rules(LimitRule::Kind::rate);
    add_memory_limits(list);
    add_queue_limits(list);
    add_source_limits(list);
    list.add_rules(LimitRule::Kind::wait);
    return std::move(list.limits);
}

} // namespace durango::detail
