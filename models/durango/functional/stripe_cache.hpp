/// Remembers where the stripes of virtual memory lie in the host's memory. A stripe is the most that lies
/// together in a memory's storage.
#pragma once

#include <durango/core/line.hpp>
#include <durango/memory/page_table.hpp>

namespace durango::detail {

struct Stripe {
    std::uint8_t* bytes = nullptr; ///< null if it is not mapped, or needs debug transport
    bool is_mapped = false;
    bool is_writable = false;
};

class StripeCache {
public:
    /// On a miss it calls `look_up` with the stripe's first address. It keeps only a result with a pointer.
    template <class LookUp>
    Stripe find(std::uint64_t address, LookUp look_up) {
        const Stripe known = known_at(address);
        return known.bytes != nullptr ? known : keep(address, look_up(address - address % stripe_size));
    }

    void prefetch(std::uint64_t address) const {
        if (const std::uint8_t* const bytes = known_at(address).bytes) {
            __builtin_prefetch(bytes + address % stripe_size);
        }
    }

    void clear() {
        for (const std::size_t index : used_) {
            entries_[index]->page = no_page;
        }
        used_.clear();
    }

private:
    static constexpr std::uint64_t no_page = ~std::uint64_t{0};

    struct Entry {
        std::uint64_t page = no_page;
        bool is_writable = false;
        std::array<std::uint8_t*, page_size / stripe_size> stripes{};
    };

    static constexpr std::size_t pages = 1024;

    static std::size_t index_of(std::uint64_t address) { return address / page_size % pages; }

    /// It has no pointer on a miss.
    Stripe known_at(std::uint64_t address) const {
        const Entry* const entry = entries_[index_of(address)].get();
        return entry != nullptr && entry->page == address / page_size
                   ? Stripe{entry->stripes[address % page_size / stripe_size], true, entry->is_writable}
                   : Stripe{};
    }

    Stripe keep(std::uint64_t address, Stripe stripe) {
        if (stripe.bytes == nullptr) {
            return stripe;
        }
        std::unique_ptr<Entry>& entry = entries_[index_of(address)];
        if (entry == nullptr) {
            entry = std::make_unique<Entry>();
        }
        if (entry->page == no_page) {
            used_.push_back(index_of(address));
        }
        if (entry->page != address / page_size) {
            *entry = {address / page_size, stripe.is_writable};
        }
        entry->stripes[address % page_size / stripe_size] = stripe.bytes;
        return stripe;
    }

    std::array<std::unique_ptr<Entry>, pages> entries_; // direct-mapped
    std::vector<std::size_t> used_;                     // the entries that have a page
};

} // namespace durango::detail
