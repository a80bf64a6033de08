#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

/// Each scenario checks its own pixels, through the `expect` of its target.
class Draws : public Program {
protected:
    static std::string scene(const std::string& expected, const std::string& steps,
                             const std::string& kernel = "[]", const std::string& target = "format: rgba8") {
        return "resources:\n  color: {width: 100, height: 70, " + target + ", expect: {color: [" + expected +
               R"(]}}
  depth: {width: 100, height: 70, format: d24s8}
  other: {width: 100, height: 70, format: rgba16f, init: {color: [x * one / 128, y * one / 128, 0.25]}}
  corners: {size: 4 KiB, init: "index == 2 || index == 4 ? 50 : index == 5 || index == 7 ? 70 : 0"}
  order: {size: 24, init: "index < 3 ? index : index == 3 ? 0 : index - 2"}
kernels: {k: {code: )" +
               kernel + "}}\nstreams:\n  graphics: [" + steps + ", flush_gpu_caches]";
    }
};

TEST_F(Draws, BlendAsTheirFormulasSay) {
    const auto over_grey = [](const std::string& blend, const std::string& expected) {
        return scene(expected,
                     "clear: {target: color, color: [0.5, 0.5, 0.5, 1]}, draw: {target: color, color: [1, "
                     "0.5, 0, 0.25], blend: " +
                         blend + "}",
                     "[]", "format: rgba16f");
    };
    run(over_grey("alpha", "0.625, 0.5, 0.375, 1"));
    run(over_grey("premultiplied", "1.375, 0.875, 0.375, 1"));
    run(over_grey("add", "1.5, 1, 0.5, 1.25"));
    run(over_grey("multiply", "0.5, 0.25, 0, 0.25"));
}

TEST_F(Draws, AWriteMaskKeepsTheOtherChannelsAndWritesPartly) {
    const auto masked = [](const std::string& target) {
        return scene("1, 0, 1, 0", "draw: {target: color, color: [1, 1, 1, 1], write_mask: rb}", "[]",
                     target);
    };
    const Report bytes = run(masked("flags: [not_graphics], format: rgba8"));
    EXPECT_EQ(bytes["rb.read_bytes"], 0);
    EXPECT_EQ(bytes["mct.read_modify_writes"], 25 * 18); // every line, of 4x4 pixels
    EXPECT_GT(run(masked("format: rgb10a2"))["rb.read_bytes"], 0);
}

TEST_F(Draws, AFastClearWritesOnlyMetadataUntilSomethingElseReads) {
    const Report result = run(scene("'x < 20 ? one : 0', 0, 'x < 20 ? 0 : one'",
                                    R"(clear: {name: clear, target: color, color: [0, 0, 1]},
        draw: {target: color, color: [1, 0, 0], geometry: {rectangles: [[0, 0], [20, 70]]}})"));
    EXPECT_EQ(result.of("clear", "cb.fast_cleared_tiles"), 13 * 9);
    EXPECT_LE(result.of("clear", "rb.write_bytes"), 4 * 64);
    EXPECT_EQ(result["hub.write_bytes"], 0);
}

TEST_F(Draws, TheNearestPrimitiveWinsInAnyOrderAndFormat) {
    const std::string flat =
        "draw: {target: color, depth: depth, color: [1, 0, 0], geometry: {fullscreen: {z: 0.5}}}";
    const std::string slope = "draw: {target: color, depth: depth, color: [0, 1, 0], geometry: {triangles: "
                              "[[0, 0, 0], [200, 0, 2], [0, 200, 0]]}}";
    for (const std::string& order :
         {std::string(flat).append(", ").append(slope), std::string(slope).append(", ").append(flat)}) {
        for (const char* format : {"d24s8", "d16", "d32f, compression: false", "d32f, tiling: linear"}) {
            std::string text =
                scene("'x < 50 ? 0 : one', 'x < 50 ? one : 0', 0", "clear: {target: depth}, " + order);
            run(text.replace(text.find("d24s8"), 5, format));
        }
    }
}

TEST_F(Draws, HiZAndEarlyZSpareTheShaderButLateZDoesNot) {
    const auto hidden = [&](const std::string& kernel) {
        return run(scene(
            "1, 0, 0",
            R"(clear: {target: depth}, draw: {target: color, depth: depth, color: [1, 0, 0], geometry: {fullscreen: {z: 0.2}}},
            draw: {name: behind, target: color, depth: depth, pixel_kernel: k, geometry: {fullscreen: {z: 0.8}}})",
            kernel));
    };
    const Report early = hidden("[export: {color: [0, 1, 0]}]");
    EXPECT_EQ(early.of("behind", "raster.shaded_quads"), 0);
    EXPECT_GE(early.of("behind", "db.hiz_rejected_tiles"), 12 * 8);
    EXPECT_EQ(hidden("[export: {color: [0, 1, 0], depth: 0.7}]").of("behind", "raster.shaded_quads"),
              50 * 35);
}

TEST_F(Draws, ExportedDepthAndDiscardDecideWhatShowsAndLoseCompression) {
    const Report result =
        run(scene("0, 'x % 2 == 0 && y < 30 ? one : 0', 0",
                  R"(clear: {target: color, color: [0, 0, 0]}, clear: {target: depth, depth: 0.5},
        draw: {name: draw, target: color, depth: depth, pixel_kernel: k})",
                  "[discard: pixel.x % 2, export: {color: [0, 1, 0], depth: 'pixel.y < 30 ? 0.1 : 0.9'}]"));
    EXPECT_EQ(result.of("draw", "db.expanded_tiles"), 13 * 4); // those in which a depth is written
}

