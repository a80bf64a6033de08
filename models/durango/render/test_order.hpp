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
    static bool tests_early(const ActiveDraw& draw) {
        const RenderState& state = draw.call.state;
        return state.depth && (!draw.call.tests_depth_late ||
                               (draw.pipeline.only_removes_coverage && keeps_failures(state) &&
                                (state.depth_test != Comparison::always || state.stencil)));
    }

    bool may_start(const ActiveDraw& draw) const {
        return late_tests_ == 0 || !tests_early(draw) ||
               (tests_late(draw) && common_test_ == draw.call.state.depth_test);
    }

    /// For each of its fragments. A late test ends when it has been sent to the DB, or has no coverage left.
    void start(const ActiveDraw& draw) {
        if (tests_late(draw)) {
            const RenderState& state = draw.call.state;
            const bool is_alike = late_tests_++ == 0 || common_test_ == state.depth_test;
            common_test_ = is_alike && keeps_failures(state) ? std::optional(state.depth_test) : std::nullopt;
        }
    }
    void end_late_test() { --late_tests_; }

private:
    /// Whether a sample that fails now would also fail after any writes with this state, and would change
    /// nothing.
    static bool keeps_failures(const RenderState& state) {
        using Update = RenderState::Stencil::Update;
        const auto writes = [](const std::optional<RenderState::Stencil>& stencil) {
            return stencil && stencil->write_mask != 0 &&
                   (stencil->on_fail != Update::keep || stencil->on_depth_fail != Update::keep ||
                    stencil->on_pass != Update::keep);
        };
        return !writes(state.stencil) && !writes(state.back_stencil) &&
               (state.depth_test != Comparison::not_equal || !state.writes_depth);
    }

    std::uint64_t late_tests_ = 0;
    std::optional<Comparison> common_test_; // of all those fragments, if they keep failures
};

} // namespace durango::detail
