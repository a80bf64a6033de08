#include <durango/geometry/primitive_setup.hpp>
#include <durango/render/geometry.hpp>
#include <durango/render/primitive.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

constexpr unsigned width = 150;
constexpr unsigned height = 100;

/// How often each sample is covered. With `raster`, positions are in clip space, with a w of 1.
std::vector<unsigned> coverage_of(const Geometry& geometry, unsigned samples = 1,
                                  const std::optional<detail::RasterState>& raster = {}) {
    const Surface surface({width, height, &find_format("rgba8"), Tiling::thin_2d, 1, samples, samples});
    DrawCall call;
    call.state.colors = {{&surface, 0, {}}};
    call.geometry = &geometry;
    const auto draw =
        std::make_shared<detail::ActiveDraw>(detail::ActiveDraw{call, detail::pipeline_of(call), {}});
    detail::ActiveDraw for_setup = *draw;
    for_setup.pipeline.is_screen_space = !raster;
    for_setup.pipeline.raster = raster.value_or(detail::RasterState{});
    detail::PrimitiveSetup setup(for_setup);

    std::vector<unsigned> counts(width * height * samples);
    const auto count = [&](detail::Primitive primitive) {
        Tile tile;
        for (tile.samples = samples; primitive.next_tile(tile);) {
            for (unsigned sample = 0; sample < samples; ++sample) {
                for_each_lane(tile.coverage[sample], [&](unsigned pixel) {
                    ++counts.at(((tile.y + y_in_tile(pixel)) * width + tile.x + x_in_tile(pixel)) * samples +
                                sample);
                });
            }
        }
    };
    const auto corners = static_cast<unsigned>(geometry.topology);
    std::vector<detail::ScreenPrimitive> parts;
    for (std::uint64_t index = 0; index < geometry.primitives; ++index) {
        detail::Batch batch(draw, corners);
        for (unsigned corner = 0; corner < corners; ++corner) {
            batch.add_corner({index * corners + corner, 0}, false);
        }
        setup.set_up(batch, 0, parts);
        for (const detail::ScreenPrimitive& part : parts) {
            count({part, setup.bounds()});
        }
    }
    return counts;
}

ListedGeometry listed(Geometry::Topology topology, const std::vector<std::array<float, 3>>& positions) {
    std::vector<Vertex> vertices;
    vertices.reserve(positions.size());
    for (const auto& position : positions) {
        vertices.push_back({position});
    }
    return {topology, vertices};
}

std::ptrdiff_t covered(const Geometry& geometry, const std::optional<detail::RasterState>& raster = {}) {
    const std::vector<unsigned> counts = coverage_of(geometry, 1, raster);
    return std::count(counts.begin(), counts.end(), 1U);
}

TEST(Primitive, AMeshCoversEverySampleOnceForEachLayer) {
    for (const double size : {1.5, 7.0, 90.0}) {
        for (const unsigned samples : {1U, 4U, 8U}) {
            const GeneratedGeometry mesh({Geometry::Topology::triangles, std::nullopt, size, 2}, width,
                                         height);
            ASSERT_THAT(coverage_of(mesh, samples), testing::Each(2U)) << size << " " << samples;
        }
    }
}

TEST(Primitive, FollowsTheTopLeftRule) {
    // The example from Direct3D's documentation: two triangles form a 5x5 square with corners on pixel
    // centres, and the pixels on the diagonal belong to the upper one.
    const auto triangles = Geometry::Topology::triangles;
    EXPECT_EQ(covered(listed(triangles, {{0.5, 0.5}, {5.5, 0.5}, {5.5, 5.5}})), 15);
    EXPECT_EQ(covered(listed(triangles, {{0.5, 5.5}, {5.5, 5.5}, {0.5, 0.5}})), 10);
    EXPECT_EQ(covered(listed(triangles, {{1, 1}, {50, 50}, {99, 99}})), 0);
    EXPECT_EQ(covered(listed(triangles, {{-1e9, -1e9}, {1e9, -1e9}, {0, 1e9}})), width * height);
}

TEST(Primitive, LinesAreOnePixelWideAndPointsAreSquares) {
    EXPECT_EQ(covered(listed(Geometry::Topology::lines, {{10, 20.5}, {140, 20.5}})), 130);
    ListedGeometry point = listed(Geometry::Topology::points, {{64, 64}});
    point.point_size = 10;
    EXPECT_EQ(covered(point), 100);
}

