// A chain of 2,048 dependent multiply-adds of the type T, in straight-line code.
#define PASTE(a, b) a##b
#define NAMED(prefix, type) PASTE(prefix, type)

#define MULTIPLY_ADD_float mad
#define MULTIPLY_ADD_double mad
#define MULTIPLY_ADD_int(a, b, c) ((a) * (b) + (c))
#define MULTIPLY_ADD NAMED(MULTIPLY_ADD_, T)

kernel void compute(global T* results, T first) {
    T x = first;
    T y = get_local_id(0);
#pragma unroll
    for (int pair = 0; pair < 1024; ++pair) {
        x = MULTIPLY_ADD(y, x, y);
        y = MULTIPLY_ADD(x, y, x);
    }
    results[get_global_id(0)] = y;
}
