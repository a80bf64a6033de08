/// Collects the race detector's findings: one for each resource, fix, and pair of steps or source lines.
#pragma once

#include <durango/races/access.hpp>

#include <functional>
#include <set>

namespace durango::detail {

class RaceLog {
public:
    /// Gives the name of a resource, and the offset of an address in it.
    using Locate = std::function<std::pair<std::string, std::uint64_t>(ResourceId, std::uint64_t)>;

    struct Party {
        const Access& access;
        std::optional<CodePlace> instruction = {}; // by default, the one that has used the address
    };

    explicit RaceLog(Locate locate) : locate_(std::move(locate)) {}

    void add(RaceKind kind, RaceFix fix, std::uint64_t address, const Party& first, const Party& second,
             std::optional<RaceFix> flush = {});
    /// For two instructions of one command. The one that comes first in the code counts as the first.
    void add_within(RaceFix fix, std::uint64_t address, const Party& one, const Party& other);

    /// In the order in which they were found, without those that may only follow from another.
    std::vector<Race> findings() const;

private:
    /// An agent, a step's place and name, and a source line's file and number.
    using PartyKey = std::tuple<AgentId, std::string_view, std::string_view, unsigned, unsigned>;

    Race::Party describe(const Access& access, const CodePlace& instruction, std::uint64_t address) const;

    Locate locate_;
    std::map<std::pair<ResourceId, RaceFix>, std::set<std::pair<PartyKey, PartyKey>>> seen_;
    std::vector<Race> races_;
};

} // namespace durango::detail
