StructuredBuffer<uint> indices;
StructuredBuffer<float> table;
RWStructuredBuffer<float> found;

[numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    found[thread] = table[indices[thread]];
}
