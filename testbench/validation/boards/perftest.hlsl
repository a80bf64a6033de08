// Each thread makes 256 loads of CHANNELS channels from a resource that stays in the L1, and adds them up. There is
// an entry point for each kind of resource. PATTERN says where a thread starts, and OFFSET is added to raw addresses.
//
// The original adds each load to all four channels of its sum, and its timings show that AMD's compiler merges the
// equal sums. LLVM does not, so here they are spread to four channels after the loop.
#define PASTE(a, b) a##b
#define NAMED(prefix, suffix) PASTE(prefix, suffix)

#if CHANNELS == 1
typedef float Element;
#define SPREAD xxxx
#define LOAD_WORDS Load
#elif CHANNELS == 2
typedef float2 Element;
#define SPREAD xyxy
#define LOAD_WORDS Load2
#elif CHANNELS == 3
typedef float3 Element;
#define SPREAD xyzx
#define LOAD_WORDS Load3
#else
typedef float4 Element;
#define SPREAD xyzw
#define LOAD_WORDS Load4
#endif

#define START_uniform(thread, mask) 0
#define START_linear(thread, mask) (thread)
#define START_random(thread, mask) ((thread) * 0x3504f333 & (mask))
#define START NAMED(START_, PATTERN)

cbuffer guards {
    uint zero;     // hides the addresses from the compiler, so that it cannot merge loads
    uint reported; // the thread whose sum is stored, if it is one
};

cbuffer table {
    uint4 header;
    float4 rows[1024];
};

Buffer<float4> typed_buffer;
ByteAddressBuffer raw_buffer;
StructuredBuffer<Element> structured_buffer;
Texture2D<float4> image;
RWBuffer<float> report;

groupshared float sums[256];

void finish(uint thread, float4 sum) {
    sums[thread] = sum.x + sum.y + sum.z + sum.w;
    GroupMemoryBarrierWithGroupSync();
    [branch] if (reported < 256)
        report[thread] = sums[reported];
}

// `place` goes from `first` in steps of `step`.
#define BUFFER_KERNEL(name, first, step, load)                        \
    [numthreads(256, 1, 1)] void name(uint thread : SV_GroupIndex) {  \
        const uint start = START(thread, 15) * (step) + (first);      \
        Element sum = 0;                                              \
        [loop] for (uint i = 0; i < 256; ++i) {                       \
            const uint place = (start + i * (step)) | zero;           \
            sum += (Element)load;                                     \
        }                                                             \
        finish(thread, sum.SPREAD);                                   \
    }

BUFFER_KERNEL(typed, 0, 1, typed_buffer[place])
BUFFER_KERNEL(raw, OFFSET, 4 * CHANNELS, raw_buffer.LOAD_WORDS(place))
BUFFER_KERNEL(structured, 0, 1, structured_buffer[place])
BUFFER_KERNEL(constant, 0, 1, rows[place])

[numthreads(16, 16, 1)]
void textured(uint3 position : SV_GroupThreadID, uint thread : SV_GroupIndex) {
    const uint2 start = START(position.xy, 4);
    Element sum = 0;
    [loop] for (uint down = 0; down < 16; ++down) {
        [loop] for (uint across = 0; across < 16; ++across)
            sum += (Element)image[(start + uint2(across, down)) | zero];
    }
    finish(thread, sum.SPREAD);
}
