// Hull and domain shaders. DOMAIN is 1 for isolines, 3 for triangles and 4 for quads. PARTITIONING and
// TOPOLOGY choose from the lists below.
#include "varyings.hlsli"

#if DOMAIN == 1
#define DOMAIN_NAME "isoline"
#define POINTS 4
#define EDGES 2
#elif DOMAIN == 3
#define DOMAIN_NAME "tri"
#define POINTS 3
#define EDGES 3
#else
#define DOMAIN_NAME "quad"
#define POINTS 4
#define EDGES 4
#endif

#if PARTITIONING == 0
#define PARTITIONING_NAME "integer"
#elif PARTITIONING == 1
#define PARTITIONING_NAME "fractional_odd"
#else
#define PARTITIONING_NAME "fractional_even"
#endif

#if TOPOLOGY == 0
#define TOPOLOGY_NAME "triangle_cw"
#elif TOPOLOGY == 1
#define TOPOLOGY_NAME "triangle_ccw"
#elif TOPOLOGY == 2
#define TOPOLOGY_NAME "line"
#else
#define TOPOLOGY_NAME "point"
#endif

struct ControlPoint {
    float4 place : PLACE;
    float4 color : COLOR;
    float4 uv : TEXCOORD0;
};

struct Patch {
    float edges[EDGES] : SV_TessFactor;
#if DOMAIN == 3
    float inside : SV_InsideTessFactor;
#elif DOMAIN == 4
    float inside[2] : SV_InsideTessFactor;
#endif
    float4 tint : TINT;
};

ControlPoint control_point(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0) {
    ControlPoint result = {position, color, uv};
    return result;
}

// An edge's factor is the sum of `uv.x` at its ends, so that patches agree on the edges that they share.
Patch patch_constants(InputPatch<ControlPoint, POINTS> points, uint primitive : SV_PrimitiveID) {
    Patch patch;
#if DOMAIN == 3
    patch.edges[0] = points[1].uv.x + points[2].uv.x;
    patch.edges[1] = points[2].uv.x + points[0].uv.x;
    patch.edges[2] = points[0].uv.x + points[1].uv.x;
    patch.inside = points[0].uv.y;
#else
    patch.edges[0] = points[0].uv.x + points[2].uv.x;
    patch.edges[1] = points[0].uv.x + points[1].uv.x;
#endif
#if DOMAIN == 4
    patch.edges[2] = points[1].uv.x + points[3].uv.x;
    patch.edges[3] = points[2].uv.x + points[3].uv.x;
    patch.inside[0] = points[0].uv.y;
    patch.inside[1] = points[1].uv.y;
#endif
    patch.tint = float4(points[1].color.rgb, primitive % 4 / 3.0);
    return patch;
}

[domain(DOMAIN_NAME)] [partitioning(PARTITIONING_NAME)] [outputtopology(TOPOLOGY_NAME)]
[outputcontrolpoints(POINTS)] [patchconstantfunc("patch_constants")]
ControlPoint hull(InputPatch<ControlPoint, POINTS> points, uint index : SV_OutputControlPointID) {
    return points[index];
}

// Two patches get the same sum on their shared edge, since it has two terms there, each rounded alone.
// The colour changes from one vertex to the next, which shows how the vertices are joined.
[domain(DOMAIN_NAME)]
#if DOMAIN == 3
Varyings surface(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<ControlPoint, POINTS> points) {
    precise float4 position = points[0].place * at.x + points[1].place * at.y + points[2].place * at.z;
#else
Varyings surface(Patch patch, float2 at : SV_DomainLocation, const OutputPatch<ControlPoint, POINTS> points) {
    const float2 rest = 1 - at;
    precise float4 position = points[0].place * (rest.x * rest.y) + points[1].place * (at.x * rest.y) +
                              points[2].place * (rest.x * at.y) + points[3].place * (at.x * at.y);
#endif
    const float2 waves = abs(2 * frac(float2(5.3 * at.x + 3.1 * at.y, 7.7 * at.x * at.y)) - 1);
    Varyings result = {position, float4(waves, patch.tint.ba), points[0].color};
    return result;
}
