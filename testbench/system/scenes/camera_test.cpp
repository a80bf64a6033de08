#include "scene_fixture.hpp"

namespace durango::test {
namespace {

using Cameras = SceneFixture;
using testing::HasSubstr;

TEST_F(Cameras, LookAtAPointInPerspective) {
    // At a distance of 2, a field of 90 degrees is 4 high. Up is +x, so -y is on the right.
    camera = "eye: [0, 0, 2], look_at: [0, 0, -7], up: [1, 0, 0], fov: 90";
    draw(position);
    EXPECT_EQ(covered(), 16);
    EXPECT_THAT(pixel(5, 3), is_pixel({0.25, -0.75, 0, 1}));
}

TEST_F(Cameras, StandBackUntilTheSceneFits) {
    gltf["nodes"][0] = {{"mesh", 0}, {"translation", {100, 50, -20}}, {"scale", {4, 3, 1}}};
    for (const char* kind : {"fov: 90", "orthographic: true"}) {
        // The diagonal is 10, so the margin is 0.5, and the view is 9 wide.
        camera = kind;
        draw(position);
        EXPECT_THAT(pixel(0, 1), is_pixel({100 - 3.5F * 9 / 8, 50 + 2.5F * 9 / 8, -20, 1}, 0.01F)) << kind;
        EXPECT_EQ(covered(), 48) << kind;
    }
}

TEST_F(Cameras, GiveAnyMatrixItsValueOrItsInverse) {
    write("apply.hlsl", R"(
float4x4 both[2];
RWStructuredBuffer<float4> results;
[numthreads(1, 1, 1)] void main() {
    results[0] = mul(both[0], float4(3, 4, -1, 1));
    float4 point_ = mul(both[1], float4(0.25, 1, 1, 1));
    results[1] = point_ / point_.w;
})");
    const std::string scenario = R"(
resources: {results: {expect: {floats: [[1, 2, 3.375, 4], [5.5, 11, -6, 1]], tolerance: 0.0001}}}
kernels: {apply: {source: apply.hlsl}}
streams:
  compute0:
    - dispatch: {kernel: apply, groups: 1, args: {results: results, both: [
        camera: &camera {eye: [1, 2, 3], fov: 90, near: 1, far: 9, aspect: 4 / 2}, inverse_camera: *camera]}}
    - flush_gpu_caches)";
    // A point 4 ahead has z = far (4 - near) / (far - near) in clip space. The far plane is 18 by 36.
    EXPECT_EQ(run(scenario)["resources.results.wrong_words"], 0);
    EXPECT_THAT(refusal(std::string(scenario).replace(scenario.find("far: 9,"), 7, "")),
                HasSubstr("it takes nothing from its step"));
}

TEST_F(Cameras, AreRefusedIfTheyGiveNoView) {
    for (const auto& [given, cause] : std::map<std::string, std::string>{
             {"direction: [0, 0, 0]", "camera: it looks nowhere"},
             {"direction: [0, 2, 0], up: [0, 1, 0]", "not along its direction"},
             {"look_at: [0, 0, 0]", "expected it with 'eye'"},
             {"near: 0", "in perspective above 0"},
             {"fov: 180", "0.01 to 179 degrees"},
             {"fov: 50, orthographic: 1", "no effect on an orthographic camera"},
             {"eye: [1, 2]", "expected [x, y, z]"}}) {
        camera = given;
        EXPECT_THAT(refusal_of_scene(), HasSubstr(cause));
    }
}

} // namespace
} // namespace durango::test
