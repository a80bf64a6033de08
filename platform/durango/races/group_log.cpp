#include <durango/races/group_log.hpp>

#include <durango/races/race_detector.hpp>

namespace durango::detail {
namespace {

/// Scattered runs miss the host's caches. This lets the misses of a batch overlap.
void prefetch_runs(const RunList::Batch& batch, const ByteSet& bytes) {
    for (const RunList::Run run : batch) {
        bytes.prefetch(run.range().first);
    }
}

/// Reports each instruction once, if it uses bytes that the set of a conflicting part has.
void check_runs(const RunList& list, ByteSet FootprintPart::*set, RaceFix fix, RaceLog& log) {
    list.for_each_batch([&](const RunList::Batch& batch) {
        Access& access = *batch.part.access;
        AccessSite& site = access.sites[batch.site];
        bool& has_raced = site.has_raced[fix == RaceFix::group_barrier ? 0 : 1];
        for (const FootprintPart* other : batch.part.conflicting) {
            const ByteSet& bytes = other->*set;
            prefetch_runs(batch, bytes);
            for (const auto* run = batch.begin(); run != batch.end() && !has_raced && !bytes.empty(); ++run) {
                if (const std::uint64_t address = bytes.first_in(run->range()); address < run->range().end) {
                    log.add_within(fix, address, {*other->access, other->access->place_at(address)},
                                   {access, site.place});
                    has_raced = true;
                }
            }
        }
    });
}

void add_runs(const RunList::Batch& batch, ByteSet& bytes) {
    prefetch_runs(batch, bytes);
    for (const RunList::Run run : batch) {
        bytes.add(run.range());
    }
}

} // namespace

void GroupLog::start(unsigned waves, Bytes lds) {
    waves_.resize(waves);
    lds_logs_.clear();
    for (std::size_t index = 0; index < waves && lds > Bytes{}; ++index) {
        waves_[index].lds.reset(lds);
        lds_logs_.push_back(&waves_[index].lds);
    }
    running_ = waves;
    at_barrier_ = 0;
}

void GroupLog::on_barrier(Footprint& footprint) {
    if (++at_barrier_ >= running_) {
        at_barrier_ = 0;
        compare_waves(footprint);
        for (Wave& wave : waves_) {
            before_barrier_.append(wave.memory);
            wave.memory.clear();
        }
    }
}

bool GroupLog::on_end(Footprint& footprint) {
    if (--running_ == 0) {
        commit(footprint);
    } else if (at_barrier_ == running_) {
        on_barrier(footprint);
    }
    return running_ == 0;
}

void GroupLog::compare_waves(Footprint& footprint) {
    RaceLog& log = footprint.detector.log;
    if (const std::optional<LdsLog::Conflict> conflict = LdsLog::check(lds_logs_)) {
        conflict->report(footprint.task, log);
    }
    auto left =
        std::count_if(waves_.begin(), waves_.end(), [](const Wave& wave) { return !wave.memory.empty(); });
    if (left < 2) {
        return;
    }
    for (const Wave& wave : waves_) {
        left -= wave.memory.empty() ? 0 : 1;
        check_runs(wave.memory, &FootprintPart::bytes_in_group, RaceFix::group_barrier, log);
        wave.memory.for_each_batch([left](const RunList::Batch& batch) {
            if (left > 0 && !batch.part.conflicting.empty()) {
                add_runs(batch, batch.part.bytes_in_group);
            }
        });
    }
    for (FootprintPart& part : footprint.parts) {
        part.bytes_in_group.clear();
    }
}

void GroupLog::commit(Footprint& footprint) {
    compare_waves(footprint);
    const auto for_each_list = [this](const auto& visit) {
        visit(before_barrier_);
        for (Wave& wave : waves_) {
            visit(wave.memory);
        }
    };
    for_each_list([&](const RunList& list) {
        check_runs(list, &FootprintPart::bytes, RaceFix::split_work, footprint.detector.log);
    });
    for_each_list([](RunList& list) {
        list.for_each_batch([](const RunList::Batch& batch) { add_runs(batch, batch.part.bytes); });
        list.clear();
    });
}

} // namespace durango::detail