TEST_F(Draws, StencilCountsAndMasks) {
    run(scene("0, 0, 'x >= 30 && x < 60 ? one : 0'",
              R"(clear: {target: color, color: [0, 0, 0]}, clear: {target: depth, stencil: 1},
        draw: {depth: depth, depth_write: false, stencil: {pass: increment}, geometry: {rectangles: [[0, 0], [60, 70], [30, 0], [100, 70]]}},
        draw: {target: color, depth: depth, color: [0, 0, 1], stencil: {test: equal, reference: 3}})"));
}

TEST_F(Draws, DepthIsDecompressedForASampler) {
    run(scene(
        "0.25, 0, 0",
        R"(clear: {target: depth}, draw: {depth: depth, geometry: {fullscreen: {z: 0.25}}}, flush_gpu_caches,
        draw: {target: color, pixel_kernel: k})",
        "[load: {from: depth, as: z}, export: {color: z}]"));
}

TEST_F(Draws, SamplingATargetWithoutAFlushIsAHazard) {
    for (const std::string step : {"clear", "draw"}) {
        const Report result = run(
            scene("1, 1, 1",
                  step +
                      ": {target: other, color: [1, 1, 1]}, barrier, draw: {target: color, pixel_kernel: k}",
                  "[load: {from: other, as: c}, export: {color: c}]"),
            "", 1);
        EXPECT_EQ(result.json["hazards"].at(0)["newer_bytes_in"], "CB");
        EXPECT_GT(result["resources.color.wrong_words"], 0);
    }
}

TEST_F(Draws, AKernelExportsToSeveralTargets) {
    run(scene("x * one / 128, 0, 0", "draw: {target: [other, color], pixel_kernel: k}",
              "[export: {color: [1]}, export: {target: 1, color: [pixel.x * one / 128]}]"));
}

TEST_F(Draws, IndexedVerticesAreShadedOnceAndInterpolated) {
    std::string text = scene(
        "'x < 50 ? (2 * x + 1) * one / 128 : 0', 0, 0, 'x < 50 ? one : 0'",
        "draw: {target: color, vertex_kernel: v, pixel_kernel: k, indices: order, geometry: {triangles: 2}}",
        "[interpolate: {attribute: 1, as: a}, export: {color: [a]}]", "format: rgba16f");
    text.replace(text.find("kernels: {"), 10,
                 R"(kernels: {v: {code: [load: {from: corners, offset: vertex * 8, size: 8, as: p},
        export: {position: [p.x * one, p.y * one], attributes: [0, p.x * one / 64]}]}, )");
    const Report result = run(text);
    EXPECT_EQ(result["raster.vertices"], 4);
    EXPECT_GT(result["lds.instructions"], 0);
}

TEST_F(Draws, AResolveAveragesTheSamples) {
    // Of the standard positions, half are left of the pixel's middle.
    for (const std::string samples : {"2", "4", "8", "8, stored_samples: 2"}) {
        std::string text = scene("'x < 33 ? one : x == 33 ? 0.5 : 0', 0, 'x < 33 ? 0 : x == 33 ? 0.5 : one'",
                                 R"(clear: {target: other, color: [0, 0, 1]},
            draw: {target: other, color: [1, 0, 0], geometry: {rectangles: [[0, 0], [33.5, 70]]}}, resolve: {from: other, to: color})");
        run(text.replace(text.find("format: rgba16f"), 15, "samples: " + samples));
    }
}

