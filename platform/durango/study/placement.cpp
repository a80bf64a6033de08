#include <durango/study/placement.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace durango::detail {
namespace {

using LiveSet = std::vector<bool>;

/// The largest sets of items that are mapped at the same time. Each begins when one of them is mapped.
std::vector<LiveSet> live_sets_of(const std::vector<Placeable>& items) {
    std::set<LiveSet> all;
    for (const Placeable& newest : items) {
        for (const auto& lifetime : newest.lifetimes) {
            LiveSet live_set;
            for (const Placeable& item : items) {
                live_set.push_back(
                    std::any_of(item.lifetimes.begin(), item.lifetimes.end(), [&](const auto& life) {
                        return life.first <= lifetime.first && lifetime.first < life.second;
                    }));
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

} // namespace durango::detail
