/// For each byte of memory, the last write and the reads since then. It checks every new access against them.
/// An access replaces those that it makes irrelevant, so the history does not grow with the length of a run.
#pragma once

#include <durango/races/byte_set.hpp>
#include <durango/races/race_log.hpp>

namespace durango::detail {

class AccessHistory {
public:
    AccessHistory(const PageTable& pages, RaceLog& log) : page_table_(pages), log_(log) {}

    /// Call it when the access's command ends, so that all that precedes it has been added.
    void add(const std::shared_ptr<const Access>& access, ByteSet::Pages bytes);
    void add(const TargetUse& target);
    /// Checks without adding.
    void check(const Access& access, const ByteSet::Pages& bytes);

    /// `kind` is one of the three fixes that flush.
    void add_flush(const std::shared_ptr<const Task>& task, RaceFix kind, AddressRange range);

    void forget(AddressRange range);

    /// Calls `visit` with each access to the range, and the flushes that have followed it.
    using Visitor = std::function<void(const Access&, const std::vector<const Task*>&)>;
    void for_each_access(AddressRange range, const Visitor& visit) const;

    /// The `Task::flush` of each flush that an access has relied on.
    const std::set<std::size_t>& needed_flushes() const { return needed_flushes_; }

private:
    struct Flush {
        std::shared_ptr<const Task> task;
        AddressRange offsets;
    };

    struct Entry {
        std::shared_ptr<const Access> access;
        PageBytes bytes;
        bool found_data = false;    // a write came before it
        bool is_stale_copy = false; // only the copy in its cache is left, and memory has been written since
        std::vector<Flush> flushes = {}; // of its cache: the first that follow it on each timeline
    };

    /// Where an access meets an entry.
    struct Overlap {
        const Entry& entry;
        const Access& access;
        std::uint64_t page;
        const PageBytes& bytes;

        std::uint64_t address() const { return page * page_size + bytes.bounds().first; }
    };

    using Entries = std::vector<Entry>;

    PageFlags flags_of(std::uint64_t page) const {
        return page_table_.page_of(VirtualAddress{page * page_size}).flags;
    }

    // access_history.cpp
    void add_to_page(std::uint64_t page, Entry added);
    void forget_targets_in(AddressRange range);

    // access_checks.cpp
    void check(const Overlap& overlap);
    void check_within_task(const Overlap& overlap);
    void report_unordered(const Overlap& overlap);
    void require_flush(const Overlap& overlap, RaceKind kind);

    const PageTable& page_table_;
    RaceLog& log_;
    std::map<std::uint64_t, Entries> pages_;
    std::vector<TargetUse> targets_; // the newest, if nothing has used or flushed their pages since
    std::set<std::size_t> needed_flushes_;
};

} // namespace durango::detail
