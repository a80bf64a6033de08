// The sun, the sky and the haze, for opaque and for transparent surfaces.

cbuffer Light { float4x4 world_to_shadow; float3 to_sun; float3 camera_position; };
Texture2D<float> shadow_map;
SamplerComparisonState shadow_test;

static const float3 sun_color = float3(2.7, 2.1, 1.45);

float3 sky(float3 direction) {
    return lerp(float3(0.03, 0.15, 0.55), float3(0.75, 0.85, 0.95), exp2(-8 * abs(direction.y)));
}

// From 0 in shadow to 1. The shadow map covers only the temple and the water around it.
float sunlight(float3 position) {
    float3 at = mul(world_to_shadow, float4(position, 1)).xyz;
    if (max(abs(at.x), abs(at.y)) >= 1 || at.z >= 1) {
        return 1;
    }
    return shadow_map.SampleCmpLevelZero(shadow_test, at.xy * float2(0.5, -0.5) + 0.5, at.z);
}

struct Shading {
    float3 irradiance; // for the diffuse colour
    float3 reflected;
    float fresnel;
};

// The highlight is GGX's, with Kelemen's visibility term.
Shading shade(float3 position, float3 normal, float3 to_eye, float3 reflectance, float roughness) {
    float3 sun = sun_color * saturate(dot(normal, to_sun)) * sunlight(position);
    float3 halfway = normalize(to_sun + to_eye);
    float along = dot(normal, halfway);
    float width = roughness * roughness;
    float spread = width / (along * along * (width * width - 1) + 1);
    float highlight = spread * spread / max(4 * dot(halfway, to_sun) * dot(halfway, to_sun), 0.4);
    float3 mirrored = reflect(-to_eye, normal);
    float3 surroundings = lerp(float3(0.2, 0.15, 0.1), sky(mirrored), saturate(8 * mirrored.y + 1));

    Shading result;
    result.fresnel = pow(1 - saturate(dot(normal, to_eye)), 5) * (1 - roughness) * (1 - roughness);
    result.irradiance = sun + lerp(float3(0.17, 0.12, 0.08), float3(0.14, 0.22, 0.38), 0.5 + 0.5 * normal.y);
    result.reflected = sun * highlight * reflectance + surroundings * lerp(reflectance, 1, result.fresnel);
    return result;
}
