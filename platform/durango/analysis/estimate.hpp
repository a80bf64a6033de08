/// A quantity of the machine as it is, together with what it would be with each parameter relieved by a
/// factor of two. Arithmetic works on all of them at once, so one formula answers every "what if".
#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace durango::detail {

class Estimate {
public:
    /// The name must outlive the estimate.
    using Relief = std::pair<std::string_view, double>;

    /// No parameter changes it.
    Estimate(double now = 0) : now_(now) {}
    Estimate(double now, Relief relief) : now_(now), reliefs_{relief} {}

    double now() const { return now_; }
    double with(std::string_view parameter) const;
    /// For the parameters that may change it, sorted by name.
    const std::vector<Relief>& reliefs() const { return reliefs_; }

    /// The same dependence on the parameters, for another value now. Zero stays zero.
    Estimate scaled_to(double value) const;
    Estimate at_most(double value) const { return now_ > value ? scaled_to(value) : *this; }

    static Estimate combine(const Estimate& one, const Estimate& other, double (*operation)(double, double));

private:
    double now_;
    std::vector<Relief> reliefs_;
};

Estimate operator+(const Estimate& one, const Estimate& other);
Estimate operator*(const Estimate& one, const Estimate& other);
/// Zero if the divisor is.
Estimate operator/(const Estimate& one, const Estimate& other);
/// By how much `one` exceeds `other`, or zero.
Estimate excess(const Estimate& one, const Estimate& other);
Estimate larger(const Estimate& one, const Estimate& other);
Estimate smaller(const Estimate& one, const Estimate& other);
/// How many rounds `items` take in so many `places`.
Estimate rounds(const Estimate& items, const Estimate& places);

/// The time of activities that partly overlap: the p-norm of their times. An exponent of 1 adds them, and a
/// large one leaves the longest.
Estimate overlapped(const std::vector<Estimate>& times, double exponent);

} // namespace durango::detail
