#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Residency : public Program {};

/// The first mip has four pages, each of 64 rows. The second has the fifth.
TEST_F(Residency, PagesComeAndGoDuringARun) {
    write("k.comp", R"(#version 460
        #extension GL_ARB_sparse_texture2 : require
        layout(local_size_x = 4) in;
        uniform sampler2D t;
        buffer seen { uint codes[]; };
        void main() {
            uint page = gl_LocalInvocationIndex;
            vec2 uv = vec2(0.5, (page + 0.5) / 4);
            vec4 sampled, fetched, gathered;
            bool is_mapped = sparseTexelsResidentARB(sparseTextureLodARB(t, uv, 0, sampled));
            bool agree = is_mapped == sparseTexelsResidentARB(sparseTexelFetchARB(t, ivec2(uv * 256), 0, fetched)) &&
                         is_mapped == sparseTexelsResidentARB(sparseTextureGatherARB(t, uv, gathered)) &&
                         sampled == fetched && sampled.r == gathered.z;
            codes[page] = !agree ? 999 : is_mapped ? 100 + uint(sampled.r) : uint(sampled.r + textureLod(t, uv, 1).r);
        })");
    const std::string scenario = R"(
resources:
  t: {width: 256, height: 256, mips: 2, format: r32f, unmapped: [1-2], init: {color: [(7 + mip) * one]}}
  first: {size: 16, expect: {words: [107, 8, 8, 107]}}
  second: {size: 16, expect: {words: [8, 100, 8, 107]}}
  third: {size: 16, expect: {words: [0, 105, 0, 107]}}
kernels: {k: {source: k.comp}}
streams:
  compute0:
    - dispatch: {kernel: k, groups: 1, args: {t: t, t.sampler: {filter: linear}, seen: first}}
    - unmap_pages: {resource: t, pages: [0]}
    - map_pages: {resource: t, pages: [1], memory: esram}
    - map_pages: {resource: t, pages: [3]}
    - dispatch: {kernel: k, groups: 1, args: {t: t, t.sampler: {filter: linear}, seen: second}}
    - unmap_pages: {resource: t, mip: 1}
    - flush_gpu_caches
    - signal: mapped
    - wait: filled
    - barrier
    - dispatch: {kernel: k, groups: 1, args: {t: t, t.sampler: {filter: linear}, seen: third}}
  dma1:
    - wait: mapped
    - fill: {resource: t, color: [5], rectangle: [0, 64, 256, 64]}
    - signal: filled
)";
    EXPECT_GT(run(scenario)["esram.read_bytes"], 0);
    run(scenario, "--timing off");
    run(scenario, "--timing off --preset ps4");
}

TEST_F(Residency, UnmappingFreesMemoryAndMappingMayExhaustIt) {
    const auto steps = [](const std::string& between) {
        return "resources: {a: {size: 20 MiB, memory: esram}, b: {size: 20 MiB, unmapped: 100%}}\nstreams: "
               "{graphics: [" +
               between + "map_pages: {resource: b, memory: esram}]}";
    };
    run(steps("unmap_pages: {resource: a, pages: 50%}, "));
    EXPECT_THAT(refusal(steps("")), HasSubstr("ESRAM"));
}

TEST_F(Residency, RefusesPagesThatCannotChange) {
    const auto mapping = [&](const std::string& resource, const std::string& keys) {
        return refusal("resources: {a: {" + resource + "}}\nstreams: {graphics: [map_pages: {resource: a, " +
                       keys + "}]}");
    };
    EXPECT_THAT(mapping("size: 128 KiB", "pages: [2]"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(mapping("size: 128 KiB", "mip: 0"), HasSubstr("is a buffer"));
    EXPECT_THAT(mapping("size: 128 KiB, buffers: 2", "pages: [0]"), HasSubstr("one buffer"));
    EXPECT_THAT(mapping("size: 128 KiB, memory: cached_coherent", "pages: [0]"), HasSubstr("does not cache"));
}

} // namespace
} // namespace durango::test
