/// The peak rates of the render back ends. Each is what a step gains from twice the work, which leaves out
/// the time to fill the pipeline. The targets fit the caches, so memory is no limit.
#include <support/program.hpp>

#include <fmt/core.h>

namespace durango::test {
namespace {

constexpr double clocks_per_ns = 0.853;
constexpr double back_ends = 4;
constexpr double quad_each_clock = back_ends * 4;
constexpr double tile_each_clock = back_ends * 64;

class BackEndRates : public Program {
protected:
    /// In pixels a clock, for a step that covers a target of `edge` x `edge` pixels.
    double rate_of(unsigned edge, const std::string& resources, const std::string& before,
                   const std::string& small, const std::string& large, unsigned layers) const {
        const Report result =
            run(fmt::format("resources: {{{}}}\nstreams: {{graphics: [{}barrier, {}, barrier, {}]}}",
                            resources, before, small, large),
                "--no-hazards --set gpu.rb.color_cache=256KiB --set gpu.rb.depth_cache=256KiB");
        return layers * edge * edge / (result.of("large", "time_ns") - result.of("small", "time_ns")) /
               clocks_per_ns;
    }

    /// `keys` are those of a draw whose triangles each cover the targets, at a depth of 0.5.
    double draw_rate(const std::string& color, const std::string& depth, const std::string& keys,
                     const std::string& before = "", unsigned layers = 8) const {
        const auto draw = [&](const std::string& name, unsigned count) {
            std::string corners;
            for (unsigned layer = 0; layer < count; ++layer) {
                corners += "[0, 0, 0.5], [128, 0, 0.5], [0, 128, 0.5], ";
            }
            return fmt::format("draw: {{name: {}, {}, geometry: {{triangles: [{}]}}}}", name, keys, corners);
        };
        return rate_of(64,
                       fmt::format("c: {{width: 64, height: 64, {0}}}, c2: {{width: 64, height: 64, {0}}}, "
                                   "z: {{width: 64, height: 64, {1}}}",
                                   color, depth),
                       before + draw("warm", 1) + ", ", draw("small", layers), draw("large", 2 * layers),
                       layers);
    }

    double color_rate(const std::string& color, const std::string& keys) const {
        return draw_rate(color, "format: d32f", keys);
    }
    double depth_rate(const std::string& depth, const std::string& keys, const std::string& clear,
                      unsigned layers = 8) const {
        return draw_rate("format: r8", depth, "depth: z, " + keys, "clear: {target: z, " + clear + "}, ",
                         layers);
    }
};

TEST_F(BackEndRates, ColourTakesAQuadAClockInEveryFormatOfUpTo64Bits) {
    for (const std::string format : {"r8", "rgba8_srgb", "rgba16f"}) {
        EXPECT_THAT(color_rate("format: " + format, "target: c"), within(0.05, quad_each_clock)) << format;
    }
    EXPECT_THAT(color_rate("format: rgba8", "target: [c, c2]"), within(0.05, quad_each_clock / 2));
}

TEST_F(BackEndRates, BlendingHalvesOnlyWiderFormats) {
    EXPECT_THAT(color_rate("format: rgba16f", "target: c, blend: alpha"), within(0.05, quad_each_clock));
    EXPECT_THAT(color_rate("format: rgba32f", "target: c, blend: alpha"), within(0.05, quad_each_clock / 2));
}

TEST_F(BackEndRates, LargeTrianglesAreMultisampledAtTheFullRate) {
    for (const std::string samples : {"4", "8"}) {
        EXPECT_THAT(color_rate("samples: " + samples, "target: c, blend: add"),
                    within(0.05, quad_each_clock));
    }
    EXPECT_THAT(color_rate("samples: 4", "target: c, per_sample: true"), within(0.05, quad_each_clock / 4));
}

TEST_F(BackEndRates, DepthTakesAQuadAClockOfUpTo16Samples) {
    for (const auto& [samples, rate] :
         {std::pair{"1", quad_each_clock}, {"4", quad_each_clock}, {"8", quad_each_clock / 2}}) {
        EXPECT_THAT(depth_rate(std::string("format: d32f, samples: ") + samples, "depth_test: less_equal",
                               "depth: 1"),
                    within(0.05, rate))
            << samples;
    }
}

TEST_F(BackEndRates, HiZAndHierarchicalStencilRejectATileAClock) {
    EXPECT_THAT(depth_rate("format: d32f", "depth_test: less", "depth: 0.25", 64),
                within(0.05, tile_each_clock));
    EXPECT_THAT(depth_rate("format: d24s8", "stencil: {test: equal, reference: 1}", "stencil: 0", 64),
                within(0.05, tile_each_clock));
}

/// A target that is twice as high has the extra work.
TEST_F(BackEndRates, AFastClearTakesATileAClock) {
    for (const std::string format : {"rgba16f", "d24s8"}) {
        const std::string resources =
            fmt::format("a: {{width: 512, height: 512, format: {0}, metadata: esram}}, b: {{width: 512, "
                        "height: 1024, format: {0}, metadata: esram}}",
                        format);
        EXPECT_THAT(rate_of(512, resources, "clear: {target: a}, clear: {target: b}, ",
                            "clear: {name: small, target: a}", "clear: {name: large, target: b}", 1),
                    within(0.05, tile_each_clock))
            << format;
    }
}

TEST_F(BackEndRates, AResolveOfCompressedColourTakesAQuadAClock) {
    EXPECT_THAT(rate_of(128,
                        "a: {width: 128, height: 128, samples: 4}, to_a: {width: 128, height: 128}, "
                        "b: {width: 128, height: 256, samples: 4}, to_b: {width: 128, height: 256}",
                        "draw: {target: a}, draw: {target: b}, ", "resolve: {name: small, from: a, to: to_a}",
                        "resolve: {name: large, from: b, to: to_b}", 1),
                within(0.05, quad_each_clock));
}

} // namespace
} // namespace durango::test
