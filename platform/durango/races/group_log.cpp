#include <durango/races/group_log.hpp>

#include <durango/races/race_detector.hpp>

namespace durango::detail {
namespace {

/// Reports each instruction once, if it uses bytes that the set of a conflicting part has.
void check_runs(const RunList& list, ByteSet FootprintPart::*set, RaceFix fix, RaceLog& log) {
    for (const RunList::Run& run : list.runs()) {
        Access& access = *run.part->access;
        AccessSite& site = access.sites[run.site];
        bool& has_raced = site.has_raced[fix == RaceFix::group_barrier ? 0 : 1];
        for (FootprintPart* other : run.part->conflicting) {
            if (const std::optional<std::uint64_t> address =
                    has_raced ? std::nullopt : (other->*set).first_in(run.range)) {
                log.add_within(fix, *address, {*other->access, other->access->place_at(*address)},
                               {access, site.place});
                has_raced = true;
            }
        }
    }
}

} // namespace

void RunList::merge() {
    const auto key_of = [](const Run& run) {
        return std::tuple{run.part->number, run.site, run.range.first};
    };
    std::sort(runs_.begin(), runs_.end(), [&](const Run& a, const Run& b) { return key_of(a) < key_of(b); });
    std::size_t kept = 0;
    for (const Run& run : runs_) {
        Run& last = runs_[kept];
        if (run.part == last.part && run.site == last.site && run.range.first >= last.range.first &&
            run.range.first <= last.range.end) {
            last.range.end = std::max(last.range.end, run.range.end);
        } else {
            runs_[++kept] = run;
        }
    }
    runs_.resize(kept + 1);
    merge_at_ = std::max(first_merge, 2 * runs_.size());
}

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
    auto left = std::count_if(waves_.begin(), waves_.end(),
                              [](const Wave& wave) { return !wave.memory.runs().empty(); });
    const bool compares = left > 1;
    for (Wave& wave : waves_) {
        left -= wave.memory.runs().empty() ? 0 : 1;
        if (compares) {
            check_runs(wave.memory, &FootprintPart::bytes_in_group, RaceFix::group_barrier, log);
        }
        for (const RunList::Run& run : wave.memory.runs()) {
            if (left > 0 && !run.part->conflicting.empty()) {
                run.part->bytes_in_group.add(run.range);
            }
            before_barrier_.add(run);
        }
        wave.memory.clear();
    }
    for (auto part = footprint.parts.begin(); compares && part != footprint.parts.end(); ++part) {
        part->bytes_in_group.take();
    }
}

void GroupLog::commit(Footprint& footprint) {
    compare_waves(footprint);
    check_runs(before_barrier_, &FootprintPart::bytes, RaceFix::split_work, footprint.detector.log);
    for (const RunList::Run& run : before_barrier_.runs()) {
        run.part->bytes.add(run.range);
    }
    before_barrier_.clear();
}

} // namespace durango::detail
