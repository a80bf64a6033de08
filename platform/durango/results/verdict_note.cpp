#include <durango/results/measurement.hpp>

namespace durango::detail {
namespace {

/// "a, which is assumed", or "a, b and c, which are assumed". Empty for no names.
std::string which_are(std::vector<std::string> names, const std::string& one, const std::string& several) {
    if (names.size() < 2) {
        return names.empty() ? "" : names.front() + ", which is " + one;
    }
    const std::string last = names.back();
    names.pop_back();
    return joined(names) + " and " + last + ", which are " + several;
}

} // namespace

std::string Verdict::note() const {
    std::vector<std::string> fitted;
    std::vector<std::string> assumed;
    for (const auto& [name, provenance] : rests_on) {
        (provenance == Provenance::fitted ? fitted : assumed).push_back(name);
    }
    const std::string first = which_are(fitted, "fitted to a measurement", "fitted to measurements");
    const std::string second =
        which_are(assumed, "assumed: no source gives it", "assumed: no source gives them");
    return rests_on.empty() ? ""
                            : "This rests on " + first +
                                  (first.empty() || second.empty() ? "" : ", and on ") + second + ".";
}

} // namespace durango::detail
