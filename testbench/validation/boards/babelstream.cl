// STREAM's four operations on doubles, with one thread for each element.
#define FACTOR 3.0
#define HERE get_global_id(0)

kernel void copy(global const double* restrict a, global double* restrict c) {
    c[HERE] = a[HERE];
}

kernel void mul(global double* restrict b, global const double* restrict c) {
    b[HERE] = FACTOR * c[HERE];
}

kernel void add(global const double* restrict a, global const double* restrict b, global double* restrict c) {
    c[HERE] = a[HERE] + b[HERE];
}

kernel void triad(global double* restrict a, global const double* restrict b, global const double* restrict c) {
    a[HERE] = b[HERE] + FACTOR * c[HERE];
}
