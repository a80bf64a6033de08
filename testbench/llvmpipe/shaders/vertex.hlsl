// Vertex shaders. Positions come in clip space, so that a case decides what is clipped.
#include "varyings.hlsli"

float4x4 transform;
float4 planes[3];

Varyings plain(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0) {
    Varyings result = {position, color, uv};
    return result;
}

Varyings transformed(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0) {
    return plain(mul(transform, position), color, uv);
}

Varyings instanced(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0,
                   float2 shift : SHIFT, uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    position.xy += shift * position.w;
    return plain(position, float4(color.rg, vertex % 8 / 7.0, instance % 8 / 7.0), uv);
}

// These show the low and the high bits of an integer attribute.
Varyings unsigned_color(float4 position : POSITION, uint4 color : COLOR, float4 uv : TEXCOORD0) {
    return plain(position, color % 251 / 16 % 8 / 14.0 + color % 2 / 2.0, uv);
}

Varyings signed_color(float4 position : POSITION, int4 color : COLOR, float4 uv : TEXCOORD0) {
    return unsigned_color(position, uint4(color), uv);
}

Varyings with_distances(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0,
                        out float2 clipped : SV_ClipDistance0, out float culled : SV_CullDistance0) {
    clipped = float2(dot(planes[0], position), dot(planes[1], position));
    culled = dot(planes[2], position);
    return plain(position, color, uv);
}

// Reads a texture and a buffer.
Texture2D<float4> heights;
SamplerState height_sampler;
StructuredBuffer<float4> palette;

Varyings displaced(float4 position : POSITION, float4 color : COLOR, float4 uv : TEXCOORD0,
                   uint vertex : SV_VertexID) {
    position.xy += 0.25 * position.w * heights.SampleLevel(height_sampler, uv.xy, 0).xy;
    return plain(position, color * palette[vertex % 16], uv);
}
