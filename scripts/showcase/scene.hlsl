// The passes that draw the scene. Its file gives `world`, the factors and the textures.
#include "light.hlsl"

cbuffer Primitive {
    float4x4 view_projection;
    float4x4 world;
    float4 base_color_factor;
    float metallic_factor;
    float roughness_factor;
};
Texture2D<float4> base_color_texture;
Texture2D<float4> normal_texture;
SamplerState filtering;

float4 position_only(float3 position : POSITION) : SV_Position {
    return mul(view_projection, mul(world, float4(position, 1)));
}

struct Varyings {
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    float3 color : COLOR0;
};

Varyings vertex_main(float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT, float2 uv : TEXCOORD0,
                     float3 color : COLOR0) {
    Varyings result;
    result.position = mul(world, float4(position, 1)).xyz;
    result.clip = mul(view_projection, float4(result.position, 1));
    result.normal = mul(world, float4(normal, 0)).xyz;
    result.tangent = float4(mul(world, float4(tangent.xyz, 0)).xyz, tangent.w);
    result.uv = uv;
    result.color = color;
    return result;
}

float3 mapped_normal(Varyings input) {
    float3 bump = 2 * normal_texture.Sample(filtering, input.uv).xyz - 1;
    float3 bitangent = cross(normalize(input.normal), input.tangent.xyz) * input.tangent.w;
    return normalize(bump.x * input.tangent.xyz + bump.y * bitangent + bump.z * input.normal);
}

struct GBuffer {
    float4 albedo : SV_Target0;
    float4 normal : SV_Target1;
    float2 material : SV_Target2;
};

GBuffer fill_g_buffer(Varyings input) {
    GBuffer result;
    result.albedo = base_color_texture.Sample(filtering, input.uv) * base_color_factor * float4(input.color, 1);
    result.normal = float4(0.5 * mapped_normal(input) + 0.5, 1);
    result.material = float2(metallic_factor, roughness_factor);
    return result;
}

// Water and glass, with premultiplied alpha. At a grazing angle they reflect more and hide more.
float4 shade_transparent(Varyings input) : SV_Target {
    Shading light = shade(input.position, mapped_normal(input), normalize(camera_position - input.position), 0.05, roughness_factor);
    float cover = base_color_factor.a * (1 - light.fresnel);
    return float4(base_color_factor.rgb * light.irradiance * cover + light.reflected, cover + light.fresnel);
}
