/// The keys of `draw` reach the pipeline, and their mistakes name their lines.

#include <support/program.hpp>

namespace durango::test {
namespace {

class DrawKeys : public Program {
protected:
    DrawKeys() {
        write("quad.hlsl", R"(
float4 tint;
float scale;
float4 place(float2 position : POSITION, float2 shift : SHIFT) : SV_Position { return float4(position * scale + shift, 0, 1); }
float4 paint() : SV_Target { return tint * scale; }
float4 unlinked(float4 fog : FOG) : SV_Target { return fog; })");
    }

    /// The draw is at line 14. `out` and `second` have a word for each pixel, in rows of 64.
    static std::string drawing(const std::string& keys, const std::string& expected = "0",
                               const std::string& second = "0") {
        return R"(
resources:
  out: {width: 64, height: 8, tiling: linear, expect: ")" +
               expected + R"("}
  second: {width: 64, height: 8, tiling: linear, expect: ")" +
               second + R"("}
  corners: {init: {floats: [[9, 9], [-4, -4], [-3, -4], [-4, 4], [-3, 4]]}}
  shifts: {init: {shorts: [0, 0, 0x4000, 0, 0x7FFF, 0]}}
  order: {init: {words: [7, 2, 3, 4, 5]}}
kernels:
  place: {source: quad.hlsl, entry: place}
  paint: {source: quad.hlsl, entry: paint}
  unlinked: {source: quad.hlsl, entry: unlinked}
streams:
  graphics:
    - draw: {)" +
               keys + R"(}
    - flush_gpu_caches)";
    }

    static constexpr const char* quads =
        "target: out, vertex_kernel: place, pixel_kernel: paint, args: {tint: [4, 0, 0, 0], scale: 1 / 4}, "
        "attributes: {position0: corners, SHIFT: {from: shifts, format: rg16_snorm, step_rate: 1}}, indices: "
        "order, "
        "geometry: {topology: triangle_strip, count: 4, first: 1, base_vertex: -1, instances: 2, "
        "first_instance: 1}";
};

TEST_F(DrawKeys, FetchInstancedVerticesAndShareArguments) {
    // Each instance is 8 pixels wide. The second and the third are shifted by 16 and by 32.
    run(drawing(quads, "index / 8 % 8 == 2 || index / 8 % 8 == 4 ? 255 : 0"));
    run(drawing(quads + std::string(", front: clockwise, cull: back")));
    run(drawing(
        quads + std::string(", viewport: {x: 32, width: 32}, scissor: {x: 42, width: 7, y: 1, height: 1}"),
        "index == 64 + 42 || index == 64 + 43 || index == 64 + 48 ? 255 : 0"));
}

TEST_F(DrawKeys, RunACompiledPixelShaderOrRasterStateInScreenSpace) {
    run(drawing("target: out, pixel_kernel: paint, args: {tint: [0, 1, 0, 0], scale: 1}", "0xFF00"));
    run(drawing("target: out, color: [1, 0, 0, 0], scissor: {width: 3}", "index % 64 < 3 ? 255 : 0"));
}

TEST_F(DrawKeys, BlendEachTargetItsOwnWay) {
    run(drawing("target: [out, second], color: [1, 1, 1, 0.2], blend_constant: [0.4, 0.8, 0, 1], write_mask: "
                "[rgba, gb], "
                "blend: [{source: constant, alpha: {source: one}}, alpha]",
                "0x3300CC66", "0x00333300"));
}

TEST_F(DrawKeys, ClearIntegerTargets) {
    run(R"(
resources: {ids: {width: 64, height: 64, format: r32ui, expect: 100000}, signs: {width: 64, height: 64, format: rg16i, expect: 0x0007FFFE}}
streams: {graphics: [clear: {target: ids, color: [100000]}, clear: {target: signs, color: [-2, 7]}, flush_gpu_caches]})");
}

TEST_F(DrawKeys, NameTheLineOfAMistakeBeforeTheRun) {
    const std::string placed = "target: out, vertex_kernel: place, args: {scale: 1}, ";
    const std::string fed = placed + "attributes: {POSITION: corners, SHIFT: corners}, ";
    for (const auto& [keys, cause] : std::map<std::string, std::string>{
             {placed + "attributes: {POSITION: corners}", "input 'SHIFT'"},
             {fed + "pixel_kernel: unlinked", "FOG"},
             {fed + "pixel_kernel: paint", "'tint' is missing"},
             {fed + "indices: order, geometry: {count: 6}", "indices"},
             {fed + "geometry: {control_points: 4}", "unless the topology is 'patch_list'"},
             {fed + "hull_kernel: place", "expected both"},
             {fed + "camera: {eye: [0, 0, 1]}", "no shader uses 'view_projection'"},
             {fed + "vertices: corners", "takes 'attributes'"},
             {"target: out, pixel_kernel: paint, args: {tints: 1}", "there is no argument 'tints'"},
             {"target: out, geometry: {file: a.glb}", "needs a 'vertex_kernel' with a 'source'"},
             {"target: out, args: {a: 1}", "needs a kernel with a 'source'"},
             {"target: out, blend: [add, add]", "or a list of 1"},
             {"target: out, blend: {source: source_colour}", "source_color"}}) {
        EXPECT_THAT(refusal(drawing(keys), "--dry-run"),
                    testing::AllOf(testing::HasSubstr("yaml:14: "), testing::HasSubstr(cause)));
    }
}

TEST_F(DrawKeys, ListsOfNumbersFillBuffers) {
    const std::string streams = "}\nstreams: {graphics: [barrier]}";
    run("resources: {a: {init: {bytes: [1, [2, -1], 4, 5]}, expect: {words: [0x04FF0201, 2 + 3]}}, "
        "b: {size: 8, init: {floats: [1 / 2]}, expect: {shorts: [0, 0x3F00]}}" +
        streams);
    EXPECT_THAT(refusal("resources: {a: {init: {shorts: [65536]}}" + streams),
                testing::HasSubstr("fits 16 bits"));
    EXPECT_THAT(refusal("resources: {a: {size: 4, init: {words: [1, 2]}}" + streams),
                testing::HasSubstr("they take 8 B"));
}

} // namespace
} // namespace durango::test
