#include <durango/hazards/flush_audit.hpp>

#include <algorithm>

namespace durango::detail {

std::size_t FlushAudit::number_of(const FlushSite& site) {
    const auto [entry, is_new] = numbers_.try_emplace(site, entries_.size() + 1);
    if (is_new) {
        entries_.push_back({{site, 0, {}}});
    }
    return entry->second;
}

void FlushAudit::add_time(std::size_t flush, Time time) {
    ++entries_[flush - 1].cost.count;
    entries_[flush - 1].cost.time += time;
}

void FlushAudit::on_drop(const MemoryEvent& event, std::uint64_t line, ByteMask stale) {
    const Holder holder = event.place.holder;
    const Job* job = jobs_.find(event.prompted_by);
    // A barrier would drop the shaders' other caches too.
    if (job == nullptr || job->flush == 0 || (serves_shaders(holder) && holder != Holder::tcc)) {
        return;
    }
    std::forward_list<Ghost>& ghosts = ghosts_[line];
    auto ghost = std::find_if(ghosts.begin(), ghosts.end(),
                              [holder](const Ghost& one) { return one.holder == holder; });
    if (ghost == ghosts.end()) {
        ghost = ghosts.insert_after(ghosts.before_begin(), {0, 0, 0, 0, holder});
    }
    // An earlier flush of the line could have left it to this one.
    ghost->flush = static_cast<std::uint32_t>(job->flush);
    ghost->agent = event.attributes.agent;
    ghost->stale |= stale;
    ghost->dirty |= event.kind == MemoryEvent::Kind::eviction ? event.bytes : 0;
}

void FlushAudit::on_access(const MemoryEvent& event, std::uint64_t line, const Page& page) {
    std::forward_list<Ghost>* ghosts = ghosts_.find(line);
    if (ghosts == nullptr) {
        return;
    }
    const Holder at = event.place.holder;
    const bool writes = event.kind == MemoryEvent::Kind::write;
    for (Ghost& ghost : *ghosts) {
        bool passes_through = at == ghost.holder || (ghost.holder == Holder::tcc && serves_shaders(at));
        if (ghost.holder == Holder::cpu_cache) {
            passes_through = passes_through || page.flags.gpu_coherent || event.attributes.coherent;
        } else if (ghost.holder == Holder::write_combining) {
            passes_through = event.attributes.agent == ghost.agent;
        }
        ByteMask suffering = ghost.dirty & event.bytes;
        if (passes_through && writes) {
            // The CPU writes back whole lines, with whatever is stale in them.
            suffering = ghost.holder == Holder::cpu_cache ? ghost.stale & ~event.bytes : 0;
            ghost.stale &= ~event.bytes;
        } else if (passes_through) {
            suffering = ghost.stale & event.bytes;
        } else if (writes && ghost.holder != Holder::write_combining) {
            ghost.stale |= event.bytes;
        }
        if (suffering != 0) {
            entries_[ghost.flush - 1].needed = true;
            ghost.flush = 0;
        }
    }
    ghosts->remove_if([](const Ghost& ghost) { return ghost.flush == 0; });
}

std::vector<FlushCost> FlushAudit::unneeded() const {
    std::vector<FlushCost> all;
    for (const Entry& entry : entries_) {
        if (!entry.needed && entry.cost.count > 0) {
            all.push_back(entry.cost);
        }
    }
    return all;
}

} // namespace durango::detail
