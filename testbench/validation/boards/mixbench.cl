// Each thread reads 32 elements of the type T, `grid` apart, and makes STEPS multiply-adds on each. A store that
// never happens keeps the compiler from dropping the work.
#define ROUNDS 4
#define LOADS 8

kernel void read_and_multiply(global T* elements, T seed, int grid) {
    const int thread = get_global_id(0);
    for (int round = 0; round < ROUNDS; ++round) {
        T values[LOADS];
#pragma unroll
        for (int load = 0; load < LOADS; ++load) {
            T value = elements[thread + (round * LOADS + load) * grid];
            for (int step = 0; step < STEPS; ++step)
                value = value * value + seed;
            values[load] = value;
        }
        T sum = 0;
#pragma unroll
        for (int load = 0; load < LOADS; load += 2)
            sum += values[load] * values[load + 1];
        if (sum == -1)
            elements[thread + round * LOADS * grid] = sum;
    }
}
