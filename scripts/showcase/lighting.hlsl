// Lights the G-buffer, and puts the sky behind it.
#include "light.hlsl"

cbuffer Frame { float4x4 clip_to_world; uint2 size; };
Texture2D<float4> albedo;
Texture2D<float4> normals;
Texture2D<float2> material;
Texture2D<float> depth;
RWTexture2D<float4> radiance;

float3 cloudy_sky(float3 direction) {
    float2 at = 1.7 * direction.xz / (direction.y + 0.15);
    at += 0.45 * sin(1.7 * at.yx + float2(1, 4));
    at += 0.16 * sin(4.3 * at.yx);
    at += 0.06 * sin(11 * at.yx);
    float cloud = smoothstep(0.4, 1.9, sin(1.1 * at.x + 2) + sin(2.3 * at.y + 0.7 * at.x)) * saturate(6 * direction.y);
    return lerp(sky(direction), float3(1.5, 1.35, 1.2), 0.6 * cloud);
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
    if (any(pixel >= size)) {
        return;
    }
    float z = depth[pixel];
    float4 homogeneous = mul(clip_to_world, float4((pixel + 0.5) / size * float2(2, -2) + float2(-1, 1), z, 1));
    float3 position = homogeneous.xyz / homogeneous.w;
    float3 ray = normalize(position - camera_position);
    if (z == 1) {
        radiance[pixel] = float4(cloudy_sky(ray), 1);
        return;
    }
    float3 color = albedo[pixel].rgb;
    float3 normal = normalize(2 * normals[pixel].xyz - 1);
    float metallic = material[pixel].x;
    Shading light = shade(position, normal, -ray, lerp(0.04, color, metallic), material[pixel].y);
    float haze = 1 - exp2(-0.0022 * max(distance(position, camera_position) - 30, 0));
    radiance[pixel] = float4(lerp(color * (1 - 0.85 * metallic) * light.irradiance + light.reflected, float3(0.36, 0.5, 0.72), haze), 1);
}
