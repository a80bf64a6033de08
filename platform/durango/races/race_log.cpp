#include <durango/races/race_log.hpp>

#include <durango/isa/source_lines.hpp>
#include <durango/soc/agents.hpp>

namespace durango::detail {
namespace {

isa::SourceLine source_of(const CodePlace& instruction) {
    return instruction.code != nullptr ? isa::source_line_at(*instruction.code, instruction.offset)
                                       : isa::SourceLine{};
}

/// A finding may follow from one of a lower rank on the same resource: an unordered read may come before the
/// write, and so find the memory unwritten.
unsigned rank_of(const Race& race) {
    if (is_unordered(race.kind) || race.kind == RaceKind::feedback) {
        return race.fix == RaceFix::wait || race.kind == RaceKind::feedback ? 0 : 1;
    }
    return race.kind == RaceKind::not_mapped ? 1 : 2;
}

} // namespace

void RaceLog::add(RaceKind kind, RaceFix fix, std::uint64_t address, const Party& first, const Party& second,
                  std::optional<RaceFix> flush) {
    constexpr std::size_t most_for_a_resource_and_fix = 8;
    // A race between two resources goes under the same one, whichever came first.
    const ResourceId resource =
        is_unordered(kind) ? std::min(first.access.resource, second.access.resource) : second.access.resource;
    std::set<std::pair<PartyKey, PartyKey>>& seen = seen_[{resource, fix}];
    if (seen.size() == most_for_a_resource_and_fix) {
        return;
    }
    const auto instruction_of = [address](const Party& party) {
        return party.instruction ? *party.instruction : party.access.place_at(address);
    };
    const auto key_of = [&](const Party& party) {
        const Task::Origin& origin = party.access.task->origin;
        const isa::SourceLine line = source_of(instruction_of(party));
        return PartyKey{origin.agent, origin.place, origin.name, line.file, line.line};
    };
    if (!seen.insert(std::minmax({key_of(first), key_of(second)})).second) {
        return;
    }
    auto [name, offset] = locate_(resource, address);
    races_.push_back({kind, fix, flush, std::move(name), offset,
                      fix == RaceFix::map_first
                          ? std::nullopt
                          : std::optional(describe(first.access, instruction_of(first), address)),
                      describe(second.access, instruction_of(second), address)});
}

void RaceLog::add_within(RaceFix fix, std::uint64_t address, const Party& one, const Party& other) {
    const bool is_in_order = one.instruction->offset <= other.instruction->offset;
    const Party& first = is_in_order ? one : other;
    const Party& second = is_in_order ? other : one;
    add(race_between(first.access.kind, second.access.kind), fix, address, first, second);
}

Race::Party RaceLog::describe(const Access& access, const CodePlace& instruction,
                              std::uint64_t address) const {
    const Task::Origin& origin = access.task->origin;
    const Agent* const agent = agent_with(origin.agent);
    const std::string agent_name = agent != nullptr ? agent->name : "host";
    const isa::SourceLine line = source_of(instruction);
    return {access.kind,
            locate_(access.resource, address).first,
            agent_name,
            std::string(origin.name),
            origin.place != agent_name ? std::string(origin.place) : "",
            std::string(instruction.kernel),
            line.line != 0 ? instruction.code->files[line.file] + ":" + std::to_string(line.line) : ""};
}

std::vector<Race> RaceLog::findings() const {
    std::map<std::string, unsigned> lowest_ranks;
    for (const Race& race : races_) {
        for (const std::string& resource : {race.resource, race.second.resource}) {
            unsigned& lowest = lowest_ranks.try_emplace(resource, rank_of(race)).first->second;
            lowest = std::min(lowest, rank_of(race));
        }
    }
    std::vector<Race> kept;
    std::copy_if(races_.begin(), races_.end(), std::back_inserter(kept), [&](const Race& race) {
        return is_unordered(race.kind) || rank_of(race) == lowest_ranks[race.resource];
    });
    return kept;
}

} // namespace durango::detail
