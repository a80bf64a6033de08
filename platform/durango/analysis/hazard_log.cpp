#include <durango/analysis/hazard_log.hpp>

#include <durango/core/clock.hpp>

namespace durango::detail {

void HazardLog::add(const Incident& incident, Where where) {
    const auto span = static_cast<std::uint64_t>(line_size - lowest_bit(incident.bytes)) -
                      static_cast<unsigned>(__builtin_clzll(incident.bytes));
    const AddressRange offsets{where.offset, where.offset + span};
    for (Entry& entry : entries_) {
        if (entry.resource == where.resource && entry.first.kind == incident.kind &&
            entry.first.fix == incident.fix) {
            entry.offsets = {std::min(entry.offsets.first, offsets.first),
                             std::max(entry.offsets.end, offsets.end)};
            ++entry.count;
            return;
        }
    }
    entries_.push_back({incident, where.resource, offsets, 1});
}

std::vector<Hazard> HazardLog::findings(const std::vector<Resource>& resources, const StepBook& steps) const {
    const auto describe = [&](Party party) {
        const Agent* agent = agent_with(party.agent);
        return Hazard::Party{agent != nullptr ? agent->name : "", steps.name_of(party.step)};
    };
    std::vector<Hazard> all;
    all.reserve(entries_.size());
    for (const auto& [first, resource, offsets, count] : entries_) {
        all.push_back({first.kind, first.fix, resources[resource].name, offsets, count,
                       Resolution::of_kernel().nanoseconds(first.time), describe(first.writer),
                       describe(first.other), first.newer, first.older});
    }
    return all;
}

void match_hazards(const std::vector<ExpectedHazard>& expected, Results& results) {
    for (const ExpectedHazard& wanted : expected) {
        bool occurred = false;
        for (Hazard& hazard : results.hazards) {
            if (hazard.kind == wanted.kind && hazard.resource == wanted.resource &&
                hazard.fix == wanted.fix.value_or(hazard.fix)) {
                hazard.expected = occurred = true;
            }
        }
        if (!occurred) {
            results.missing_hazards.push_back(
                wanted.place + ": there was no " + name_of(wanted.kind, hazard_kinds()) + " of " +
                in_quotes(wanted.resource) +
                (wanted.fix ? " with the fix " + name_of(*wanted.fix, fixes()) : ""));
        }
    }
}

} // namespace durango::detail
