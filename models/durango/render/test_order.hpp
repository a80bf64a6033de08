/// Decides when a draw's depth and stencil tests happen, and holds back a draw whose early tests would
/// overtake the late tests of an earlier one.
#pragma once

#include <durango/geometry/active_draw.hpp>

namespace durango::detail {

class TestOrder {
public:
    static bool tests_late(const ActiveDraw& draw) {
        return draw.call.state.depth && draw.call.tests_depth_late;
    }
    /// A draw that tests late may test early too, without writing, to reject what is certain to fail.
    static bool tests_early(const ActiveDraw& draw);

    bool may_start(const ActiveDraw& draw) const;
    /// Both are called for each fragment. A late test ends when it has been sent to the DB, or has no
    /// coverage left.
    void start(ActiveDraw& draw);
    void end_late_test() { --late_tests_; }

private:
    std::uint64_t late_tests_ = 0;
    /// The depth test of all those fragments, if none of them can turn a sample that fails it into one that
    /// passes.
    std::optional<Comparison> common_test_;
};

} // namespace durango::detail
