// Copies a texture's texels into rows of floats.
Texture2D<float4> source;
RWStructuredBuffer<float4> rows;
uint width;

[numthreads(8, 8, 1)] void main(uint2 at : SV_DispatchThreadID) { rows[at.y * width + at.x] = source[at]; }
