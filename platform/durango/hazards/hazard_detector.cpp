#include <durango/hazards/hazard_detector.hpp>

#include <durango/hazards/staleness.hpp>

namespace durango {

HazardDetector::HazardDetector(const PageTable& pages, const Jobs& jobs, const IncidentHandler& report)
    : pages_(pages), report_(report), staleness_(std::make_unique<detail::Staleness>(report)),
      overwrites_(jobs, report), flushes_(jobs) {}

HazardDetector::~HazardDetector() = default;

void HazardDetector::on_event(const MemoryEvent& event) {
    using Kind = MemoryEvent::Kind;
    const Attributes& who = event.attributes;
    const Holder at = event.place.holder;
    const bool is_virtual = fix_for(at) == Fix::flush_gpu_caches || at == Holder::mcd;
    const Location memory = at == Holder::esram ? Location::esram
                            : at == Holder::gds ? Location::gds
                                                : Location::dram;
    const std::uint64_t line =
        is_virtual ? event.line : pages_.mapped_at(memory, PhysicalAddress{event.line}).value;
    History& history = histories_[line / page_size];
    history.cached = history.cached || fix_for(at) != Fix::wait || fix_for(who.origin.holder) != Fix::wait;
    // A page that no cache has held cannot have stale copies, so its writes need no tracking.
    history.written = history.written ||
                      (history.cached && (event.kind == Kind::write || event.kind == Kind::metadata_write));
    history.flushed = history.flushed || event.prompted_by != 0;
    if (event.kind == Kind::rejected_write) {
        report_({HazardKind::readonly_write,
                 Fix::none,
                 line,
                 event.bytes,
                 event.time,
                 {who.agent, who.step},
                 {}});
    } else if (history.written || history.flushed || overwrites_.watches(who.resource)) {
        examine(event, line, is_virtual, history);
    }
}

void HazardDetector::examine(const MemoryEvent& event, std::uint64_t line, bool is_on_gpu, History history) {
    using Kind = MemoryEvent::Kind;
    const Attributes& who = event.attributes;
    const Page page = pages_.page_of(VirtualAddress{line});
    const bool will_be_rejected =
        is_on_gpu && (page.flags.gpu_readonly || page.location == Location::unmapped) &&
        event.kind != Kind::invalidation && event.kind != Kind::fill && event.kind != Kind::read;
    if (will_be_rejected || (event.kind == Kind::read && (who.polls || event.bytes == 0))) {
        return;
    }
    ByteMask already_reported = 0;
    if (event.kind == Kind::eviction || event.kind == Kind::invalidation) {
        if (event.prompted_by != 0) {
            flushes_.on_drop(event, line, staleness_->stale_in(event.place, line) & event.bytes);
        }
    } else if (who.origin.holder == Holder::none && event.kind != Kind::metadata_write) {
        if (history.flushed) {
            flushes_.on_access(event, line, page);
        }
        already_reported = overwrites_.watches(who.resource) ? overwrites_.on_access(event, line) : 0;
    }
    if (history.written) {
        staleness_->on_event(event, line, page, already_reported);
    }
}

} // namespace durango
