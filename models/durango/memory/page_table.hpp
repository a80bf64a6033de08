/// The page table: each 64 KiB virtual page is in DRAM, in ESRAM, in the GDS, or unmapped.
#pragma once

#include <durango/core/units.hpp>
#include <durango/memory/sparse_array.hpp>

#include <array>
#include <functional>

namespace durango {

using VirtualAddress = Count<struct VirtualAddressKind>;

/// DRAM, ESRAM and the GDS each count from zero.
using PhysicalAddress = Count<struct PhysicalAddressKind>;

constexpr std::uint64_t page_size = std::uint64_t{64} * 1024;

enum class Location : std::uint8_t { unmapped, dram, esram, gds };

struct PageFlags {
    bool cpu_cached = false; ///< otherwise the CPU combines its writes
    bool gpu_coherent = false;
    bool gpu_readonly = false;
    bool gpu_execute = false;
    bool not_graphics = false; ///< mapped without MEM_GRAPHICS

    /// Only plain graphics pages are stored unencrypted.
    constexpr bool encrypted() const { return not_graphics || gpu_readonly || gpu_coherent || gpu_execute; }
};

struct Page {
    Location location = Location::unmapped;
    PageFlags flags;
    PhysicalAddress base;

    PhysicalAddress translate(VirtualAddress address) const {
        return base + PhysicalAddress{address.value % page_size};
    }
};

class PageTable {
public:
    static constexpr std::uint64_t address_limit = std::uint64_t{1} << 48;

    /// Sets the entry of the page that holds `address`. Replacing a mapping invalidates DMI first.
    /// Throws `InputError` if either address is not below `address_limit`.
    void map(VirtualAddress address, const Page& page);

    /// Calls `handler` before any existing mapping changes, for as long as the caller keeps the result.
    [[nodiscard]] std::shared_ptr<void> on_remap(std::function<void()> handler) const;

    /// The virtual address at which a physical address was last mapped. One that never was maps to page 0.
    VirtualAddress mapped_at(Location location, PhysicalAddress address) const {
        const std::uint64_t* page =
            owners_[static_cast<std::size_t>(location)].find(address.value / page_size);
        return VirtualAddress{(page != nullptr ? *page * page_size : 0) + address.value % page_size};
    }

    Page page_of(VirtualAddress address) const {
        const Page* page = pages_.find(address.value / page_size);
        return page != nullptr ? *page : Page{};
    }

private:
    detail::SparseArray<Page, 4096> pages_;
    std::array<detail::SparseArray<std::uint64_t, 4096>, 4> owners_; // by location
    mutable std::vector<std::weak_ptr<std::function<void()>>> remap_handlers_;
};

} // namespace durango
