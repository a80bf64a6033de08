// Pixel shaders that read textures. `scale` and `bias` bring signed and large values into view.
#include "varyings.hlsli"

float scale;
float bias;
float lod;
float4 gradients;
SamplerState filtering;
SamplerComparisonState comparing;
Texture2D<float4> plane;
Texture2D<uint4> unsigned_plane;
Texture2D<int4> signed_plane;
Texture2D<float> depths;
Texture2DArray<float4> layers;
TextureCube<float4> cube;
TextureCubeArray<float4> cubes;
Texture3D<float4> volume;
Texture2DMS<float4> samples;
Texture2DMS<float> depth_samples;

float4 shown(float4 texel) { return texel * scale + bias; }
int3 texel_at(Varyings input) { return int3(int2(input.position.xy) >> int(lod), lod); }
int sample_at(Varyings input) { return int(input.position.x + input.position.y) % 4; }

float4 sampled(Varyings input) : SV_Target { return shown(plane.Sample(filtering, input.uv.xy)); }
float4 with_bias(Varyings input) : SV_Target { return shown(plane.SampleBias(filtering, input.uv.xy, lod)); }
float4 at_level(Varyings input) : SV_Target { return shown(plane.SampleLevel(filtering, input.uv.xy, lod)); }

float4 with_gradients(Varyings input) : SV_Target {
    return shown(plane.SampleGrad(filtering, input.uv.xy, gradients.xy, gradients.zw));
}


float4 with_offset(Varyings input) : SV_Target {
    return shown(plane.Sample(filtering, input.uv.xy, int2(3, -5)));
}

float4 gathered(Varyings input) : SV_Target { return shown(plane.GatherGreen(filtering, input.uv.xy)); }

float4 from_array(Varyings input) : SV_Target {
    return shown(layers.Sample(filtering, input.uv.xyz * float3(1, 1, 4)));
}

float4 from_cube(Varyings input) : SV_Target { return shown(cube.Sample(filtering, input.uv.xyz - 0.5)); }

float4 from_cubes(Varyings input) : SV_Target {
    return shown(cubes.Sample(filtering, float4(input.uv.xyz - 0.5, input.uv.w)));
}

float4 from_volume(Varyings input) : SV_Target { return shown(volume.Sample(filtering, input.uv.xyz)); }
float4 loaded(Varyings input) : SV_Target { return shown(plane.Load(texel_at(input))); }
uint4 loaded_unsigned(Varyings input) : SV_Target { return unsigned_plane.Load(texel_at(input)); }
int4 loaded_signed(Varyings input) : SV_Target { return signed_plane.Load(texel_at(input)); }

float4 compared(Varyings input) : SV_Target {
    return float4(input.color.rg, depths.SampleCmpLevelZero(comparing, input.uv.xy, input.color.b), 1);
}

float4 gathered_compared(Varyings input) : SV_Target {
    return depths.GatherCmp(comparing, input.uv.xy, input.color.b);
}

float4 one_sample(Varyings input) : SV_Target {
    return samples.Load(int2(input.position.xy), sample_at(input));
}

float4 one_depth_sample(Varyings input) : SV_Target {
    return depth_samples.Load(int2(input.position.xy), sample_at(input));
}

// llvmpipe takes one mip for all the lanes of this query.
float4 dimensions(Varyings input) : SV_Target {
    uint width, height, count, mips;
    layers.GetDimensions(uint(lod), width, height, count, mips);
    return float4(width, height, count, mips) / 64;
}

// A pass in compute between two draws.
RWTexture2D<float4> image;

[numthreads(8, 8, 1)] void transpose_image(uint2 at : SV_DispatchThreadID) { image[at] = plane[at.yx]; }
