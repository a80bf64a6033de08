#include <system/geometry/geometry_fixture.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

constexpr const char* patch_kernels = R"(
kernels:
  vs: {source: a.hlsl, entry: vs}
  hs: {source: a.hlsl, entry: hs}
  ds: {source: a.hlsl, entry: ds}
)";

/// Every third patch is culled. The factor of 9 is limited to 3, and then rounded to 4.
TEST_F(GeometryStages, ValuesPassFromTheVertexToTheDomainShader) {
    write("a.hlsl", R"(
        struct V { float4 unread : UNREAD; uint n : N; float2 pair[2] : PAIR; };
        struct In { float2 pair[2] : PAIR; uint n : N; };
        struct Inner { float sum : SUM; };
        struct Point { float4 p : SV_Position; Inner inner; };
        struct Patch { float factors[2] : SV_TessFactor; float total : TOTAL; };
        V vs(uint n : SV_VertexID) { V v; v.unread = -1; v.n = n; v.pair[0] = 0; v.pair[1] = float2(0, 2 * n); return v; }
        Patch constants(const OutputPatch<Point, 2> points, uint id : SV_PrimitiveID) {
            Patch patch;
            patch.factors[0] = id % 3 == 2 ? 0 : 1;
            patch.factors[1] = 9;
            patch.total = points[0].inner.sum + points[1].inner.sum;
            return patch;
        }
        [domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(2)]
        [patchconstantfunc("constants")] [maxtessfactor(3.0f)]
        Point hs(InputPatch<In, 4> v, uint i : SV_OutputControlPointID) {
            Point p; p.p = v[i].pair[1].y; p.inner.sum = v[2 * i].n + v[2 * i + 1].n; return p;
        }
        [domain("isoline")]
        float4 ds(Patch patch, float2 uv : SV_DomainLocation, const OutputPatch<Point, 2> points, uint id : SV_PrimitiveID)
            : SV_Position { return float4(id, 4 * uv.x, patch.total, points[1].p.w); })");
    Numbers expected;
    for (unsigned patch = 0; patch < 300; ++patch) {
        for (unsigned end = 0; end < 8 && patch % 3 != 2; ++end) {
            append(expected, {patch, (end + 1) / 2, 16 * patch + 6, 2 * (4 * patch + 1)});
        }
    }
    const Report report = expect_streamed(std::string(patch_kernels) + R"(
resources: {out: {size: 32 KiB}}
streams:
  graphics:
    - draw: {vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, geometry: {count: 1200, control_points: 4},
             stream_out: {to: out, outputs: [SV_Position]}})",
                                          expected);
    EXPECT_EQ(report["raster.patches"], 300);
    EXPECT_EQ(report["raster.culled_patches"], 100);
    EXPECT_EQ(report["raster.tessellated_primitives"], 200 * 4);
    // For each patch: two control points of 20 bytes, three patch constants, and six factors.
    EXPECT_EQ(report["shader.write_bytes"], 300 * (2 * 20 + 3 * 4 + 6 * 4));
}

/// Draws with and without the optional stages append to one buffer, so its content shows their order.
TEST_F(GeometryStages, DrawsKeepTheirOrderThroughAllStagesOfGlsl) {
    write("a.vert", "#version 450\nlayout(location = 3) out float n; void main() { n = gl_VertexIndex; }");
    write("a.tesc", R"(#version 450
        layout(vertices = 3) out;
        layout(location = 3) in float n[];
        layout(location = 0) out float twice[];
        layout(location = 1) patch out float last;
        void main() {
            twice[gl_InvocationID] = 2 * n[gl_InvocationID % gl_PatchVerticesIn];
            barrier();
            if (gl_InvocationID == 0) { last = twice[1]; gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1; }
        })");
    write("a.tese", R"(#version 450
        layout(isolines, point_mode) in;
        layout(location = 0) in float twice[];
        layout(location = 1) patch in float last;
        layout(location = 3) out float n;
        void main() { n = twice[int(2 * gl_TessCoord.x)] + last * gl_TessCoord.x; })");
    write("a.geom", R"(#version 450
        layout(points) in; layout(points, max_vertices = 2) out;
        layout(location = 3) in float value[];
        layout(location = 0) out float n;
        void main() { n = value[0]; EmitVertex(); n = gl_PrimitiveIDIn; EmitVertex(); })");
    Numbers expected;
    for (unsigned patch = 0; patch < 100; ++patch) {
        append(expected, {4 * patch, patch, 8 * patch + 2, patch});
    }
    append(expected, {0, 1, 2, 0, 0, 1, 1, 0, 2, 0, 1, 2, 3});
    expect_streamed(R"(
resources: {out: {size: 4 KiB}, filled: {size: 4}}
kernels: {vs: {source: a.vert}, hs: {source: a.tesc}, ds: {source: a.tese}, gs: {source: a.geom}}
streams:
  graphics:
    - draw: {vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, geometry_kernel: gs,
             geometry: {count: 200, control_points: 2}, stream_out: &to {to: out, outputs: [n], counter: filled}}
    - draw: {vertex_kernel: vs, stream_out: *to}
    - draw: {vertex_kernel: vs, geometry_kernel: gs, geometry: {count: 2, topology: point_list}, stream_out: *to}
    - draw: {vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, geometry: {count: 2, control_points: 2}, stream_out: *to}
    - draw: {vertex_kernel: vs, geometry: {count: 5, topology: patch_list, control_points: 4}, stream_out: *to})",
                    expected);
}

