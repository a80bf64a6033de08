#include <durango/report/race_text.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// Where to make a change.
std::string step_text(const Race::Party& party) {
    return !party.place.empty()  ? party.place
           : !party.step.empty() ? fmt::format("step {} of {}", party.step, party.agent)
                                 : "the command of " + party.agent;
}

std::string instruction_text(const Race::Party& party) {
    return party.source.empty() ? "the " + name_of(party.access, access_types()) : party.source;
}

std::string access_text(const Race& race, const Race::Party& party) {
    std::vector<std::string> details;
    for (const std::string& detail :
         {party.step.empty() ? "" : "step " + party.step, party.place,
          party.source.empty() && !party.kernel.empty() ? "kernel " + party.kernel : party.source}) {
        if (!detail.empty()) {
            details.push_back(detail);
        }
    }
    const bool has_two_resources = race.first && race.first->resource != race.second.resource;
    return fmt::format("the {}{} by {}{}", name_of(party.access, access_types()),
                       has_two_resources ? " of " + in_quotes(party.resource) : "", party.agent,
                       details.empty() ? "" : " (" + joined(details) + ")");
}

std::string description_of(const Race& race) {
    const std::string first = race.first ? access_text(race, *race.first) : "";
    const std::string second = access_text(race, race.second);
    switch (race.kind) {
    case RaceKind::unflushed_write:
        return fmt::format("no flush is sure to come between {} and {}, which cannot see into its cache.",
                           first, second);
    case RaceKind::stale_copy:
        return fmt::format("{} may get an old copy that {} left in its cache.", second, first);
    case RaceKind::never_written:
        return fmt::format(
            "{} gets bytes that nothing has written since {}, and that may be another resource's.", second,
            first);
    case RaceKind::not_mapped:
        return fmt::format("{} comes {}, so it reaches no memory.", second,
                           race.first ? "after " + first : "before any 'map_esram'");
    case RaceKind::feedback:
        return fmt::format("{} is in a shader of the draw that has it as its target.", second);
    case RaceKind::aliased:
        return fmt::format("{} gets the bytes of {}, which lies in the same memory.", second, first);
    default:
        break;
    }
    return fmt::format("nothing orders {} and {}{}.", first, second,
                       race.fix == RaceFix::group_barrier ? " in another wave of the group"
                       : race.fix == RaceFix::split_work  ? " in another group"
                                                          : "");
}

std::string flush_text(RaceFix flush, const std::string& resource) {
    const std::string step = name_of(flush, race_fixes());
    return flush == RaceFix::write_barrier ? in_quotes(step)
                                           : fmt::format("'{}: {{resource: {}}}'", step, resource);
}

std::string advice_to_wait(const Race& race) {
    const Race::Party& first = *race.first;
    return fmt::format("put {}a 'signal' after {}{}, and a 'wait' for it before {}.{}",
                       race.flush ? flush_text(*race.flush, first.resource) + " and then " : "",
                       first.agent == "display" ? "the flip that replaces the one at " : "", step_text(first),
                       step_text(race.second),
                       race.kind == RaceKind::write_after_read
                           ? " If the read is meant to get the new bytes, let it wait instead."
                           : "");
}

} // namespace

std::string advice_for(const Race& race) {
    const std::string second = step_text(race.second);
    switch (race.fix) {
    case RaceFix::wait:
        return advice_to_wait(race);
    case RaceFix::barrier:
        return fmt::format("put a 'barrier' before {}.", second);
    case RaceFix::group_barrier:
        return fmt::format("put a barrier of the group into the kernel, between {} and {}.",
                           instruction_text(*race.first), instruction_text(race.second));
    case RaceFix::split_work:
        return "give each group bytes of its own, use atomics, or move one of the two to a later step, "
               "behind a "
               "'barrier'.";
    case RaceFix::write_first:
        return fmt::format("clear or write it before {}.", second);
    case RaceFix::map_first:
        return fmt::format("put 'map_esram: {{resource: {}}}' before {}.", race.resource, second);
    case RaceFix::unmap_later:
        return fmt::format("move the 'unmap_esram' at {} behind {}.", step_text(*race.first), second);
    case RaceFix::second_surface:
        return "draw to a second surface, or read from a copy.";
    case RaceFix::move_resource:
        return fmt::format("place {} and {} apart, or move {} before {}. A barrier does not help.",
                           in_quotes(race.first->resource), in_quotes(race.second.resource), second,
                           step_text(*race.first));
    default:
        break;
    }
    const std::string flush = flush_text(race.fix, race.first->resource);
    return race.kind == RaceKind::unflushed_write
               ? fmt::format("put {} right after {}, before any signal or fence.", flush,
                             step_text(*race.first))
               : fmt::format("put {} right before {}.", flush, second);
}

std::string explain(const Race& race) {
    const bool is_share = race.resource == lds_name || race.resource == gds_name;
    return fmt::format("{} of {}, at byte {}: {} Fix: {}", name_of(race.kind, race_kinds()),
                       is_share ? "the " + race.resource : in_quotes(race.resource), race.offset,
                       description_of(race), advice_for(race));
}

} // namespace durango::detail
