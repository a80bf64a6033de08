/// The arbiter that `priority_round_robin` makes. `InputArbiter` calls `enter` and `grant` directly, which
/// saves building a list of contenders.
#pragma once

#include <durango/core/arbiter.hpp>

namespace durango::detail {

class PriorityRoundRobin final : public Arbiter {
public:
    /// Orders the contenders of a round: by urgency, then by the time since a grant, then by port.
    using Rank = std::uint64_t;

    PriorityRoundRobin(std::size_t ports, unsigned patience);

    std::size_t choose(const std::vector<Contender>& contenders) override;

    /// Sets the priority of a port's next request.
    void set_priority(std::size_t index, std::uint8_t priority) {
        Rank& rank = ports_[index].rank;
        rank = Rank{priority} << urgency_shift | (rank & ~most_urgent);
    }

    /// Enters a port into a round. The highest rank wins.
    Rank enter(std::size_t index) {
        Port& port = ports_[index];
        return port.losses++ >= patience_ ? port.rank | most_urgent : port.rank;
    }

    /// Ends a round. Returns the port that has this rank.
    std::size_t grant(Rank best) {
        const std::size_t index = ~best & (max_ports - 1);
        ports_[index] = {seniority_of(index, ++grants_), 0};
        return index;
    }

private:
    struct Port {
        Rank rank;
        std::uint64_t losses;
    };

    static constexpr unsigned urgency_shift = 55;
    static constexpr Rank most_urgent = ~Rank{0} << urgency_shift;
    static constexpr std::uint64_t max_ports = 1U << 16;

    static Rank seniority_of(std::size_t index, std::uint64_t last_grant) {
        return ~(last_grant * max_ports + index) & ~most_urgent;
    }

    std::vector<Port> ports_;
    unsigned patience_;
    std::uint64_t grants_ = 0;
};

} // namespace durango::detail
