#pragma once

#include <durango/core/clock.hpp>
#include <durango/core/observer.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/results/recording.hpp>

#include <cmath>

namespace durango::detail {

/// Counts the traffic that gets past the caches, page by page and step by step, and passes every event on.
class PageTraffic final : public Observer {
public:
    /// `next` may be null.
    PageTraffic(const PageTable& pages, Bandwidth dram_peak, Observer* next)
        : pages_(pages), next_(next), bytes_at_peak_(dram_peak.bytes_per_second * load_window.seconds) {}

    void on_event(const MemoryEvent& event) override {
        if (event.place.holder == Holder::dram || event.place.holder == Holder::esram) {
            count(event);
        }
        if (next_ != nullptr && !next_->ignores(event.attributes.resource)) {
            next_->on_event(event);
        }
    }

    PageUse of(std::uint64_t address) const {
        const PageUse* use = uses_.find(address / page_size);
        return use != nullptr ? *use : PageUse{};
    }

    /// Of the steps with these accounts, by resource.
    std::map<ResourceId, MemoryTraffic> of(const std::vector<StepId>& accounts) const {
        std::map<ResourceId, MemoryTraffic> sums;
        for (const StepId account : accounts) {
            for (auto entry = by_step_.lower_bound({account, 0});
                 entry != by_step_.end() && entry->first.first == account; ++entry) {
                add(sums[entry->first.second], entry->second);
            }
        }
        return sums;
    }

    std::map<ResourceId, MemoryTraffic> of_all_steps() const {
        std::map<ResourceId, MemoryTraffic> sums;
        for (const auto& [step_and_resource, traffic] : by_step_) {
            add(sums[step_and_resource.second], traffic);
        }
        return sums;
    }

private:
    static constexpr Duration load_window{5e-6};

    static void add(MemoryTraffic& sum, const MemoryTraffic& more) {
        std::transform(sum.begin(), sum.end(), more.begin(), sum.begin(), std::plus<>());
    }

    void count(const MemoryEvent& event) {
        const bool is_dram = event.place.holder == Holder::dram;
        const unsigned bytes = count_bytes(event.bytes);
        PageUse& use =
            uses_[pages_.mapped_at(is_dram ? Location::dram : Location::esram, PhysicalAddress{event.line})
                      .value /
                  page_size];
        const std::size_t direction = event.kind == MemoryEvent::Kind::write ? 1 : 0;
        (is_dram ? use.dram : use.esram)[direction] += bytes;
        by_step_[{event.attributes.step, event.attributes.resource}][(is_dram ? 0 : 2) + direction] += bytes;
        use.first = std::min(use.first, event.time);
        use.last = event.time;
        if (is_dram) {
            const double pause = resolution_.seconds(event.time - std::min(last_in_dram_, event.time));
            recent_bytes_ = recent_bytes_ * std::exp(-pause / load_window.seconds) + bytes;
            last_in_dram_ = event.time;
            use.contested += bytes * std::pow(recent_bytes_ / bytes_at_peak_, 2);
        }
    }

    const PageTable& pages_;
    Observer* next_;
    double bytes_at_peak_;
    Resolution resolution_ = Resolution::of_kernel();
    SparseArray<PageUse, 1024> uses_;
    std::map<std::pair<StepId, ResourceId>, MemoryTraffic> by_step_;
    double recent_bytes_ = 0;
    Time last_in_dram_;
};

} // namespace durango::detail
