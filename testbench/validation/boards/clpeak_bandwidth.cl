// Each thread adds up 16 vectors of WIDTH floats, and stores the sum of their components.

#if WIDTH == 1
typedef float vector;
#define SUM_OF(v) (v)
#elif WIDTH == 2
typedef float2 vector;
#define SUM_OF(v) (v.x + v.y)
#elif WIDTH == 4
typedef float4 vector;
#define SUM_OF(v) (v.x + v.y + v.z + v.w)
#else
#error "the width must be 1, 2 or 4"
#endif

#define LOADS 16

kernel void bandwidth(global const vector* input, global float* sums) {
#if GRID
    const int first = get_global_id(0);
    const int step = get_global_size(0);
#else
    const int step = get_local_size(0);
    const int first = get_group_id(0) * step * LOADS + get_local_id(0);
#endif
    vector sum = 0;
#pragma unroll
    for (int i = 0; i < LOADS; ++i)
        sum += input[first + i * step];
    sums[get_global_id(0)] = SUM_OF(sum);
}
