/// The TLB of an MCD, and the page walks behind it. The page table has two levels with entries of 8 bytes, as
/// in AMD's Linux driver for this generation: a directory, and tables of 512 pages. A walk reads the line of
/// each level that the walker's own cache lacks. Walks that need the same line share one read.
/// That cache starts warm, as earlier frames would leave it: until it is full, it holds any line that is
/// wanted.
#pragma once

#include <durango/core/transaction.hpp>
#include <durango/gmc/mcd_config.hpp>
#include <durango/gmc/routing.hpp>
#include <durango/gmc/tlb.hpp>

#include <optional>
#include <unordered_map>

namespace durango {

class McdChannel;

namespace detail {

class PageWalker {
public:
    struct Lookup {
        bool missed;
        Cycles ready; ///< a hit on a page whose walk is under way waits for that walk
    };

    /// A request that waits for a line of the page table.
    struct Waiter {
        McdChannel* channel;
        Transaction* request;
        Route route;
        std::uint64_t page;
    };

    explicit PageWalker(const McdConfig& config);

    /// Gives nothing if the page table has to be read first; then call `wait`.
    std::optional<Lookup> look_up(std::uint64_t page, Cycles now);

    /// Sets a request aside. Returns the line of the page table to read, unless its read is under way.
    std::optional<std::uint64_t> wait(const Waiter& waiter);

    /// Takes a line that has been read. Returns the requests that waited for it, in their order.
    std::vector<Waiter> fill(std::uint64_t line);

    /// Empties the TLB. The cache of lines is then warm again, as at the start.
    void clear();

private:
    bool has_line(std::uint64_t line);

    Tlb pages_;
    Tlb lines_;
    bool reads_memory_;
    Cycles latency_;
    std::vector<Cycles> walk_ends_; // of the latest walks, as many as can overlap
    std::size_t oldest_walk_ = 0;
    std::unordered_map<std::uint64_t, std::vector<Waiter>> waiters_; // by the line that is being read
};

} // namespace detail
} // namespace durango
