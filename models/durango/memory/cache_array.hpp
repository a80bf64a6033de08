/// The tags and bytes of a set-associative cache, without any timing.
#pragma once

#include <durango/core/prefetch.hpp>
#include <durango/memory/cache_geometry.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/page_set.hpp>

namespace durango::detail {

struct alignas(host_line_size) CacheLine {
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};

    std::uint64_t address = vacant;
    ByteMask valid = 0;
    ByteMask dirty = 0;
    Attributes owner;
    bool locked = false; // a fill is on its way, so it cannot be evicted

    void* waiters = nullptr; // what waits for the fill; for use by the cache that owns the array
    LineData data{};
};

class CacheArray {
public:
    /// The cache is one of `slices`, which interleave the address space like memory channels.
    explicit CacheArray(const CacheGeometry& geometry, unsigned slices = 1);

    /// The host memory that a cache takes, without a replacement policy.
    static Bytes host_memory(const CacheGeometry& geometry) {
        return Bytes{geometry.lines() * (sizeof(CacheLine) + sizeof(Order) + 1) +
                     geometry.lines() / geometry.ways * sizeof(Set)};
    }

    /// The same request is looked up several times before it is accepted, so the last miss is remembered.
    /// Debug reads search every cache, including those that have never held a line.
    CacheLine* find(std::uint64_t line) {
        return line == last_miss_ || accesses_ == 0 ? nullptr : search(line);
    }
    void touch(const CacheLine& line);
    void evict_first(const CacheLine& line) { make_oldest(index_of(line)); }

    /// False if every way of the line's set is locked.
    bool has_way_for(std::uint64_t line) {
        const Set& set = sets_[set_of(line)];
        prefetch(lines_[set.oldest]);
        prefetch(order_[set.oldest]);
        return set.locked < ways_;
    }

    /// The way to replace for `line`. The caller evicts its contents, then calls `assign`.
    CacheLine& victim_for(std::uint64_t line, const Attributes& requester);
    void assign(CacheLine& way, std::uint64_t line, const Attributes& owner);
    void drop(CacheLine& line);
    void set_locked(CacheLine& line, bool locked) {
        sets_[way_count_.quotient(index_of(line))].locked += locked ? 1U : ~0U;
        line.locked = order_[index_of(line)].locked = locked;
    }

    void list_pages(PageSet& pages) const {
        for (const CacheLine& line : lines_) {
            if (line.address != CacheLine::vacant) {
                pages.add(line.address);
            }
        }
    }

    std::vector<CacheLine>& lines() { return lines_; }
    std::uint32_t index_of(const CacheLine& line) const {
        return static_cast<std::uint32_t>(&line - lines_.data());
    }

private:
    using Index = std::uint32_t;

    /// The ways of a set form a circular list in LRU order.
    struct Order {
        Index set;
        Index older;
        Index newer;
        bool locked = false;
    };
    /// Kept only for a custom replacement policy.
    struct Ages {
        std::uint64_t assigned_at = 0;
        std::uint64_t used_at = 0;
    };

    struct Set {
        Index oldest;
        unsigned locked = 0;
    };

    static std::uint8_t tag_hash_of(std::uint64_t line) {
        return static_cast<std::uint8_t>(line * 0x9E3779B97F4A7C15 >> 56);
    }

    /// A request looks up its line several times, so the last answer is kept.
    std::size_t set_of(std::uint64_t line) {
        if (line != last_line_) {
            last_line_ = line;
            last_set_ = compute_set_of(line);
        }
        return last_set_;
    }
    std::size_t compute_set_of(std::uint64_t line) const;
    CacheLine* search(std::uint64_t line);
    CacheLine& choose_victim(Index oldest, const Attributes& requester);
    void make_oldest(Index way);

    unsigned ways_;
    bool hashed_;
    Divisor way_count_;
    Divisor set_count_;
    Interleave slices_;
    std::vector<CacheLine> lines_;
    std::vector<std::uint8_t> tag_hashes_; // a byte for each way, so that `memchr` can search a set
    std::vector<Order> order_;
    std::vector<Ages> ages_;
    std::vector<Set> sets_;
    std::uint64_t accesses_ = 0;
    std::uint64_t last_line_ = CacheLine::vacant;
    std::size_t last_set_ = 0;
    std::uint64_t last_miss_ = CacheLine::vacant;
    std::unique_ptr<ReplacementPolicy> policy_;
    std::vector<Resident> residents_;
};

} // namespace durango::detail
