#include <durango/render/test_order.hpp>

namespace durango::detail {
namespace {

/// Whether a sample that fails now would change nothing, and would also fail after this draw's own writes.
bool failures_are_final(const RenderState& state) {
    const auto depends_on_order = [](const std::optional<RenderState::Stencil>& stencil) {
        return stencil && (stencil->test != Comparison::always ||
                           stencil->on_depth_fail != RenderState::Stencil::Update::keep);
    };
    return (state.depth_test != Comparison::not_equal || !state.writes_depth) &&
           (!writes_stencil(state) ||
            (!depends_on_order(state.stencil) && !depends_on_order(state.back_stencil)));
}

} // namespace

bool TestOrder::tests_early(const ActiveDraw& draw) {
    const RenderState& state = draw.call.state;
    const bool can_fail = state.depth_test != Comparison::always || state.stencil;
    return state.depth && (!draw.call.tests_depth_late ||
                           (draw.pipeline.only_removes_coverage && can_fail && failures_are_final(state)));
}

bool TestOrder::may_start(const ActiveDraw& draw) const {
    return draw.has_fragments || late_tests_ == 0 || !tests_early(draw) ||
           (tests_late(draw) && common_test_ == draw.call.state.depth_test);
}

void TestOrder::start(ActiveDraw& draw) {
    const RenderState& state = draw.call.state;
    draw.has_fragments = true;
    if (tests_late(draw)) {
        const bool is_alike = late_tests_++ == 0 || common_test_ == state.depth_test;
        common_test_ = is_alike && failures_are_final(state) && !writes_stencil(state)
                           ? std::optional(state.depth_test)
                           : std::nullopt;
    }
}

} // namespace durango::detail
