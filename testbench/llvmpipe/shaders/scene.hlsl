// Draws a glTF scene with its base colour, its occlusion and its cut-outs, under one light.
cbuffer Constants {
    float4x4 view_projection;
    float4x4 world;
    float4x4 normal_matrix;
    float4 base_color_factor;
    float alpha_cutoff;
};
Texture2D<float4> base_color_texture;
Texture2D<float4> occlusion_texture;
SamplerState filtering;

struct Varyings {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

Varyings vertex_main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
    Varyings result = {mul(view_projection, mul(world, float4(position, 1))),
                       mul(normal_matrix, float4(normal, 0)).xyz, uv};
    return result;
}

float4 pixel_main(Varyings input) : SV_Target {
    const float4 albedo = base_color_texture.Sample(filtering, input.uv) * base_color_factor;
    const float ambient = 0.3 * occlusion_texture.Sample(filtering, input.uv).r;
    clip(albedo.a - alpha_cutoff);
    const float direct = 0.7 * saturate(dot(normalize(input.normal), float3(0.48, 0.8, 0.36)));
    return float4(albedo.rgb * (ambient + direct), 1);
}
