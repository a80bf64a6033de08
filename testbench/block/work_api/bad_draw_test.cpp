/// Draws that the rasteriser cannot run.
#include "rig.hpp"

namespace durango::test {
namespace {

class BadDraw : public QueueRig {
protected:
    /// It must be refused by `load`, and by the rasteriser if it is spoiled only after that.
    void expect_refusal(const std::string& cause, const std::function<void(DrawCall&)>& spoil) {
        DrawCall call = valid_draw();
        const std::uint64_t handle = processor().load(call);
        spoil(call);
        EXPECT_THAT([&] { processor().load(call); }, is_refused(cause));
        run({Packet::Opcode::draw, 0, 0, handle});
        EXPECT_THAT(take_errors(), one_error(cause));
    }

    double pixels_drawn() const { return soc.metrics().at("raster.pixels"); }
};

TEST_F(BadDraw, WithBadGeometryIsRefused) {
    expect_refusal("no geometry", [](DrawCall& call) { call.geometry = nullptr; });
    for (const unsigned size : {0U, 1U, 3U, 8U}) {
        expect_refusal("expected 2 or 4", [&](DrawCall& call) { call.indices = {page(), size, 0}; });
    }
    expect_refusal("not a multiple of their size", [&](DrawCall& call) {
        call.indices = {page() + 62, 4, 0};
    });
    expect_refusal("pass the end", [](DrawCall& call) { call.indices = {UINT64_MAX - 3, 4, 0}; });
    expect_refusal("topology", [&](DrawCall&) { geometry.topology = {}; });
}

TEST_F(BadDraw, WithABadTargetIsRefused) {
    const Surface small({8, 16, &find_format("d16")});
    const Surface blocks({16, 16, &find_format("bc1")});
    const Surface multisampled({16, 16, &find_format("rgba8"), Tiling::thin_2d, 1, 4, 4});
    expect_refusal("no colour or depth target", [](DrawCall& call) { call.state = {}; });
    expect_refusal("colour target 0: it has no surface", [](DrawCall& call) { call.state.colors[0] = {}; });
    expect_refusal("colour target 1: it has no surface",
                   [](DrawCall& call) { call.state.colors.emplace_back(); });
    expect_refusal("depth target: it has no surface", [](DrawCall& call) { call.state.depth.emplace(); });
    expect_refusal("at most 8", [](DrawCall& call) { call.state.colors.resize(9, call.state.colors[0]); });
    expect_refusal("smaller than the first", [&](DrawCall& call) { call.state.depth->surface = &small; });
    expect_refusal("expected one for depth", [&](DrawCall& call) { call.state.depth->surface = &color; });
    expect_refusal("expected one for colour", [&](DrawCall& call) { call.state.colors[0].surface = &depth; });
    expect_refusal("without blocks", [&](DrawCall& call) { call.state.colors[0].surface = &blocks; });
    expect_refusal("multiple of 4 bytes", [](DrawCall& call) { call.state.colors[0].base += 2; });
    expect_refusal("passes the end", [](DrawCall& call) { call.state.colors[0].base = UINT64_MAX - 63; });
    expect_refusal("its metadata", [&](DrawCall& call) { call.state.depth->metadata = page() + 1; });
    expect_refusal("needs metadata", [&](DrawCall& call) { call.state.colors[0].surface = &multisampled; });
    expect_refusal("differs in samples", [&](DrawCall& call) {
        call.state.colors[0] = {&multisampled, page(), page()};
    });
    expect_refusal("expected 1 samples", [&](DrawCall& call) {
        call.state.colors.push_back({&multisampled, page(), page()});
    });
}

TEST_F(BadDraw, WithBadStateIsRefusedAndTheNextDrawRuns) {
    expect_refusal("no stencil", [](DrawCall& call) { call.state.stencil = RenderState::Stencil{}; });
    expect_refusal("two colour targets",
                   [](DrawCall& call) { call.state.operation = RenderState::Operation::resolve; });
    expect_refusal("is unknown", [](DrawCall& call) { call.state.depth_test = static_cast<Comparison>(8); });
    EXPECT_EQ(pixels_drawn(), 0);
    const DrawCall call = valid_draw();
    run({Packet::Opcode::draw, 0, 0, processor().load(call)});
    EXPECT_THAT(take_errors(), testing::IsEmpty());
    EXPECT_EQ(pixels_drawn(), 16 * 16);
}

TEST_F(BadDraw, WhoseShaderFitsNoComputeUnitIsReported) {
    DrawCall call = valid_draw();
    call.vertex_shader = &shader;
    shader.wanted.lds = mebibytes(1);
    run({Packet::Opcode::draw, 0, 0, processor().load(call)});
    EXPECT_THAT(take_errors(), one_error("does not fit on a CU"));
}

TEST_F(BadDraw, DiscardsAPrimitiveWhosePositionIsNotANumber) {
    geometry = {Geometry::Topology::triangles, {{{0, 0}}, {{NAN, 0}}, {{0, 16}}}};
    const DrawCall call = valid_draw();
    run({Packet::Opcode::draw, 0, 0, processor().load(call)});
    EXPECT_EQ(pixels_drawn(), 0);
}

} // namespace
} // namespace durango::test
