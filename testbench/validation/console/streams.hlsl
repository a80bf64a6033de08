// Shaders that do nothing but move memory, 16 bytes a lane at consecutive addresses.
uint threads;
StructuredBuffer<float4> source;
RWStructuredBuffer<float4> destination;

// The store never happens. It keeps the compiler from dropping the loads.
[numthreads(64, 1, 1)]
void read(uint thread : SV_DispatchThreadID) {
    float4 sum = 0;
    [unroll] for (uint quarter = 0; quarter < 4; ++quarter)
        sum += source[quarter * threads + thread];
    if (dot(sum, 1) < 0)
        destination[thread] = sum;
}

[numthreads(64, 1, 1)]
void write(uint thread : SV_DispatchThreadID) {
    destination[thread] = 1;
}

[numthreads(64, 1, 1)]
void copy(uint thread : SV_DispatchThreadID) {
    destination[thread] = source[thread];
}