TEST_F(Draws, PerSampleShadingAndAlphaToMaskLoseColourCompression) {
    const auto drawing = [&](const std::string& expected, const std::string& keys) {
        std::string text = scene(expected, "clear: {target: other}, draw: {name: draw, target: other, " +
                                               keys + "}, resolve: {from: other, to: color}");
        return run(text.replace(text.find("format: rgba16f"), 15, "samples: 4"));
    };
    EXPECT_EQ(drawing("1, 1, 1", "color: [1, 1, 1]").of("draw", "cb.multisampled_tiles"), 0);
    EXPECT_EQ(drawing("1, 1, 1", "per_sample: true").of("draw", "raster.shaded_quads"), 4 * 50 * 35);
    EXPECT_EQ(drawing("0.5, 0, 0, 0.25", "color: [1, 0, 0, 0.5], alpha_to_mask: true")
                  .of("draw", "cb.multisampled_tiles"),
              13 * 9);
}

TEST_F(Draws, GiveTheSamePixelsOnAnyMachine) {
    for (const char* options : {"--set gpu.render_backends=8 --set dram.channels=12",
                                "--set gpu.render_backends=1 --set gpu.compute_units=1",
                                "--set dram.channels=3 --set gpu.rb.queue_depth=1 --set "
                                "gpu.rb.write_back_limit=1 --set gpu.raster.quads_in_flight=1 "
                                "--set gpu.raster.vertex_waves=1 --set gpu.rb.metadata_cache=64"}) {
        run(scene("0.75, 0.75, 0.75, 0.75", R"(clear: {target: color}, clear: {target: depth},
            draw: {target: color, depth: depth, depth_test: always, vertices: corners, stride: 4, blend: add, color: [0.25, 0.25, 0.25, 0.25],
                   geometry: {size: 12, overdraw: 3}})",
                  "[]", "format: rgba16f"),
            options);
    }
}

TEST_F(Draws, TheHubSlowsAnOpaqueDrawByAThird) {
    const Report result = report("run " + shipped("graphics/tiling.yaml"));
    for (const char* tiling : {"1d", "linear", "display"}) {
        EXPECT_GE(result.of(tiling, "time_ns"), 1.3 * result.of("2d", "time_ns"));
        EXPECT_THAT(result.of(tiling, "hub.write_bytes") / result.of(tiling, "pix.HUBWrite"),
                    between(32, 256));
    }
    report("run " + shipped("graphics/tiling.yaml") + " --set vars.format=rgba16f --set vars.height=128");
}

TEST_F(Draws, TransientTargetsShareEsram) {
    const auto sharing = [](const std::string& between) {
        return R"(
resources:
  first: {size: 20 MiB, memory: esram, transient: true}
  second: {size: 20 MiB, memory: esram, transient: true}
  seen: {size: 256, expect: 5}
kernels:
  write: {code: [store: {to: first, offset: thread * 4, value: 5}]}
  read: {code: [load: {from: second, offset: thread * 4, as: v}, store: {to: seen, offset: thread * 4, value: v}]}
streams:
  graphics: [map_esram: {resource: first}, dispatch: {kernel: write, groups: 1}, flush_gpu_caches, )" +
               between + "map_esram: {resource: second}, dispatch: {kernel: read, groups: 1}]";
    };
    run(sharing("unmap_esram: {resource: first}, "));
    EXPECT_THAT(refusal(sharing("")), HasSubstr(":10: 'second' needs 20 MiB of ESRAM"));
}

TEST_F(Draws, MistakesAreRefusedWithTheirLine) {
    EXPECT_THAT(refusal(scene("0", "draw: {target: depth}")), HasSubstr(":10: target: its format is d24s8"));
    EXPECT_THAT(refusal(scene("0", "draw: {target: corners}")), HasSubstr("is a buffer"));
    EXPECT_THAT(refusal(scene("0", "draw: {target: color, indices: order, geometry: {triangles: 3}}")),
                HasSubstr(":10: indices: 36 B"));
    EXPECT_THAT(refusal(scene("0", "draw: {target: color, geometry: {triangles: [[0, 0], [1, 1]]}}")),
                HasSubstr("3 vertices for each"));
    EXPECT_THAT(refusal(scene("0", "dispatch: {kernel: k, groups: 1}", "[export: {color: [1]}]")),
                HasSubstr("needs a 'draw'"));
    EXPECT_THAT(refusal("resources: {a: {width: 8}}\nstreams: {compute0: [draw: {target: a}]}"),
                HasSubstr("no rasteriser"));
}

} // namespace
} // namespace durango::test
