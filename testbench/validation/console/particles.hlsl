// Squares of smoke: an instance for each, and one filtered texel for each pixel.
float2 extent; // of a square, as a share of the target
Texture2D<float4> puff;
SamplerState filtering;

struct Corner {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Corner place(float2 where : PLACE, uint number : SV_VertexID) {
    Corner corner;
    corner.uv = uint2(number % 2, number / 2);
    corner.position = float4(lerp(where, corner.uv, extent) * 2 - 1, 0, 1);
    return corner;
}

float4 shade(Corner corner) : SV_Target {
    return puff.Sample(filtering, corner.uv) * float4(1, 1, 1, 0.25);
}
