#include <durango/hazards/hazard_detector.hpp>

namespace durango {

void HazardDetector::on_event(const MemoryEvent& event) {
    using Kind = MemoryEvent::Kind;
    const Attributes& who = event.attributes;
    const Holder at = event.place.holder;
    if (event.kind == Kind::refusal) {
        report_({HazardKind::readonly_write,
                 Fix::none,
                 event.line,
                 event.bytes,
                 event.time,
                 {who.agent, who.step},
                 {}});
        return;
    }
    const bool is_on_gpu = fix_for(at) == Fix::flush_gpu_caches;
    const std::uint64_t line = is_on_gpu
                                   ? event.line
                                   : pages_
                                         .mapped_at(at == Holder::esram ? Location::esram : Location::dram,
                                                    PhysicalAddress{event.line})
                                         .value;
    const Page page = pages_.page_of(VirtualAddress{line});
    const bool will_be_refused =
        is_on_gpu && page.flags.gpu_readonly && (event.kind == Kind::write || event.kind == Kind::eviction);
    if (page.location == Location::unmapped || will_be_refused ||
        (event.kind == Kind::read && (who.polls || event.bytes == 0))) {
        return;
    }
    ByteMask excused = 0;
    if (event.kind == Kind::eviction || event.kind == Kind::invalidation) {
        if (event.prompted_by != 0) {
            flushes_.on_drop(event, line, staleness_.stale_in(event.place, line) & event.bytes);
        }
    } else if (who.origin.holder == Holder::none) {
        flushes_.on_access(event, line, page);
        excused = overwrites_.watches(who.resource) ? overwrites_.on_access(event, line) : 0;
    }
    // Nothing can be stale in a page that only memory has held, however much is written to it.
    const auto is_cache = [](Holder holder) { return fix_for(holder) != Fix::wait; };
    bool& was_cached = was_cached_[line / page_size];
    was_cached = was_cached || is_cache(at) || is_cache(who.origin.holder);
    if (was_cached) {
        staleness_.on_event(event, line, page, excused);
    }
}

} // namespace durango
