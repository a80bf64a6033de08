// Iterates the logistic map, and hashes every value.
kernel void iterate(global uint* result) {
    float value = (get_global_id(0) % 1000 + 1) / 1002.0f;
    uint hash = 0;
    for (int round = 0; round < 256; ++round) {
        value = 3.9f * value * (1 - value);
        hash = (hash ^ hash >> 7) + as_uint(value);
    }
    result[get_global_id(0)] = hash;
}
