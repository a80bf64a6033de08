#include <support/program.hpp>

#include <png.h>

namespace durango::test {
namespace {

class Screen : public Program {
protected:
    using Rgb = std::array<int, 3>;

    /// A screen of 64x32, at a frame every 100 us.
    static std::string showing(const std::string& streams) {
        return R"(
platform: {set: {display.width: 64, display.height: 32, display.blank_lines: 8, display.refresh_rate: 10 kHz}}
resources:
  ramp: {width: 32, height: 16, format: rgba16f, tiling: display, init: {color: [x * one / 32, 0, 0]}}
  glass: {width: 8, height: 8, tiling: linear, init: {color: [0, 0, 1, 0.2]}}
  green: {width: 32, height: 16, format: rgba16f, tiling: display, init: {color: [0, 1, 0]}}
streams:)" + streams;
    }

    Rgb pixel(unsigned x, unsigned y) const {
        const std::string file = read("shot.png");
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        EXPECT_NE(png_image_begin_read_from_memory(&image, file.data(), file.size()), 0);
        image.format = PNG_FORMAT_RGB;
        std::vector<std::uint8_t> bytes(PNG_IMAGE_SIZE(image));
        png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr);
        const std::size_t first = (std::size_t{y} * image.width + x) * 3;
        return {bytes.at(first), bytes.at(first + 1), bytes.at(first + 2)};
    }
};

TEST_F(Screen, ScalesAndBlendsThreePlanes) {
    const Report result = run(showing(R"(
  display: [flip: {planes: [resource: ramp, {resource: glass, window: [32, 0, 32, 32]},
                            {plane: system, resource: green, window: [0, 24, 64, 8], opacity: 0.4}]}, scan_out: {frames: 2}])"),
                              "--screenshot shot.png");
    EXPECT_EQ(pixel(17, 3), (Rgb{66, 0, 0}));   // 8.25 of 32
    EXPECT_EQ(pixel(49, 3), (Rgb{155, 0, 51})); // 24.25 of 32, under a fifth of blue
    EXPECT_EQ(pixel(17, 30), (Rgb{39, 102, 0}));
    EXPECT_EQ(result["display.frames"], 2);
    EXPECT_EQ(result["display.underruns"], 0);
    EXPECT_NEAR(result["time_ns"], 200'000, 0.01);
    EXPECT_EQ(result["agents.display.read_bytes"], 2 * (2 * 32 * 16 * 8 + 8 * 64));
}

TEST_F(Screen, ReadsEachLineOfAnyTilingOnce) {
    for (const auto& [format, bytes] : {std::pair{"r8", 1}, {"rgba8", 4}, {"rgba32f", 16}}) {
        for (const char* tiling : {"2d", "1d", "linear", "display"}) {
            const std::string picture =
                std::string("resources:\n  picture: {width: 64, height: 32, format: ") + format +
                ", tiling: " + tiling + ", init: {color: [(x + 4 * y) * one / 255]}}";
            std::string text = showing("\n  display: [flip: {resource: picture}, scan_out]");
            const Report result =
                run(text.replace(text.find("resources:"), 10, picture), "--screenshot shot.png");
            EXPECT_EQ(pixel(45, 27), (Rgb{45 + 4 * 27, 0, 0})) << format << " " << tiling;
            EXPECT_EQ(result["agents.display.read_bytes"], 64 * 32 * bytes) << format << " " << tiling;
        }
    }
}

TEST_F(Screen, ShowsEachEyeItsOwnPicture) {
    const Report result = run(showing("\n  display: [flip: {resource: ramp, right: green}, scan_out]"),
                              "--screenshot shot.png --set display.stereo=true");
    EXPECT_EQ(pixel(17, 3), (Rgb{66, 0, 0}));
    EXPECT_EQ(pixel(17, 35), (Rgb{0, 255, 0}));
    EXPECT_NEAR(result["time_ns"], 100'000, 0.01);
}

TEST_F(Screen, FlipsAtTheVerticalBlankAndCountsMissedFrames) {
    const Report result = run(
        showing("\n  display: [flip: {resource: ramp}, delay: 250 us, flip: {name: late, resource: green}]"));
    EXPECT_NEAR(result.of("late", "time_ns"), 50'000, 0.01);
    EXPECT_EQ(result["display.missed_frames"], 2);
}

TEST_F(Screen, DrawingToTheSurfaceOnScreenIsAHazard) {
    const Report result = run(showing(R"(
  display: [flip: {resource: ramp}, scan_out]
  graphics: [delay: 50 us, draw: {target: ramp}, flush_gpu_caches])"),
                              "", 1);
    EXPECT_EQ(result.json["hazards"].at(0)["kind"], "overwrite_in_use");
}

TEST_F(Screen, HidesNoDeadlock) {
    run(showing("\n  display: [flip: {resource: ramp}, wait: never]"), "", 3);
}

TEST_F(Screen, PriorityAloneCuresAnUnderrun) {
    const std::string command = "run " + shipped("engines/underrun.yaml");
    const Report starved = report(command);
    EXPECT_GT(starved["display.underruns"], 0);
    EXPECT_LT(starved["display.min_slack_ns"], 0);
    const Report cured = report(command + " --set qos.display.priority=1");
    EXPECT_EQ(cured["display.underruns"], 0);
    EXPECT_GT(cured["display.min_slack_ns"], 0);
}

TEST_F(Screen, TheDeferredFrameShowsItsSceneUnderTheUi) {
    const Report result = report("run " + shipped("frame/deferred_1080p.yaml") +
                                 " --set vars.width=240 --set vars.height=136 --set vars.frames=2 --set "
                                 "display.refresh_rate=1kHz --screenshot shot.png");
    EXPECT_EQ(result["display.frames"], 2);
    EXPECT_THAT(result.json["warnings"], testing::IsEmpty());
    EXPECT_GT(pixel(100, 10)[2], pixel(100, 10)[0]);   // sky
    EXPECT_GT(pixel(140, 125)[1], pixel(140, 125)[2]); // grass
    EXPECT_EQ(pixel(30, 123), (Rgb{229, 26, 26}));     // the health bar
}

} // namespace
} // namespace durango::test
