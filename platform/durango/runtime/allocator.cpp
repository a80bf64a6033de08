#include <durango/runtime/allocator.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>
#include <durango/isa/gds_aperture.hpp>

#include <algorithm>
#include <numeric>

namespace durango {
namespace {

/// Well above zero, so that an offset mistaken for an address finds nothing mapped.
constexpr std::uint64_t first_page = gibibytes(4).value / page_size;

/// The pages after which the interleave starts on channel 0 again.
std::size_t period_in_pages(unsigned channels, Bytes interleave) {
    if (channels == 0) {
        throw InputError("the allocator has 0 DRAM channels; expected at least 1");
    }
    if (interleave.value == 0 || page_size % interleave.value != 0) {
        throw InputError("the allocator's interleave is " + to_text(interleave) +
                         "; expected one that divides 64 KiB");
    }
    return channels / std::gcd<std::uint64_t>(channels, page_size / interleave.value);
}

} // namespace

std::uint64_t Allocator::Frames::take(std::uint64_t virtual_page) {
    const std::uint64_t residue = virtual_page % taken.size();
    if (const auto spare = freed.find(residue); spare != freed.end()) {
        return freed.extract(spare).mapped();
    }
    return taken[residue]++ * taken.size() + residue;
}

std::uint64_t Allocator::Frames::used() const {
    return std::accumulate(taken.begin(), taken.end(), std::uint64_t{0}) - freed.size();
}

bool Allocator::Frames::overflows() const {
    for (std::size_t residue = 0; residue < taken.size(); ++residue) {
        if (taken[residue] > 0 && (taken[residue] - 1) * taken.size() + residue >= capacity) {
            return true;
        }
    }
    return false;
}

void Allocator::Frames::refuse(std::uint64_t pages) const {
    const auto size = [](std::uint64_t count) {
        return to_text(Bytes{std::min(count, Bytes::max().value / page_size) * page_size});
    };
    throw InputError("it needs " + size(pages) + " of " + name +
                     ", in pages of 64 KiB; expected at most the " + size(capacity - used()) +
                     " that is left of " + size(capacity));
}

void Allocator::Frames::check(const Frames& before) const {
    if (overflows()) {
        before.refuse(used() - before.used());
    }
}

Allocator::Allocator(PageTable& table, const Limits& limits)
    : table_(table), dram_{"the title's DRAM", limits.dram.value / page_size,
                           std::vector<std::uint64_t>(
                               period_in_pages(limits.dram_channels, limits.dram_interleave))},
      esram_{"ESRAM", limits.esram.value / page_size, {0}}, next_page_(first_page) {}

VirtualAddress Allocator::allocate(Bytes size, const PageFlags& flags) {
    const std::uint64_t pages = size.value / page_size + (size.value % page_size != 0 ? 1 : 0);
    if (pages > dram_.capacity - dram_.used()) {
        dram_.refuse(pages);
    }
    return allocate(std::vector(pages, Location::dram), flags);
}

VirtualAddress Allocator::allocate(const std::vector<Location>& pages, const PageFlags& flags) {
    if (std::count(pages.begin(), pages.end(), Location::gds) > 0) {
        if (pages.size() > 1) {
            throw InputError("the GDS is one page; expected at most 64 KiB, all of it there");
        }
        const VirtualAddress aperture{std::uint64_t{detail::isa::gds_aperture} << 32};
        table_.map(aperture, {Location::gds, {}, {}});
        return aperture;
    }
    // Starting in the least used class keeps the classes evenly used.
    const auto least_used = static_cast<std::size_t>(
        std::min_element(dram_.taken.begin(), dram_.taken.end()) - dram_.taken.begin());
    std::uint64_t first = next_page_;
    while (first % dram_.taken.size() != least_used) {
        ++first;
    }

    Frames dram = dram_;
    Frames esram = esram_;
    std::vector<Page> entries(pages.size());
    for (std::size_t index = 0; index < pages.size(); ++index) {
        if (pages[index] != Location::unmapped) {
            const std::uint64_t frame = (pages[index] == Location::dram ? dram : esram).take(first + index);
            entries[index] = {pages[index], flags, PhysicalAddress{frame * page_size}};
        }
    }
    dram.check(dram_);
    esram.check(esram_);
    dram_ = dram;
    esram_ = esram;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        table_.map(VirtualAddress{(first + index) * page_size}, entries[index]);
    }
    next_page_ = first + pages.size();
    return VirtualAddress{first * page_size};
}

void Allocator::remap_esram(VirtualAddress base, const std::vector<Location>& pages, const PageFlags& flags,
                            bool maps) {
    std::vector<VirtualAddress> changing;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        const VirtualAddress address = base + VirtualAddress{index * page_size};
        if (pages[index] == Location::esram &&
            (table_.page_of(address).location == Location::unmapped) == maps) {
            changing.push_back(address);
        }
    }
    Frames after = esram_;
    for (std::size_t count = 0; maps && count < changing.size(); ++count) {
        after.take(0);
    }
    after.check(esram_);
    for (const VirtualAddress address : changing) {
        if (maps) {
            table_.map(address, {Location::esram, flags, PhysicalAddress{esram_.take(0) * page_size}});
        } else {
            release(address, Bytes{page_size});
        }
    }
}

void Allocator::remap(VirtualAddress address, Location location, const PageFlags& flags) {
    Page page;
    if (location != Location::unmapped) {
        Frames& frames = location == Location::dram ? dram_ : esram_;
        Frames after = frames;
        page = {location, flags, PhysicalAddress{after.take(address.value / page_size) * page_size}};
        after.check(frames);
        frames = after;
    }
    release(address, Bytes{page_size});
    table_.map(address, page);
}

void Allocator::release(VirtualAddress base, Bytes size) {
    const std::uint64_t end = next_page_ * page_size;
    if (base.value > end || size.value > end - base.value) {
        throw InputError("cannot release " + to_text(size) + " at " + std::to_string(base.value) +
                         ": the allocator has not handed out those addresses");
    }
    for (VirtualAddress address = base; address.value < base.value + size.value; address.value += page_size) {
        if (const Page page = table_.page_of(address); page.location != Location::unmapped) {
            Frames& frames = page.location == Location::dram ? dram_ : esram_;
            const std::uint64_t frame = page.base.value / page_size;
            frames.freed.emplace(frame % frames.taken.size(), frame);
            table_.map(address, {});
        }
    }
}

} // namespace durango
