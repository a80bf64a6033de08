#include <durango/analysis/estimate.hpp>

#include <algorithm>
#include <cmath>

namespace durango::detail {

double Estimate::with(std::string_view parameter) const {
    const auto found = std::find_if(reliefs_.begin(), reliefs_.end(),
                                    [&](const Relief& relief) { return relief.first == parameter; });
    return found != reliefs_.end() ? found->second : now_;
}

Estimate Estimate::scaled_to(double value) const {
    return *this / now_ * value;
}

Estimate Estimate::combine(const Estimate& one, const Estimate& other, double (*operation)(double, double)) {
    Estimate result(operation(one.now_, other.now_));
    auto left = one.reliefs_.begin();
    auto right = other.reliefs_.begin();
    while (left != one.reliefs_.end() || right != other.reliefs_.end()) {
        const int order = left == one.reliefs_.end()      ? 1
                          : right == other.reliefs_.end() ? -1
                                                          : left->first.compare(right->first);
        const std::string_view name = order <= 0 ? left->first : right->first;
        const double first = order <= 0 ? (left++)->second : one.now_;
        const double second = order >= 0 ? (right++)->second : other.now_;
        if (const double value = operation(first, second); value != result.now_) {
            result.reliefs_.emplace_back(name, value);
        }
    }
    return result;
}

Estimate operator+(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return a + b; });
}

Estimate operator*(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return a * b; });
}

Estimate operator/(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return b != 0 ? a / b : 0; });
}

Estimate excess(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return std::max(a - b, 0.0); });
}

Estimate larger(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return std::max(a, b); });
}

Estimate smaller(const Estimate& one, const Estimate& other) {
    return Estimate::combine(one, other, [](double a, double b) { return std::min(a, b); });
}

Estimate rounds(const Estimate& items, const Estimate& places) {
    return Estimate::combine(items, places, [](double a, double b) { return std::ceil(a / b); });
}

Estimate overlapped(const std::vector<Estimate>& times, double exponent) {
    const auto power = [](double base, double by) { return std::pow(base, by); };
    double longest = 0; // the unit, so that no power overflows
    for (const Estimate& time : times) {
        longest = std::max(longest, time.now());
    }
    Estimate sum;
    for (const Estimate& time : times) {
        sum = sum + Estimate::combine(time / longest, exponent, power);
    }
    return Estimate::combine(sum, 1 / exponent, power) * longest;
}

} // namespace durango::detail
