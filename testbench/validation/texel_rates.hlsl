// Each lane fetches `count` times from a small texture, which stays in the L1. A wave covers 8x8 pixels in quads.
uint count;
float2 stretch; // texels to a pixel, across and down
SamplerState filtering;
SamplerComparisonState comparing;
Texture2D<float4> plane;
Texture2D<float> depths;
Texture3D<float4> volume;
Buffer<float4> elements;
RWStructuredBuffer<float> never;

static const float edge = 16;

#define KERNEL(name, fetch)                                                         \
    [numthreads(64, 1, 1)] void name(uint lane : SV_GroupIndex) {                   \
        uint2 pixel = uint2(lane / 2 & 6 | lane & 1, lane / 8 & 6 | lane / 2 & 1);  \
        float2 step = stretch / edge;                                               \
        float2 uv = (pixel + 0.25) * step;                                          \
        float sum = 0;                                                              \
        for (uint i = 0; i < count; ++i, uv += 2 * step) {                          \
            sum += dot((float4)(fetch), 1);                                         \
        }                                                                           \
        if (sum < -1) {                                                             \
            never[0] = sum;                                                         \
        }                                                                           \
    }

KERNEL(sampled, plane.SampleGrad(filtering, uv, float2(step.x, 0), float2(0, step.y)))
KERNEL(loaded, plane[pixel + i % 4 * 2])
KERNEL(gathered, plane.GatherRed(filtering, uv))
KERNEL(compared, depths.SampleCmpLevelZero(comparing, uv, 0.5))
KERNEL(from_volume, volume.SampleLevel(filtering, float3(uv, 0.5), 0))
KERNEL(from_buffer, elements[lane * 2 + i % 64])
