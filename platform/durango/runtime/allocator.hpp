#pragma once

#include <durango/memory/page_table.hpp>

#include <map>

namespace durango {

/// Allocates virtual addresses, and backs each page with DRAM or ESRAM.
/// A DRAM page's virtual and physical addresses are equal modulo channels x interleave, so the virtual
/// address determines the memory channel.
class Allocator {
public:
    struct Limits {
        Bytes dram;
        Bytes esram;
        unsigned dram_channels;
        Bytes dram_interleave{256};
    };

    /// Throws `InputError` for zero channels, or an interleave that does not divide a page.
    Allocator(PageTable& table, const Limits& limits);

    /// `pages` says where each page goes. Throws `InputError`, and maps nothing, if they do not fit.
    /// Pages in the GDS map it from its start; they are shared, and never released.
    VirtualAddress allocate(const std::vector<Location>& pages, const PageFlags& flags = {});
    VirtualAddress allocate(Bytes size, const PageFlags& flags = {});
    /// Maps ESRAM to the `pages` of an allocation that are marked `Location::esram`, or unmaps it if `maps`
    /// is false.
    /// Throws `InputError`, and changes nothing, if there is too little.
    void remap_esram(VirtualAddress base, const std::vector<Location>& pages, const PageFlags& flags,
                     bool maps);
    /// Gives the page at `address` a new frame in `location`, or none. Throws `InputError`, and changes
    /// nothing, if there is none left.
    void remap(VirtualAddress address, Location location, const PageFlags& flags);
    /// Unmaps an allocation and frees its frames. No cache may still hold dirty lines of it. Throws
    /// `InputError` for addresses beyond those that it has allocated.
    void release(VirtualAddress base, Bytes size);
    Bytes used(Location location) const {
        return Bytes{(location == Location::dram ? dram_ : esram_).used() * page_size};
    }

private:
    /// The page frames of one memory. A frame's class is its number modulo `taken.size()`, and a virtual page
    /// needs a frame of its own class (page colouring).
    struct Frames {
        const char* name;
        std::uint64_t capacity;
        std::vector<std::uint64_t> taken;
        std::multimap<std::uint64_t, std::uint64_t> freed = {}; // by class

        std::uint64_t take(std::uint64_t virtual_page);
        std::uint64_t used() const;
        bool overflows() const;
        [[noreturn]] void refuse(std::uint64_t pages) const;
        /// Throws `InputError` if the frames taken since `before` exceed the capacity.
        void check(const Frames& before) const;
    };

    PageTable& table_;
    Frames dram_;
    Frames esram_;
    std::uint64_t next_page_;
};

} // namespace durango
