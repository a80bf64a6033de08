// Kernels for the workloads that compare sampled timing with full timing.

static uint mix_bits(uint value) {
    value = (value ^ value >> 16) * 0x45d9f3b;
    return value ^ value >> 15;
}

__kernel void saxpy(__global const uint* in, __global uint* out) {
    const uint i = get_global_id(0);
    out[i] += 3 * in[i];
}

__kernel void stencil(__global const uint* in, __global uint* out, uint width) {
    const uint i = get_global_id(0) + width;
    out[i] = in[i - width] + in[i - 1] + 4 * in[i] + in[i + 1] + in[i + width];
}

__kernel void transpose(__global const uint* in, __global uint* out, uint width) {
    const uint x = get_global_id(0), y = get_global_id(1);
    out[x * width + y] = in[y * width + x];
}

__kernel void reduce(__global const uint* in, __global uint* out) {
    __local uint sums[256];
    const uint i = get_local_id(0);
    sums[i] = in[get_global_id(0)];
    for (uint step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i < step)
            sums[i] += sums[i + step];
    }
    if (i == 0)
        atomic_add(&out[get_group_id(0) % 16], sums[0]);
}

__kernel void mandelbrot(__global uint* out) {
    const uint x = get_global_id(0), y = get_global_id(1);
    const float re = 3.0f * x / get_global_size(0) - 2.1f, im = 2.6f * y / get_global_size(1) - 1.3f;
    float a = 0, b = 0;
    uint count = 0;
    for (; count < 96 && a * a + b * b < 4; ++count) {
        const float next = a * a - b * b + re;
        b = 2 * a * b + im;
        a = next;
    }
    out[y * get_global_size(0) + x] = count;
}

// The rows of a sparse matrix have 1 to 24 entries near the diagonal, and most are short.
__kernel void sparse_rows(__global const uint* in, __global uint* out) {
    const uint row = get_global_id(0), dice = mix_bits(row / 64) % 1000;
    uint sum = 0;
    for (uint entry = 0; entry <= dice * dice * dice / 42000000; ++entry)
        sum += in[row + mix_bits(entry) % 4096];
    out[row] = sum;
}

// The array lives in scratch memory.
__kernel void private_array(__global const uint* in, __global uint* out) {
    const uint i = get_global_id(0);
    volatile uint table[4];
    for (uint entry = 0; entry < 4; ++entry)
        table[entry] = in[i] + entry;
    out[i] = table[get_group_id(0) % 4];
}

// One step of an elimination, after which one more row has no work.
__kernel void eliminate(__global uint* out, uint width, uint pivot) {
    const uint x = get_global_id(0) % width, y = get_global_id(0) / width;
    if (y > pivot)
        out[y * width + x] += 3 * out[pivot * width + x];
}
