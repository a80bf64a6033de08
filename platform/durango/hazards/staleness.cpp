#include <durango/hazards/staleness.hpp>

#include <algorithm>

namespace durango::detail {
namespace {

bool is_memory(Holder holder) {
    return holder == Holder::dram || holder == Holder::esram || holder == Holder::gds;
}

/// Whether a reader's cache would get the newest bytes from `newer` if it fetched them now.
bool reaches(Holder reader, Holder newer, const Page& page) {
    if (newer == Holder::cpu_cache) {
        return page.flags.gpu_coherent || reader == Holder::cpu_cache;
    }
    return serves_shaders(newer) ? serves_shaders(reader) : fix_for(newer) == Fix::wait;
}

} // namespace

void Staleness::on_event(const MemoryEvent& event, std::uint64_t line, const Page& page,
                         ByteMask already_reported) {
    using Kind = MemoryEvent::Kind;
    if (event.kind == Kind::metadata_write ||
        (event.kind == Kind::write && event.attributes.origin.holder == Holder::none)) {
        note_write(records_[line], event);
        return;
    }
    Record* record = records_.find(line);
    if (record == nullptr || (record->written == 0 && record->copies.empty())) {
        return;
    }
    if (event.kind == Kind::read) {
        read(*record, event, line, page, already_reported);
    } else if (event.kind == Kind::write) {
        write_back(*record, event, line, page);
    } else if (event.kind == Kind::fill) {
        const Copy arrived = take(*record, event.place, Copy::State::arriving);
        transfer(arrived, find_or_add_copy(*record, event.place, Copy::State::held), event.bytes);
    } else if (event.kind == Kind::eviction) {
        Copy leaving = find_or_add_copy(*record, event.place, Copy::State::held);
        leaving.state = Copy::State::leaving;
        leaving.carried = event.bytes;
        record->copies.push_back(leaving);
    } else {
        take(*record, event.place, Copy::State::held);
    }
}

const Staleness::Write& Staleness::writer_of(const Record& record, ByteMask bytes) {
    const auto earlier = std::find_if(record.earlier.begin(), record.earlier.end(),
                                      [bytes](const Write& write) { return (write.bytes & bytes) != 0; });
    return (record.last.bytes & bytes) != 0 || earlier == record.earlier.end() ? record.last : *earlier;
}

Holder Staleness::newest_holder(const Record& record, ByteMask bytes, const Page& page) {
    if ((record.stale_in_memory & bytes) == 0) {
        return page.location == Location::esram ? Holder::esram
               : page.location == Location::gds ? Holder::gds
                                                : Holder::dram;
    }
    const Holder holder = writer_of(record, record.stale_in_memory & bytes).holder;
    const bool is_leaving_tcp = std::any_of(record.copies.begin(), record.copies.end(), [](const Copy& copy) {
        return copy.place.holder == Holder::tcp && copy.state == Copy::State::leaving;
    });
    return holder == Holder::tcp && !is_leaving_tcp ? Holder::tcc : holder;
}

Staleness::Copy Staleness::untracked_copy(const Record& record, Place place, Copy::State state) {
    return {state == Copy::State::leaving ? 0 : record.written, place, state, place.holder};
}

Staleness::Copy& Staleness::find_or_add_copy(Record& record, Place place, Copy::State state) {
    const auto newest = std::find_if(record.copies.rbegin(), record.copies.rend(), [=](const Copy& copy) {
        return copy.place == place && copy.state == state;
    });
    if (newest != record.copies.rend()) {
        return *newest;
    }
    return record.copies.emplace_back(untracked_copy(record, place, state));
}

/// Takes `bytes` from the oldest such copy that carries any of them, and removes the copy when none are left.
/// Write-backs of different bytes can pass each other, and one write-back can arrive in several parts.
Staleness::Copy Staleness::take(Record& record, Place place, Copy::State state, ByteMask bytes) {
    const auto oldest = std::find_if(record.copies.begin(), record.copies.end(), [=](const Copy& copy) {
        return copy.place == place && copy.state == state && (copy.carried & bytes) != 0;
    });
    if (oldest == record.copies.end()) {
        return untracked_copy(record, place, state);
    }
    const Copy copy = *oldest;
    oldest->carried &= ~bytes;
    if (oldest->carried == 0) {
        record.copies.erase(oldest);
    }
    return copy;
}

/// The bytes whose last write was a shader's store that has already reached the L2.
ByteMask Staleness::stored_last_by_a_tcp(const Record& record) {
    ByteMask bytes = record.last.holder == Holder::tcp ? record.last.bytes : 0;
    for (const Write& write : record.earlier) {
        bytes |= write.holder == Holder::tcp ? write.bytes : 0;
    }
    for (const Copy& copy : record.copies) {
        if (copy.place.holder == Holder::tcp && copy.state == Copy::State::leaving) {
            bytes &= ~(copy.carried & ~copy.stale);
        }
    }
    return bytes;
}

/// What a read at `place` gets. A CPU cache may answer from a write-back that is on its way.
Staleness::Copy Staleness::source_at(const Record& record, Place place, ByteMask bytes, const Page& page) {
    if (is_memory(place.holder)) {
        const ByteMask stale = record.stale_in_memory & bytes;
        return {stale, place, Copy::State::held, Holder::none,
                stale != 0 ? newest_holder(record, stale, page) : Holder::none};
    }
    const Copy* leaving = nullptr;
    for (const Copy& copy : record.copies) {
        if (copy.place == place && copy.state == Copy::State::held) {
            return copy;
        }
        if (copy.place == place && copy.state == Copy::State::leaving) {
            leaving = &copy;
        }
    }
    return leaving != nullptr ? *leaving : untracked_copy(record, place, Copy::State::held);
}

void Staleness::transfer(const Copy& from, Copy& to, ByteMask bytes) {
    to.stale = (to.stale & ~bytes) | (from.stale & bytes);
    if ((from.stale & bytes) != 0) {
        to.kept_by = from.kept_by;
        to.missed_in = from.missed_in;
    }
}

void Staleness::note_write(Record& record, const MemoryEvent& event) {
    const Attributes& who = event.attributes;
    record.written |= event.bytes;
    for (Copy& copy : record.copies) {
        copy.stale |= event.bytes;
        copy.kept_by = copy.state == Copy::State::leaving ? copy.kept_by : copy.place.holder;
        copy.missed_in = Holder::none;
    }
    record.stale_in_memory |= event.bytes;
    if (event.kind == MemoryEvent::Kind::write) {
        (is_memory(event.place.holder) ? record.stale_in_memory
                                       : find_or_add_copy(record, event.place, Copy::State::held).stale) &=
            ~event.bytes;
    }

    for (Write& write : record.earlier) {
        write.bytes &= ~event.bytes;
    }
    record.earlier.remove_if([](const Write& write) { return write.bytes == 0; });
    record.last.bytes &= ~event.bytes;
    const bool is_same_writer = record.last.agent == who.agent && record.last.step == who.step &&
                                record.last.holder == event.place.holder;
    if (!is_same_writer && record.last.bytes != 0) {
        record.earlier.push_front(record.last);
    }
    record.last = {event.bytes | (is_same_writer ? record.last.bytes : 0), event.time, who.step, who.agent,
                   event.place.holder};
}

void Staleness::read(Record& record, const MemoryEvent& event, std::uint64_t line, const Page& page,
                     ByteMask already_reported) const {
    const Attributes& who = event.attributes;
    const Copy source = source_at(record, event.place, event.bytes, page);
    if (who.origin.holder != Holder::none) {
        transfer(source, find_or_add_copy(record, who.origin, Copy::State::arriving), event.bytes);
        return;
    }
    const ByteMask stale = source.stale & event.bytes & ~already_reported;
    if (stale == 0) {
        return;
    }
    const Write& write = writer_of(record, stale);
    const auto report = [&](Fix fix, Holder newer, Holder older) {
        report_({HazardKind::stale_read,
                 fix,
                 line,
                 stale,
                 event.time,
                 {write.agent, write.step},
                 {who.agent, who.step},
                 newer,
                 older});
    };
    if (source.missed_in != Holder::none) {
        report(fix_for(source.missed_in), source.missed_in, Holder::none);
        return;
    }
    const Holder newer = newest_holder(record, stale, page);
    const bool is_reachable = reaches(source.kept_by, newer, page);
    if (!is_reachable) {
        report(fix_for(newer), newer, Holder::none);
    }
    // The write-back of a coherent page drops the CPU's copy by itself.
    if (is_reachable || !(source.kept_by == Holder::cpu_cache && page.flags.gpu_coherent)) {
        const bool is_among_shaders = serves_shaders(source.kept_by) && serves_shaders(write.holder);
        report(is_among_shaders ? Fix::barrier : fix_for(source.kept_by), newer, source.kept_by);
    }
}

void Staleness::write_back(Record& record, const MemoryEvent& event, std::uint64_t line,
                           const Page& page) const {
    const Attributes& who = event.attributes;
    Copy arrived = take(record, who.origin, Copy::State::leaving, event.bytes);
    ByteMask& stale = is_memory(event.place.holder)
                          ? record.stale_in_memory
                          : find_or_add_copy(record, event.place, Copy::State::held).stale;
    const ByteMask lost = arrived.stale & event.bytes & ~stale;
    if (who.origin.holder == Holder::tcp) {
        // The L2 puts racing stores in order, so the last to arrive is the newest. That holds even if the L2
        // has evicted the other in between.
        arrived.stale &= ~lost;
        if ((arrived.stale & event.bytes) != 0) {
            arrived.stale &= ~stored_last_by_a_tcp(record);
        }
    } else if (lost != 0) {
        const Write& write = writer_of(record, lost);
        const Holder older = who.origin.holder == Holder::mct ? arrived.kept_by : who.origin.holder;
        report_({HazardKind::lost_update,
                 fix_for(older),
                 line,
                 lost,
                 event.time,
                 {write.agent, write.step},
                 {who.agent, who.step},
                 newest_holder(record, lost, page),
                 older});
        // No copy is correct now. Stop tracking these bytes, so that the same mistake is reported only once.
        record.written &= ~lost;
        record.stale_in_memory &= ~lost;
        arrived.stale &= ~lost;
        for (Copy& copy : record.copies) {
            copy.stale &= ~lost;
        }
    }
    stale = (stale & ~event.bytes) | (arrived.stale & event.bytes);
    for (Copy& copy : record.copies) {
        const bool is_destination = copy.place == event.place && copy.state == Copy::State::held;
        if (is_destination && (arrived.stale & event.bytes) != 0 && copy.place.holder == Holder::mct) {
            copy.kept_by = who.origin.holder;
        } else if (is_memory(event.place.holder) && copy.state == Copy::State::held &&
                   copy.missed_in != Holder::none) {
            copy.kept_by = copy.place.holder; // memory is up to date, so the fix is to invalidate this copy
            copy.missed_in = Holder::none;
        }
    }
}

} // namespace durango::detail
