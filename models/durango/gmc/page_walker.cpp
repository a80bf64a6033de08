#include <durango/gmc/page_walker.hpp>

#include <utility>

namespace durango::detail {
namespace {

constexpr std::uint64_t entries_per_line = line_size / 8;
constexpr std::uint64_t pages_per_table = 512;

std::uint64_t table_line_of(std::uint64_t page) {
    return page / entries_per_line;
}

/// The directory's lines are numbered after those of all tables.
std::uint64_t directory_line_of(std::uint64_t page) {
    return table_line_of(PageTable::address_limit / page_size) + page / pages_per_table / entries_per_line;
}

} // namespace

PageWalker::PageWalker(const McdConfig& config)
    : pages_(config.tlb_entries), lines_(config.walk_cache_lines),
      reads_memory_(static_cast<bool>(config.table_address)), latency_(config.tlb_miss_latency),
      walk_ends_(config.walk_limit) {}

bool PageWalker::has_line(std::uint64_t line) {
    if (lines_.find(line) != nullptr) {
        return true;
    }
    const bool is_left_from_before = lines_.has_vacancy_for(line);
    if (is_left_from_before) {
        lines_.insert(line, {});
    }
    return is_left_from_before;
}

std::optional<PageWalker::Lookup> PageWalker::look_up(std::uint64_t page, Cycles now) {
    if (const Cycles* ready = pages_.find(page)) {
        return Lookup{false, std::max(now, *ready)};
    }
    if (reads_memory_ && !has_line(table_line_of(page))) {
        return std::nullopt;
    }
    Cycles& end = walk_ends_[oldest_walk_];
    oldest_walk_ = (oldest_walk_ + 1) % walk_ends_.size();
    end = std::max(end, now) + latency_;
    pages_.insert(page, end);
    return Lookup{true, end};
}

[[gnu::noinline]] std::optional<std::uint64_t> PageWalker::wait(const Waiter& waiter) {
    const std::uint64_t table_line = table_line_of(waiter.page);
    const std::uint64_t directory_line = directory_line_of(waiter.page);
    // Requests for one page stay in order, since all join the read of its table's line once there is one.
    const bool knows_table = waiters_.count(table_line) != 0 || has_line(directory_line);
    const std::uint64_t line = knows_table ? table_line : directory_line;
    std::vector<Waiter>& waiters = waiters_[line];
    waiters.push_back(waiter);
    return waiters.size() == 1 ? std::optional(line) : std::nullopt;
}

std::vector<PageWalker::Waiter> PageWalker::fill(std::uint64_t line) {
    lines_.insert(line, {});
    return std::move(waiters_.extract(line).mapped());
}

void PageWalker::clear() {
    pages_.clear();
    lines_.clear();
}

} // namespace durango::detail