constexpr const char* plain_patches = R"(
    struct V { float x : X; };
    struct Patch { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
    V vs(uint n : SV_VertexID) { V v; v.x = n; return v; }
    Patch constants() { return (Patch)16; }
    [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(1)]
    [patchconstantfunc("constants")]
    V hs(InputPatch<V, 4> v) { return v[0]; }
    [domain("quad")] float4 ds(float2 uv : SV_DomainLocation) : SV_Position { return float4(uv, 0, 1); }
    [domain("tri")] float4 other_domain(float3 b : SV_DomainLocation) : SV_Position { return b.x; }
    struct W { float y : Y; };
    [domain("quad")] float4 other_input(const OutputPatch<W, 1> w) : SV_Position { return w[0].y; }
    [maxvertexcount(1)] void gs(line float4 p[2] : SV_Position, inout PointStream<V> s) { s.Append((V)0); })";

/// A tessellator makes one primitive in a clock. Two draws of different lengths cancel the time to start.
TEST_F(GeometryStages, EachShaderEngineTessellatesAPrimitiveInAClock) {
    write("a.hlsl", plain_patches);
    const std::string scenario = std::string(patch_kernels) + R"(
resources: {color: {width: 64, height: 64}}
streams:
  graphics:
    - draw: {name: warm, target: color, vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, cull: all, isolate: true,
             geometry: {count: 4, control_points: 4}}
    - draw: {name: short, target: color, vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, cull: all, isolate: true,
             geometry: {count: 256, control_points: 4}}
    - draw: {name: long, target: color, vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, cull: all, isolate: true,
             geometry: {count: 1024, control_points: 4}})";
    for (const int engines : {1, 2}) {
        const Report report = run(scenario, "--set gpu.shader_engines=" + std::to_string(engines));
        const double clocks = (report.of("long", "time_ns") - report.of("short", "time_ns")) * 0.853;
        EXPECT_THAT((256 - 64) * 2 * 16 * 16 / clocks, within(0.05, engines));
    }
}

TEST_F(GeometryStages, StagesThatDoNotFitTogetherAreRefused) {
    write("a.hlsl", plain_patches);
    const auto refusal_of = [&](const std::string& keys) {
        return refusal(std::string(patch_kernels) + R"(
  other_domain: {source: a.hlsl, entry: other_domain}
  other_input: {source: a.hlsl, entry: other_input}
  gs: {source: a.hlsl, entry: gs}
resources: {color: {width: 64, height: 64}}
streams: {graphics: [draw: {target: color, vertex_kernel: vs, )" +
                       keys + "}]}");
    };
    const std::string patches = "hull_kernel: hs, geometry: {count: 4, control_points: 4}, ";
    EXPECT_THAT(refusal_of("hull_kernel: hs, domain_kernel: ds"),
                HasSubstr("patches of 4 control points, but gets 3"));
    EXPECT_THAT(refusal_of(patches + "domain_kernel: other_domain"), HasSubstr("differ in their domain"));
    EXPECT_THAT(refusal_of(patches + "domain_kernel: other_input"),
                HasSubstr("nothing feeds the domain shader's input 'Y'; the hull shader gives X"));
    EXPECT_THAT(refusal_of(patches + "domain_kernel: ds, geometry_kernel: gs"),
                HasSubstr("the geometry shader takes lines, but gets triangles"));
    EXPECT_THAT(refusal_of("geometry: {topology: patch_list}"),
                HasSubstr("patches need a hull and a domain shader"));
}

} // namespace
} // namespace durango::test
