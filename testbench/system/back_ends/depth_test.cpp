/// Compressed depth, and stencil.
#include <support/program.hpp>

#include <fmt/core.h>

#include <random>

namespace durango::test {
namespace {

class DepthBlock : public Program {
protected:
    static constexpr unsigned tiles = 64;

    static std::string scene(const std::string& depth, const std::string& steps,
                             const std::string& color = "") {
        return fmt::format(
            "resources: {{z: {{width: 64, height: 64, {}}}, c: {{width: 64, height: 64, {}}}}}\n"
            "streams: {{graphics: [{}, flush_gpu_caches]}}",
            depth, color, steps);
    }

    /// A draw that gives every tile `count` planes, as columns of one pixel at depths of their own.
    static std::string columns(unsigned count) {
        std::string corners;
        for (unsigned x = 0; x < 64; ++x) {
            corners += x % 8 + 1 < count
                           ? fmt::format("[{0}, 0, 0.{2}], [{1}, 64, 0.{2}], ", x, x + 1, x % 8 + 1)
                           : "";
        }
        return "draw: {name: columns, depth: z, geometry: {rectangles: [" + corners + "]}}";
    }

    /// Sloped triangles of all sizes, under random depth and stencil states.
    static std::string random_draws(unsigned seed, bool has_stencil) {
        std::mt19937 random(seed);
        const auto pick = [&](std::initializer_list<const char*> all) {
            return all.begin()[random() % all.size()];
        };
        const auto test = [&] {
            return pick(
                {"less", "less_equal", "greater", "greater_equal", "not_equal", "always", "always", "equal"});
        };
        const auto update = [&] {
            return pick({"keep", "keep", "replace", "zero", "invert", "increment", "decrement_wrap"});
        };
        std::string steps =
            has_stencil ? "clear: {target: z, depth: 0.6, stencil: 1}" : "clear: {target: z, depth: 0.6}";
        for (unsigned draw = 0; draw < 40; ++draw) {
            const int reach = 8 << random() % 6;
            std::string corners;
            for (unsigned corner = 0; corner < 6; ++corner) {
                const auto coordinate = [&] {
                    return 32 - reach + static_cast<int>(random() % 1024) * reach / 512;
                };
                const std::array<int, 3> at{coordinate(), coordinate(), static_cast<int>(random() % 1000)};
                corners += fmt::format("[{}, {}, 0.{:03}], ", at[0], at[1], at[2]);
            }
            steps +=
                fmt::format(", draw: {{target: c, depth: z, color: [{}, 0, 0], geometry: {{triangles: [{}]}}",
                            draw / 40.0, corners);
            steps += std::string(", depth_test: ") + test();
            steps += pick({"", "", ", depth_write: false"});
            if (has_stencil && random() % 4 != 0) {
                const std::array keys{test(),   pick({"0", "1", "2", "255"}), update(), update(),
                                      update(), pick({"255", "255", "3"})};
                steps += fmt::format(", stencil: {{test: {}, reference: {}, pass: {}, fail: {}, depth_fail: "
                                     "{}, write_mask: {}}}",
                                     keys[0], keys[1], keys[2], keys[3], keys[4], keys[5]);
            }
            steps += "}";
        }
        return steps + ", flush_gpu_caches: {resource: z}";
    }
};

TEST_F(DepthBlock, TheBytesOfATileFollowFromItsPlanes) {
    for (const auto& [planes, bits] : {std::pair{2U, 1U}, {4U, 2U}, {8U, 3U}}) {
        const Report result =
            run(scene("format: d32f, metadata: esram", "clear: {target: z}, " + columns(planes)),
                "--set gpu.rb.depth_cache=64KiB");
        EXPECT_EQ(result["db.expanded_tiles"], 0);
        EXPECT_EQ(result["rb.write_bytes"] - result["esram.write_bytes"], tiles * (12 * planes + 8 * bits))
            << planes;
    }
    const Report result = run(scene("format: d32f, metadata: esram", "clear: {target: z}, " + columns(5)),
                              "--set gpu.rb.depth_cache=64KiB --set gpu.rb.depth_planes=4");
    EXPECT_EQ(result["db.expanded_tiles"], tiles);
    EXPECT_EQ(result["rb.write_bytes"] - result["esram.write_bytes"], tiles * 64 * 4);
}

TEST_F(DepthBlock, CompressionAndTimingChangeNoBit) {
    unsigned seed = 0;
    for (const auto& [format, samples] : {std::pair{"d24s8", 1}, {"d16", 1}, {"d32fs8", 4}}) {
        const std::string steps = random_draws(++seed, format != std::string("d16"));
        const auto bytes_with = [&, format = format, samples = samples](const std::string& keys,
                                                                        const std::string& options) {
            const Report result = run(scene(fmt::format("format: {}, samples: {}{}", format, samples, keys),
                                            steps + (samples > 1 ? ", flush_gpu_caches: {resource: c}" : ""),
                                            fmt::format("samples: {}", samples)),
                                      options + " --dump z=z --dump c=c");
            EXPECT_EQ(result["db.planes"] > result["db.compressed_tiles"], keys.empty() && options.empty())
                << format;
            return read("z") + (samples > 1 ? "" : read("c"));
        };
        const std::string plain = bytes_with(", compression: false", "");
        EXPECT_TRUE(bytes_with("", "") == plain) << format;
        EXPECT_TRUE(bytes_with("", "--set gpu.rb.depth_planes=1 --set gpu.rb.queue_depth=1") == plain)
            << format;
    }
}

TEST_F(DepthBlock, StencilKeepsDepthCompressedAndRejectsWholeTiles) {
    const Report result = run(scene(
        "format: d24s8", R"(clear: {target: z, stencil: 0},
        draw: {depth: z, stencil: {reference: 1, pass: replace}, geometry: {rectangles: [[0, 0, 0.5], [28, 64, 0.5]]}},
        draw: {name: none, target: c, depth: z, depth_test: always, stencil: {test: equal, reference: 2}},
        draw: {name: left, target: c, depth: z, depth_test: always, stencil: {test: equal, reference: 1}})",
        "expect: {color: ['x < 28 ? one : 0', 'x < 28 ? one : 0', 'x < 28 ? one : 0', 'x < 28 ? one : 0']}"));
    EXPECT_EQ(result["db.expanded_tiles"], 0);
    EXPECT_EQ(result.of("none", "db.stencil_rejected_tiles"), tiles);
    EXPECT_EQ(result.of("left", "db.stencil_rejected_tiles"), tiles / 2);
    EXPECT_EQ(result.of("left", "db.failed_quads"), 8 * 8);
}

TEST_F(DepthBlock, AShaderExportsStencilReferencesAndLosesCompression) {
    write("k.frag", R"(#version 450
        #extension GL_ARB_shader_stencil_export : require
        void main() { gl_FragStencilRefARB = int(gl_FragCoord.x) % 2 + 6; })");
    const Report result = run(
        scene("format: d24s8",
              R"(clear: {target: z, stencil: 0}, draw: {depth: z, pixel_kernel: k, stencil: {pass: replace}},
        draw: {target: c, depth: z, depth_test: always, depth_write: false, stencil: {test: equal, reference: 7}})",
              "expect: 'index % 2 == 1 ? 0xFFFFFFFF : 0'") +
        "\nkernels: {k: {source: k.frag}}");
    EXPECT_EQ(result["db.expanded_tiles"], tiles);
}

TEST_F(DepthBlock, StencilUpdatesFollowTheirMasksAndTheFace) {
    const auto gives = [&](int start, const std::string& keys, int expected) {
        run(scene(
            "format: d24s8",
            fmt::format(
                "clear: {{target: z, depth: 0, stencil: {}}}, draw: {{depth: z, {}}}, "
                "draw: {{target: c, depth: z, depth_test: always, stencil: {{test: equal, reference: {}}}}}",
                start, keys, expected),
            "expect: 0xFFFFFFFF"));
    };
    gives(255, "depth_test: always, stencil: {pass: increment_wrap}", 0);
    gives(0, "depth_test: never, stencil: {depth_fail: decrement_wrap, write_mask: 0x3C}", 0x3C);
    gives(0x12, "stencil: {test: not_equal, reference: 0x72, read_mask: 0x0F, fail: replace}", 0x72);
    gives(5,
          "depth_test: always, stencil: {pass: increment, back: {pass: zero}}, front: counter_clockwise, "
          "geometry: {triangles: [[0, 0], [128, 0], [0, 128]]}",
          0);
}

} // namespace
} // namespace durango::test
