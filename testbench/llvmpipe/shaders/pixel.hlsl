// Pixel shaders without textures.
#include "varyings.hlsli"

float threshold;
uint coverage;

float4 shaded(Varyings input) : SV_Target { return input.color; }
float4 flat_shaded(nointerpolation float4 color : COLOR) : SV_Target { return color; }
float4 screen_linear(noperspective float4 color : COLOR) : SV_Target { return color; }
float4 at_centroid(centroid float4 color : COLOR) : SV_Target { return color; }
float4 at_sample(sample float4 color : COLOR) : SV_Target { return color; }
float4 linear_at_centroid(noperspective centroid float4 color : COLOR) : SV_Target { return color; }
float4 one_hit() : SV_Target { return 1; }
float4 signed_hit(bool is_front : SV_IsFrontFace) : SV_Target { return is_front ? 1 : -1; }

// The inputs are in another order than the outputs that feed them.
float4 reordered(float4 uv : TEXCOORD0, float4 color : COLOR) : SV_Target { return float4(color.rg, uv.xy); }

float4 window_position(float4 position : SV_Position) : SV_Target {
    return float4(frac(position.xy / 8), position.z, position.w / 4);
}

float4 system_values(bool is_front : SV_IsFrontFace, uint primitive : SV_PrimitiveID) : SV_Target {
    return float4(is_front ? 1 : 0.25, primitive % 8 / 7.0, primitive / 8 % 8 / 7.0, 1);
}

float4 sample_index(Varyings input, uint index : SV_SampleIndex) : SV_Target {
    return input.color * float4(index == uint4(0, 1, 2, 3));
}

float4 input_coverage(uint mask : SV_Coverage) : SV_Target { return float4((mask >> uint4(0, 1, 2, 3)) & 1); }

float4 output_coverage(Varyings input, out uint mask : SV_Coverage) : SV_Target {
    mask = coverage ^ uint(input.position.x / 4);
    return input.color;
}

float4 fine_derivatives(Varyings input) : SV_Target {
    return 0.5 + 4 * float4(ddx_fine(input.color.rg), ddy_fine(input.color.rg));
}

float4 coarse_derivatives(Varyings input) : SV_Target {
    return 0.5 + 4 * float4(ddx_coarse(input.color.rg), ddy_coarse(input.color.rg));
}

float4 discarding(Varyings input) : SV_Target {
    clip(input.color.a - threshold);
    return input.color;
}

// A discarded pixel goes on as a helper lane of its neighbours.
float4 derivatives_after_discard(Varyings input) : SV_Target {
    if (uint(input.position.x + 2 * input.position.y) % 3 == 0) {
        discard;
    }
    return fine_derivatives(input);
}

float4 own_depth(Varyings input, out float depth : SV_Depth) : SV_Target {
    depth = 1.2 * input.color.b - 0.1;
    return input.color;
}

float4 greater_depth(Varyings input, out float depth : SV_DepthGreaterEqual) : SV_Target {
    depth = input.position.z + 0.25 * input.color.b;
    return input.color;
}

float4 two_sources(Varyings input, out float4 second : SV_Target1) : SV_Target0 {
    second = input.color.gbar;
    return input.color;
}

struct Targets {
    float4 first : SV_Target0;
    float4 second : SV_Target1;
    float4 third : SV_Target2;
    float4 fourth : SV_Target3;
};

Targets four_targets(Varyings input) {
    Targets result = {input.color, input.color.gbar, 1 - input.color, input.color * input.color.a};
    return result;
}

uint4 unsigned_target(nointerpolation float4 color : COLOR, float4 position : SV_Position) : SV_Target {
    return uint4(color * 64) * coverage + uint(position.x);
}

int4 signed_target(nointerpolation float4 color : COLOR, float4 position : SV_Position) : SV_Target {
    return (int4(color * 64) - 32) * int(coverage) + int(position.y);
}

// Their writes commute, since Direct3D does not order them.
RWStructuredBuffer<uint> counts;
RWTexture2D<uint> hits;
RWTexture2D<float4> image;

float4 counting(Varyings input) : SV_Target {
    const uint2 at = uint2(input.position.xy);
    InterlockedAdd(counts[at.y * 64 + at.x], 1);
    InterlockedAdd(hits[at], 3);
    return fine_derivatives(input);
}

[earlydepthstencil] float4 counting_early(Varyings input) : SV_Target { return counting(input); }

float4 storing(Varyings input) : SV_Target {
    clip(input.color.a - threshold);
    image[uint2(input.position.yx)] = float4(input.position.xy / 64, 0.5, 1);
    return input.color;
}
