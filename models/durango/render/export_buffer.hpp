/// A shader engine's buffer for the pixels that its waves have exported, until the render back ends have
/// finished with them. Waves get their room in the order of their launch, so a younger wave never takes the
/// room that an older one needs.
#pragma once

#include <durango/core/statistics.hpp>
#include <durango/render/fragment.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace durango::detail {

class ExportBuffer {
public:
    /// A wave may export when this many bytes have been freed in all.
    using Ticket = std::uint64_t;

    ExportBuffer(Bytes capacity, Cause& is_full) : capacity_(capacity.value), is_full_(is_full) {}

    /// Reserves room for the next wave. A tile can span two waves, so two full ones always fit.
    Ticket reserve(std::uint64_t bytes, std::uint64_t of_full_wave) {
        reserved_ += bytes;
        return reserved_ - std::min(reserved_, std::max(capacity_, 2 * of_full_wave));
    }

    bool has_room_for(Ticket ticket) const { return freed_ >= ticket; }

    void await(Ticket ticket, const Attributes& who, Time now, std::function<void(Time)> resume) {
        const auto place = std::partition_point(waiting_.begin(), waiting_.end(),
                                                [&](const Waiter& waiter) { return waiter.ticket > ticket; });
        waiting_.insert(place, {ticket, who, now, std::move(resume)});
    }

    /// Gives a fragment host memory for its colours, unless it has some. Few of the fragments in flight need
    /// any, so that of the last to end is likely to be in the host's cache.
    void lend_colors(Fragment& fragment) {
        if (fragment.tile.colors.empty() && !fragment.has_lent_colors) {
            fragment.has_lent_colors = true;
            if (!spare_colors_.empty()) {
                fragment.tile.colors = std::move(spare_colors_.back());
                spare_colors_.pop_back();
            }
        }
    }

    void free(Fragment& fragment, Time now) {
        if (std::exchange(fragment.has_lent_colors, false)) {
            spare_colors_.push_back(std::exchange(fragment.tile.colors, {}));
        }
        freed_ += fragment.export_bytes;
        while (!waiting_.empty() && has_room_for(waiting_.back().ticket)) {
            const Waiter waiter = std::move(waiting_.back());
            waiting_.pop_back();
            is_full_.add(waiter.who, waiter.since, now);
            waiter.resume(now);
        }
    }

private:
    struct Waiter {
        Ticket ticket;
        Attributes who;
        Time since;
        std::function<void(Time)> resume;
    };

    std::uint64_t capacity_;
    Cause& is_full_;
    std::uint64_t reserved_ = 0;
    std::uint64_t freed_ = 0;
    std::vector<Waiter> waiting_; // the next is last
    std::vector<decltype(Tile::colors)> spare_colors_;
};

} // namespace durango::detail
