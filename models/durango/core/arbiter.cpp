#include <durango/core/arbiter.hpp>

#include <algorithm>

namespace durango {
namespace {

class PriorityRoundRobin final : public Arbiter {
public:
    PriorityRoundRobin(std::size_t ports, unsigned patience) : ports_(ports), patience_(patience) {}

    std::size_t choose(const std::vector<Contender>& contenders) override {
        std::size_t winner = 0;
        for (std::size_t index = 1; index < contenders.size(); ++index) {
            winner = outranks(contenders[index], contenders[winner]) ? index : winner;
        }
        for (const Contender& contender : contenders) {
            ++ports_[contender.port].losses;
        }
        ports_[contenders[winner].port] = {++grants_, 0};
        return winner;
    }

private:
    struct Port {
        std::uint64_t last_grant = 0;
        unsigned losses = 0;
    };

    unsigned urgency(const Contender& contender) const {
        return ports_[contender.port].losses >= patience_ ? ~0U : contender.priority;
    }

    bool outranks(const Contender& a, const Contender& b) const {
        if (urgency(a) != urgency(b)) {
            return urgency(a) > urgency(b);
        }
        return ports_[a.port].last_grant < ports_[b.port].last_grant;
    }

    std::vector<Port> ports_;
    unsigned patience_;
    std::uint64_t grants_ = 0;
};

} // namespace

ArbiterFactory priority_round_robin(unsigned patience) {
    return [patience](std::size_t ports) { return std::make_unique<PriorityRoundRobin>(ports, patience); };
}

} // namespace durango
