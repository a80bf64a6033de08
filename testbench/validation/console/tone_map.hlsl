#include "screen.hlsl"

// The chart: time runs across and ESRAM's pages run down. Each of six textures tints the pages that it held, while it did.
uint2 origin;
uint2 extent;
float frame_ms;
uint pages;
float2 lifetimes[6];
uint range_counts[6]; // each texture has room for four ranges of pages
uint2 ranges[24];
float4 tints[6];
RWTexture2D<float4> canvas;

int holder_of(float2 point_in_chart) {
    for (int held = 0; held < 6; ++held) {
        float2 across = lifetimes[held] / frame_ms;
        for (uint range = 0; range < range_counts[held]; ++range) {
            float2 down = float2(ranges[range * 6 + held]) / pages;
            if (all(point_in_chart >= float2(across.x, down.x)) && all(point_in_chart < float2(across.y, down.y)))
                return held;
        }
    }
    return -1;
}

[numthreads(8, 8, 1)]
void chart(uint2 at : SV_DispatchThreadID) {
    if (any(at > extent))
        return;
    int holder = holder_of(float2(at) / extent);
    float4 under = canvas[origin + at];
    canvas[origin + at] = holder < 0 ? under + 0.1 : lerp(under, tints[holder], 0.75);
}

// Reinhard's operator, and then a gamma of 2.2.
float exposure;
Texture2D<float4> scene;
SamplerState nearest;

float4 tone_map(Corner corner) : SV_Target {
    float4 texel = scene.Sample(nearest, corner.uv);
    float3 light = texel.rgb * exposure;
    return float4(pow(abs(light / (1 + light)), 1 / 2.2), texel.a);
}
