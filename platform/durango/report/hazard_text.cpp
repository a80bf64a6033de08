#include <durango/report/hazard_text.hpp>

#include <durango/report/format.hpp>
#include <durango/report/race_text.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

std::string party_text(const Hazard::Party& party) {
    return party.step.empty() ? party.agent : fmt::format("{} (step {})", party.agent, party.step);
}

std::string holder_text(Holder holder) {
    return holder == Holder::dram || holder == Holder::esram ? to_text(holder) : "the " + to_text(holder);
}

std::string description_of(const Hazard& hazard) {
    const std::string writer = party_text(hazard.writer);
    const std::string other = party_text(hazard.other);
    switch (hazard.kind) {
    case HazardKind::stale_read:
        return fmt::format("{} read old bytes{} after {} wrote newer ones, which were in {}.", other,
                           hazard.older == Holder::none ? "" : " from " + holder_text(hazard.older), writer,
                           holder_text(hazard.newer));
    case HazardKind::lost_update:
        return fmt::format("{} wrote back a line of {}'s over the newer bytes of {}.",
                           holder_text(hazard.older), other, writer);
    case HazardKind::overwrite_in_use:
        return fmt::format("{} wrote bytes that unfinished work of {} reads.", writer, other);
    case HazardKind::readonly_write:
        break;
    }
    return fmt::format("{} wrote to a read-only page, and was refused.", writer);
}

std::string advice_for(const Hazard& hazard) {
    const std::string fix = name_of(hazard.fix, fixes());
    const std::string step = hazard.fix == Fix::flush_cpu_cache || hazard.fix == Fix::flush_gpu_caches
                                 ? fmt::format("'{}: {{resource: {}}}'", fix, hazard.resource)
                                 : in_quotes(fix);
    switch (hazard.kind) {
    case HazardKind::stale_read:
        return fmt::format("add {} between the write and the read.", step);
    case HazardKind::lost_update:
        return fmt::format("add {} before {} writes.", step, hazard.writer.agent);
    case HazardKind::overwrite_in_use:
        return "'wait' for that work before writing, or write another buffer.";
    case HazardKind::readonly_write:
        break;
    }
    return "give the resource memory that is not gpu_readonly.";
}

} // namespace

std::string explain(const Hazard& hazard, const Race* cause) {
    const bool reached_memory = cause == nullptr || cause->kind != RaceKind::not_mapped;
    return fmt::format("{} of {}, bytes {} to {}, first at {}: {} Fix: {}",
                       name_of(hazard.kind, hazard_kinds()), in_quotes(hazard.resource), hazard.offsets.first,
                       hazard.offsets.end - 1, duration(hazard.time_ns),
                       reached_memory ? description_of(hazard) : "it was used while it was not mapped.",
                       cause != nullptr ? advice_for(*cause) : advice_for(hazard));
}

std::string explain(const UnneededFlush& flush) {
    return fmt::format("{}: {}{} on {} took {}{}{}", flush.site.place, flush.site.step,
                       flush.site.resource.empty() ? "" : " of " + in_quotes(flush.site.resource),
                       flush.site.agent, duration(flush.time_ns),
                       flush.count > 1 ? fmt::format(" in {} runs", flush.count) : "",
                       flush.site.step == "flush_gpu_caches" ? "; a barrier would do" : "");
}

} // namespace durango::detail
