#include <durango/races/footprint.hpp>

#include <durango/races/race_detector.hpp>

namespace durango::detail {

FootprintPart* Footprint::part_for(ResourceId resource, AccessType kind, AccessPath path,
                                   Granularity granularity) {
    for (FootprintPart& part : parts) {
        const Access& access = *part.access;
        if (access.resource == resource && access.kind == kind && access.path == path &&
            access.granularity == granularity) {
            return &part;
        }
    }
    const RaceDetector::ResourceFacts facts = detector.facts_of(resource);
    if (!facts.is_tracked) {
        return nullptr;
    }
    FootprintPart& added = parts.emplace_back();
    added.number = parts.size();
    added.access = std::make_shared<Access>(Access{task, resource, kind, path, facts.is_placed, granularity});
    for (FootprintPart& part : parts) {
        const Access& access = *part.access;
        if (access.resource == resource && access.path == path && access.granularity == Granularity::bytes &&
            granularity == Granularity::bytes && kinds_conflict(access.kind, kind)) {
            part.conflicting.push_back(&added);
            if (&part != &added) {
                added.conflicting.push_back(&part);
            }
        }
    }
    return &added;
}

void Footprint::add(ResourceId resource, AddressRange range, AccessType kind, AccessPath path,
                    Granularity granularity) {
    if (FootprintPart* const part = part_for(resource, kind, path, granularity)) {
        part->bytes.add(range);
    }
}

void Footprint::add_target(ResourceId resource, AddressRange range, AccessPath path, bool reads,
                           bool writes) {
    if (writes) {
        allow_writes(range);
    }
    if (reads || writes) {
        const Access access{task,
                            resource,
                            writes ? AccessType::write : AccessType::read,
                            path,
                            detector.facts_of(resource).is_placed,
                            Granularity::target};
        targets.push_back({std::make_shared<Access>(access), range, reads && writes});
    }
}

bool Footprint::may_write(AddressRange range) const {
    return std::any_of(writable_.begin(), writable_.end(),
                       [range](AddressRange one) { return one.overlaps(range); });
}

} // namespace durango::detail