/// The pixels, as x and y, of a line without a width between two positions in pixels.
std::vector<std::array<unsigned, 2>> thin_line(std::array<double, 4> ends) {
    detail::ScreenPrimitive line{2};
    for (const unsigned end : {0U, 1U}) {
        line.vertices[end].x = std::llround(ends[2 * end] * detail::subpixels);
        line.vertices[end].y = std::llround(ends[2 * end + 1] * detail::subpixels);
    }
    std::vector<std::array<unsigned, 2>> pixels;
    Tile tile;
    for (detail::Primitive primitive(line, {0, 0, width, height}); primitive.next_tile(tile);) {
        for_each_lane(tile.coverage[0], [&](unsigned pixel) {
            pixels.push_back({tile.x + x_in_tile(pixel), tile.y + y_in_tile(pixel)});
        });
    }
    std::sort(pixels.begin(), pixels.end());
    return pixels;
}

TEST(Primitive, AThinLineCoversThePixelsWhoseDiamondsItLeaves) {
    using Pixels = std::vector<std::array<unsigned, 2>>;
    EXPECT_EQ(thin_line({1.5, 1.5, 4.5, 1.5}), (Pixels{{1, 1}, {2, 1}, {3, 1}}));
    EXPECT_EQ(thin_line({4.5, 1.5, 1.5, 1.5}), (Pixels{{2, 1}, {3, 1}, {4, 1}}));
    EXPECT_EQ(thin_line({1.5, 4.5, 1.5, 1.5}), (Pixels{{1, 2}, {1, 3}, {1, 4}}));
    EXPECT_EQ(thin_line({1.4, 1.5, 1.7, 1.6}), Pixels{}) << "it stays within one diamond";
    EXPECT_EQ(thin_line({1.8, 1.1, 2.2, 1.1}), Pixels{}) << "it passes between two";
    // On a boundary between pixels, it touches the bottom or the right corners of their diamonds.
    EXPECT_EQ(thin_line({1, 2, 3, 2}), (Pixels{{1, 1}, {2, 1}}));
    EXPECT_EQ(thin_line({2, 1, 2, 3}), (Pixels{{1, 1}, {1, 2}}));
}

TEST(PrimitiveSetup, ClipsToTheNearAndFarPlanes) {
    // The depth goes from -1 at the left edge to 2 at the right, so the middle third is left.
    const ListedGeometry ramp =
        listed(Geometry::Topology::triangles, {{-1, -1, -1}, {3, -1, 5}, {-1, 3, -1}});
    detail::RasterState raster;
    EXPECT_EQ(covered(ramp, raster), width / 3 * height);
    raster.clips_depth = false;
    EXPECT_EQ(covered(ramp, raster), width * height);
}

TEST(PrimitiveSetup, CullsByTheWindingOnTheScreen) {
    using Cull = detail::RasterState::Cull;
    const ListedGeometry counter_clockwise =
        listed(Geometry::Topology::triangles, {{-1, -1}, {3, -1}, {-1, 3}});
    for (const bool front_is_clockwise : {false, true}) {
        for (const Cull cull : {Cull::none, Cull::back, Cull::front, Cull::all}) {
            const bool is_culled =
                cull == Cull::all || cull == (front_is_clockwise ? Cull::back : Cull::front);
            EXPECT_EQ(covered(counter_clockwise, detail::RasterState{{}, {}, cull, front_is_clockwise}),
                      is_culled ? 0 : width * height);
        }
    }
}

TEST(PrimitiveSetup, KeepsToTheViewportAndTheScissor) {
    const ListedGeometry all = listed(Geometry::Topology::triangles, {{-9, -9}, {30, -9}, {-9, 30}});
    EXPECT_EQ(covered(all, detail::RasterState{detail::Viewport{-5, 11, 42, 13}}), 37 * 13);
    EXPECT_EQ(
        covered(all, detail::RasterState{detail::Viewport{-5, 11, 42, 13}, detail::Scissor{30, 0, 900, 14}}),
        7 * 3);
}

TEST(GeneratedGeometry, ACountAndASizeCoverTheirAreaAsOftenAsAsked) {
    const std::vector<unsigned> counts =
        coverage_of(GeneratedGeometry({Geometry::Topology::triangles, 900, 5.0, 3}, width, height));
    EXPECT_NEAR(static_cast<double>(std::count(counts.begin(), counts.end(), 3U)), 900 * 12.5 / 3, 100);
}

} // namespace
} // namespace durango::test
