// Krzysztof Narkowicz's fit of the ACES curve, after a vignette. The target converts to sRGB.

float exposure;
Texture2D<float4> radiance;

float4 main(float4 pixel : SV_Position, float2 share : TEXCOORD0) : SV_Target {
    float3 x = radiance[uint2(pixel.xy)].rgb * exposure * (0.7 - 0.5 * dot(share - 0.5, share - 0.5));
    return float4(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1);
}
