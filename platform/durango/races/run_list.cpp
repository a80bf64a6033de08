#include <durango/races/run_list.hpp>

#include <map>

namespace durango::detail {

void RunList::clear() {
    starts_.clear();
    runs_.clear();
    merge_at_ = first_merge;
}

void RunList::start_batch(FootprintPart& part, std::size_t site) {
    if (std::max(runs_.size(), starts_.size()) > merge_at_) {
        merge();
    }
    if (starts_.empty() || starts_.back().part != &part || starts_.back().site != site) {
        starts_.push_back(
            {&part, static_cast<std::uint32_t>(site), static_cast<std::uint32_t>(runs_.size())});
    }
}

void RunList::append(const RunList& other) {
    other.for_each_batch([this](const Batch& batch) {
        start_batch(batch.part, batch.site);
        runs_.insert(runs_.end(), batch.begin(), batch.end());
    });
}

/// Joins the runs of each instruction that overlap or touch, so that a loop over the same bytes does not grow
/// the list.
void RunList::merge() {
    std::map<std::pair<std::size_t, std::size_t>, std::pair<FootprintPart*, std::vector<Run>>> by_site;
    for_each_batch([&by_site](const Batch& batch) {
        auto& [part, runs] = by_site[{batch.part.number, batch.site}];
        part = &batch.part;
        runs.insert(runs.end(), batch.begin(), batch.end());
    });
    starts_.clear();
    runs_.clear();
    for (auto& [key, batch] : by_site) {
        const auto start = static_cast<std::uint32_t>(runs_.size());
        starts_.push_back({batch.first, static_cast<std::uint32_t>(key.second), start});
        std::sort(batch.second.begin(), batch.second.end());
        for (const Run run : batch.second) {
            const AddressRange next = run.range();
            const AddressRange last = runs_.size() > start ? runs_.back().range() : AddressRange{0, 0};
            if (last.end == 0 || next.first > last.end || next.end - last.first >= Run::size_limit) {
                runs_.push_back(run);
            } else {
                runs_.back() = Run({last.first, std::max(last.end, next.end)});
            }
        }
    }
    constexpr std::size_t growth = 4;
    merge_at_ = std::max(first_merge, growth * std::max(runs_.size(), starts_.size()));
}

} // namespace durango::detail
