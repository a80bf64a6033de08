#include <durango/study/placement.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace durango::detail {
namespace {

using LiveSet = std::vector<bool>;

bool is_live(const Placeable& item, double time, const StepPath& step) {
    const auto holds_time = [&](const auto& lease) { return lease.first <= time && time < lease.second; };
    if (const std::optional<Lifetime>& life = item.lifetime) {
        // A path that starts with that of the last step is inside it.
        const auto inside =
            static_cast<std::ptrdiff_t>(life->last ? std::min(life->last->size(), step.size()) : 0);
        if (step < life->first ||
            (life->last && StepPath(step.begin(), step.begin() + inside) > *life->last)) {
            return false;
        }
    }
    return std::any_of(item.leases.begin(), item.leases.end(), holds_time);
}

/// The largest sets of items that may be mapped at the same time. Each begins when one of them is mapped.
/// Any step may run at any time.
std::vector<LiveSet> live_sets_of(const std::vector<Placeable>& items) {
    std::set<double> times;
    std::set<StepPath> steps;
    for (const Placeable& item : items) {
        for (const auto& lease : item.leases) {
            times.insert(lease.first);
        }
        steps.insert(item.lifetime.value_or(Lifetime{}).first);
    }
    std::set<LiveSet> all;
    for (const double time : times) {
        for (const StepPath& step : steps) {
            LiveSet live_set;
            for (const Placeable& item : items) {
                live_set.push_back(is_live(item, time, step));
            }
            all.insert(live_set);
        }
    }
    std::vector<LiveSet> largest;
    std::copy_if(all.begin(), all.end(), std::back_inserter(largest), [&](const LiveSet& live_set) {
        return std::none_of(all.begin(), all.end(), [&](const LiveSet& other) {
            return other != live_set &&
                   std::equal(live_set.begin(), live_set.end(), other.begin(), std::less_equal<>());
        });
    });
    return largest;
}

struct PageScore {
    double value;
    std::size_t item;
    std::size_t page;
};

std::vector<PageScore> scores_of(const std::vector<Placeable>& items, const std::vector<LiveSet>& live_sets,
                                 PageOrder order) {
    std::vector<PageScore> scores;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::vector<double>& benefit = items[index].benefit;
        const auto sets_joined = std::count_if(live_sets.begin(), live_sets.end(),
                                               [&](const LiveSet& live_set) { return live_set[index]; });
        const double room = static_cast<double>(items[index].buffers) * static_cast<double>(sets_joined);
        const double mean =
            std::accumulate(benefit.begin(), benefit.end(), 0.0) / static_cast<double>(benefit.size());
        for (std::size_t page = 0; sets_joined > 0 && page < benefit.size(); ++page) {
            const double value = order == PageOrder::in_order
                                     ? 1
                                     : (order == PageOrder::by_page ? benefit[page] : mean) / room;
            if (value > 0) {
                scores.push_back({value, index, page});
            }
        }
    }
    std::stable_sort(scores.begin(), scores.end(),
                     [](const PageScore& one, const PageScore& other) { return one.value > other.value; });
    return scores;
}

} // namespace

Placement choose_pages(const std::vector<Placeable>& items, std::size_t capacity, PageOrder order) {
    Placement placement;
    for (const Placeable& item : items) {
        placement.emplace_back(item.benefit.size());
    }
    const std::vector<LiveSet> live_sets = live_sets_of(items);
    std::vector<std::size_t> taken(live_sets.size());
    for (const PageScore& score : scores_of(items, live_sets, order)) {
        std::vector<std::size_t> after = taken;
        for (std::size_t live_set = 0; live_set < live_sets.size(); ++live_set) {
            after[live_set] += live_sets[live_set][score.item] ? items[score.item].buffers : 0;
        }
        if (*std::max_element(after.begin(), after.end()) <= capacity) {
            taken = after;
            placement[score.item][score.page] = true;
        }
    }
    return placement;
}

std::map<std::size_t, Lifetime> lifetimes_needed(const std::vector<Placeable>& items,
                                                 const Placement& placement, std::size_t capacity) {
    std::vector<Placeable> trial = items;
    const auto fits = [&] {
        const std::vector<LiveSet> live_sets = live_sets_of(trial);
        return std::all_of(live_sets.begin(), live_sets.end(), [&](const LiveSet& live_set) {
            std::size_t taken = 0;
            for (std::size_t index = 0; index < items.size(); ++index) {
                const auto pages = std::count(placement[index].begin(), placement[index].end(), true);
                taken += live_set[index] ? static_cast<std::size_t>(pages) * items[index].buffers : 0;
            }
            return taken <= capacity;
        });
    };
    std::map<std::size_t, Lifetime> needed;
    for (std::size_t index = 0; index < items.size(); ++index) {
        trial[index].lifetime.reset();
        if (items[index].lifetime && !fits()) {
            trial[index].lifetime = needed[index] = *items[index].lifetime;
        }
    }
    return needed;
}

} // namespace durango::detail
