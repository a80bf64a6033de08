#include <durango/core/measure.hpp>

namespace durango {

std::vector<Sample> sample_groups(const StatisticsList& blocks, Time elapsed, const Selection& selection) {
    std::vector<StatisticsList> groups;
    for (const Statistics* block : blocks) {
        const auto group = std::find_if(groups.begin(), groups.end(), [&](const StatisticsList& instances) {
            return instances.front()->group() == block->group();
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(block);
    }
    std::vector<Sample> samples;
    samples.reserve(groups.size());
    for (StatisticsList& instances : groups) {
        samples.emplace_back(std::move(instances), selection, elapsed);
    }
    return samples;
}

std::vector<Reading> measure(const StatisticsList& blocks, Time elapsed, const Selection& selection) {
    std::vector<Reading> readings;
    for (const Sample& sample : sample_groups(blocks, elapsed, selection)) {
        for (const Metric* metric : sample.metrics()) {
            metric->publish(sample, readings);
        }
    }
    return readings;
}

const Reading* find_reading(const std::vector<Reading>& readings, const std::string& name) {
    const auto found = std::find_if(readings.begin(), readings.end(),
                                    [&](const Reading& reading) { return reading.name == name; });
    return found == readings.end() ? nullptr : &*found;
}

} // namespace durango
