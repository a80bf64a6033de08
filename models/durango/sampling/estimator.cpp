#include <durango/sampling/estimator.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// Distances between mixes: below the first they count as the same, and above the second as unrelated.
constexpr double same_mix = 0.03;
constexpr double unrelated_mix = 0.2;
/// The relative error that is allowed for, for each unit of distance.
constexpr double error_per_distance = 0.6;
/// The weight of a window other than the newest two, which lie before and after the work.
constexpr double older_weight = 0.4;

double squared(double value) {
    return value * value;
}

} // namespace

void Estimator::add(Window window) {
    if (windows_.size() == most_windows) {
        windows_.pop_front();
    }
    windows_.push_back(std::move(window));
}

std::array<double, Estimator::most_windows> Estimator::weights_for(const Demand& demand) const {
    std::array<double, most_windows> weights{};
    double sum = 0;
    for (std::size_t index = 0; index < windows_.size(); ++index) {
        const double distance = demand.distance_to(windows_[index].demand);
        weights[index] = windows_[index].clocks * (index + 2 < windows_.size() ? older_weight : 1) /
                         squared(squared(distance) + squared(same_mix));
        sum += weights[index];
    }
    for (double& weight : weights) {
        weight /= sum;
    }
    return weights;
}

/// The error has three parts: the noise within the windows, their disagreement, and their distance. The more
/// windows there are, the more their disagreement says of the noise, and the less their own errors count.
Estimator::Estimate Estimator::estimate(const Demand& demand) const {
    const std::array<double, most_windows> weights = weights_for(demand);
    const auto mean_of = [&](auto value_of) {
        double mean = 0;
        for (std::size_t index = 0; index < windows_.size(); ++index) {
            mean += weights[index] * value_of(windows_[index], weights[index]);
        }
        return mean;
    };
    const auto ratio_of = [](const Window& window, double /*weight*/) {
        return window.clocks / window.demand.size();
    };
    const double ratio = mean_of(ratio_of);
    const double noise =
        mean_of([](const Window& window, double weight) { return weight * squared(window.relative_error); });
    const double variance = mean_of(
        [&](const Window& window, double weight) { return squared(ratio_of(window, weight) / ratio - 1); });
    const double effective_windows =
        1 / mean_of([](const Window& /*window*/, double weight) { return weight; });
    const double distance =
        mean_of([&](const Window& window, double /*weight*/) { return demand.distance_to(window.demand); });
    const double disagreement = 6 * variance / std::max(effective_windows - 1, 1.0);
    return {ratio * demand.size(),
            std::sqrt(noise / effective_windows + disagreement + squared(distance * error_per_distance)),
            distance > unrelated_mix};
}

void Estimator::add_counts(const Demand& demand, double clocks, ScaledCounters::Values& counts) const {
    const std::array<double, most_windows> weights = weights_for(demand);
    counts.resize(newest().counts.size());
    for (std::size_t index = 0; index < windows_.size(); ++index) {
        const Window& window = windows_[index];
        const double factor = weights[index] * clocks / window.clocks;
        std::transform(counts.begin(), counts.end(), window.counts.begin(), counts.begin(),
                       [factor](double sum, double count) { return sum + factor * count; });
    }
}

} // namespace durango::detail
