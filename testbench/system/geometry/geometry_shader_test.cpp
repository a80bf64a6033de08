#include <system/geometry/geometry_fixture.hpp>

namespace durango::test {
namespace {

constexpr const char* geometry_kernels = R"(
kernels:
  vs: {source: a.hlsl, entry: vs}
  gs: {source: a.hlsl, entry: gs}
)";

constexpr const char* numbered_vertices =
    "struct V { float n : N; }; V vs(uint n : SV_VertexID) { V v; v.n = n; return v; }\n";

/// The first strip is too short for a triangle, and the second ends at the declared number of vertices.
TEST_F(GeometryStages, InstancesEmitStripsInOrder) {
    write("a.hlsl", std::string(numbered_vertices) + R"(
        struct Out { float3 n : N; };
        [maxvertexcount(6)] [instance(3)]
        void gs(lineadj V v[4], uint id : SV_PrimitiveID, uint instance : SV_GSInstanceID, inout TriangleStream<Out> s) {
            for (uint i = 0; i < 6 + id % 2; ++i) {
                Out o; o.n = float3(v[i % 4].n, id, instance);
                s.Append(o);
                if (i == 1) s.RestartStrip();
            }
        })");
    Numbers expected;
    for (unsigned line = 0; line < 200; ++line) {
        for (unsigned instance = 0; instance < 3; ++instance) {
            for (const unsigned emitted : {2U, 3U, 4U, 3U, 5U, 4U}) {
                append(expected, {line + emitted % 4, line, instance});
            }
        }
    }
    const Report report = expect_streamed(std::string(geometry_kernels) + R"(
resources: {out: {size: 48 KiB}}
streams:
  graphics:
    - draw: {vertex_kernel: vs, geometry_kernel: gs, geometry: {count: 203, topology: line_strip_adjacency},
             stream_out: {to: out, outputs: [N]}})",
                                          expected);
    EXPECT_EQ(report["raster.geometry_threads"], 600);
    EXPECT_EQ(report["raster.emitted_vertices"], 600 * 6);
    EXPECT_EQ(report["raster.streamed_bytes"], 600 * 6 * 12);
}

/// The second stream's smaller buffer has room for 10 points, which also stops its larger one.
TEST_F(GeometryStages, EachStreamStopsAtItsFirstFullBuffer) {
    write("a.hlsl", std::string(numbered_vertices) + R"(
        struct Odd { float2 pair : PAIR; float n : N; };
        [maxvertexcount(2)] void gs(point V v[1], inout PointStream<V> all, inout PointStream<Odd> odd) {
            if (uint(v[0].n) % 2 == 1) { Odd o; o.pair = v[0].n * float2(2, 3); o.n = v[0].n; odd.Append(o); }
            all.Append(v[0]);
        })");
    Numbers expected;
    for (unsigned point = 0; point < 100; ++point) {
        append(expected, {point});
    }
    for (unsigned point = 1; point < 20; point += 2) {
        append(expected, {2 * point, 3 * point});
    }
    append(expected, {0, 0, 0, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19});
    const Report report = expect_streamed(std::string(geometry_kernels) + R"(
resources: {out: {size: 1 KiB}, filled: {init: {words: [8]}, expect: {words: [48]}}}
streams:
  graphics:
    - draw:
        vertex_kernel: vs
        geometry_kernel: gs
        geometry: {count: 100, topology: point_list}
        stream_out:
          - {to: out, bytes: 400, outputs: [N]}
          - {to: out, offset: 400, bytes: 84, outputs: [PAIR], stream: 1}
          - {to: out, offset: 484, outputs: [N], stream: 1, counter: filled})",
                                          expected);
    EXPECT_EQ(report["raster.streamed_primitives"], 110);
    EXPECT_EQ(report["raster.overflowed_primitives"], 40);
}

TEST_F(GeometryStages, ALaterDrawReadsStreamedVerticesAfterABarrier) {
    write("a.hlsl", std::string(numbered_vertices) + "V again(V v) { v.n += 1; return v; }");
    expect_streamed(R"(
kernels: {vs: {source: a.hlsl, entry: vs}, again: {source: a.hlsl, entry: again}}
resources: {between: {size: 28}, out: {size: 64}}
streams:
  graphics:
    - draw: {vertex_kernel: vs, geometry: {count: 5, topology: triangle_strip}, stream_out: {to: between, outputs: [N]}}
    - barrier
    - draw: {vertex_kernel: again, attributes: {N: between}, geometry: {count: 7, topology: point_list},
             stream_out: {to: out, outputs: [N]}})",
                    {1, 2, 3, 2, 4, 3, 1});
}

/// An array with a variable index is in scratch memory, whose address and offset come beside a stage's own
/// SGPRs.
TEST_F(GeometryStages, EachStageHasItsOwnScratchMemory) {
    write("a.hlsl", R"(
        struct V { float n : N; };
        V next(uint n) { float t[40]; for (uint i = 0; i < 40; ++i) t[(i * 7 + n) % 40] = n + i; V v; v.n = t[(n + 7) % 40]; return v; }
        struct Patch { float factors[2] : SV_TessFactor; };
        Patch constants() { return (Patch)1; }
        V vs(uint n : SV_VertexID) { return next(n); }
        [domain("isoline")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)]
        [patchconstantfunc("constants")] V hs(InputPatch<V, 1> v) { return next(v[0].n); }
        [domain("isoline")] V ds(const OutputPatch<V, 1> v) { return next(v[0].n); }
        [maxvertexcount(1)] void gs(point V v[1], inout PointStream<V> s) { s.Append(next(v[0].n)); })");
    Numbers expected;
    for (unsigned patch = 0; patch < 200; ++patch) {
        append(expected, {patch + 4, patch + 4});
    }
    expect_streamed(std::string(geometry_kernels) + R"(
  hs: {source: a.hlsl, entry: hs}
  ds: {source: a.hlsl, entry: ds}
resources: {out: {size: 2 KiB}}
streams:
  graphics:
    - draw: {vertex_kernel: vs, hull_kernel: hs, domain_kernel: ds, geometry_kernel: gs,
             geometry: {count: 200, control_points: 1}, stream_out: {to: out, outputs: [N]}})",
                    expected);
}

TEST_F(GeometryStages, BadStreamOutIsRefused) {
    write("a.hlsl",
          std::string(numbered_vertices) +
              "[maxvertexcount(1025)] void gs(triangle V v[3], inout PointStream<V> s) { s.Append(v[0]); }");
    const auto refusal_of = [&](const std::string& keys) {
        return refusal(std::string(geometry_kernels) + "resources: {out: {size: 1 KiB}}\n" +
                       "streams: {graphics: [draw: {vertex_kernel: vs, " + keys + "}]}");
    };
    using testing::HasSubstr;
    EXPECT_THAT(refusal_of("stream_out: {to: out, outputs: [M]}"),
                HasSubstr("no output 'M'; it has SV_Position, N"));
    EXPECT_THAT(refusal_of("stream_out: {to: out, outputs: [N], stream: 1}"),
                HasSubstr("stream 1 of the vertex shader"));
    EXPECT_THAT(refusal_of("stream_out: {to: out, outputs: [N], counter: out}"),
                HasSubstr("may not overlap"));
    EXPECT_THAT(refusal_of("geometry_kernel: gs, stream_out: {to: out, outputs: [N]}"),
                HasSubstr("at most 1,024 numbers"));
}

} // namespace
} // namespace durango::test
