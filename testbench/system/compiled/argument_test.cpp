/// Arguments by name, the shape of a dispatch, and fills of real numbers.
#include "compiled_fixture.hpp"

namespace durango::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Arguments : public CompiledKernelTest {
protected:
    std::string refusal_of(const std::string& dispatch) const {
        return refusal(scenario_for(
            "k.cl",
            "kernel void k(global int* out, short count, local int* spare) { *out = *spare + count; }",
            "out: {size: 4}", dispatch));
    }
};

TEST_F(Arguments, NumbersOfEveryTypeArriveExactly) {
    run_both_ways(scenario_for("k.cl", R"(
kernel void k(char a, ulong b, ushort c, double d, float3 e, long f, global int* out) {
    const int right[] = {a == -128, b == 0xFFFFFFFFFFFFFFFDUL, c == 65535, d == 0.1, e.x == 1.5f, e.y == -2e-3f, e.z == 0.25f, f == -(3L << 40)};
    out[get_global_id(0)] = right[get_global_id(0)];
})",
                               "out: {size: 32, expect: 1}",
                               "groups: 1, threads: 8, args: {a: -128, b: 18446744073709551613, c: 0xFFFF, "
                               "d: 0.1, e: [1.5, -2e-3, 1 / 4], f: -3 << 40, out: out}"));
}

TEST_F(Arguments, ThreadsAreNumberedInThreeDimensions) {
    run_both_ways(scenario_for(
        "k.cl", R"(
kernel void k(global uint* out) {
    const uint x = get_global_id(0) - 100, y = get_global_id(1) - 200, z = get_global_id(2);
    out[(z * 12 + y) * 10 + x] = x | y << 8 | z << 16 | get_work_dim() << 24 | get_num_groups(1) << 28;
})",
        R"(out: {size: 10 * 12 * 20 * 4, expect: "index % 10 | index / 10 % 12 << 8 | index / 120 << 16 | 3 << 24 | 3 << 28"})",
        "groups: [2, 3, 4], threads: [5, 4, 5], first_thread: [100, 200], args: {out: out}"));
}

TEST_F(Arguments, LocalPointersGetSeparatePartsOfTheLds) {
    const Report report = run_both_ways(
        scenario_for("k.cl", R"(
kernel void k(local char* a, local long* b, global int* out) {
    local int own[64];
    const int i = get_local_id(0);
    own[i] = i; a[i] = i; b[i] = 3 * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = own[63 - i] + a[63 - i] + b[63 - i];
})",
                     "out: {size: 256, expect: 5 * (63 - index)}",
                     "groups: 1, threads: 64, args: {a: {local: 65}, b: {local: 30 KiB}, out: out}"));
    EXPECT_EQ(report["shader.occupancy"], 0.5); // two groups of 31 KiB on four SIMDs
}

TEST_F(Arguments, APointerMayBeNullOrNameAPartOfAResource) {
    run_both_ways(
        scenario_for("k.cl", "kernel void k(global int* none, global int* out) { *out = none == 0 ? 7 : 8; }",
                     R"(out: {size: 16, expect: "index == 2 ? 7 : 0"})",
                     "groups: 1, threads: 1, args: {none: null, out: {resource: out, offset: 8}}"));
}

TEST_F(Arguments, EachDispatchKeepsItsOwnValuesWhileTheirMemoryIsReused) {
    write("k.cl", "kernel void k(global int* out, int at) { out[at] = at + 1; }");
    run_both_ways(R"(
resources: {out: {size: 2400, expect: index + 1}}
kernels: {k: {source: k.cl}}
streams:
  compute0:
    - repeat: {count: 300, var: i, steps: [dispatch: {kernel: k, groups: 1, threads: 1, args: {out: out, at: "${i}"}}]}
    - repeat: {count: 300, var: i, steps: [dispatch: {kernel: k, groups: 1, threads: 1, args: {out: out, at: "300 + ${i}"}}, barrier, delay: 1 ns]})");
}

TEST_F(Arguments, PrivateArraysOfConcurrentKernelsStayApart) {
    write("k.cl", R"(
kernel void k(global uint* out, uint step) {
    volatile uint table[SIZE];
    const uint id = get_global_id(0);
    for (uint i = 0; i < SIZE; ++i) table[i * step % SIZE] = id + i;
    out[id] = table[id % SIZE * step % SIZE];
})");
    const Report report = run_both_ways(R"(
resources: {a: {size: 16 KiB, expect: index + index % 31}, b: {size: 16 KiB, expect: index + index % 43}}
kernels: {k: {source: k.cl, defines: {SIZE: 31}}, larger: {source: k.cl, defines: {SIZE: 43}, options: [-O0]}}
streams:
  compute0: [dispatch: {kernel: k, groups: 64, threads: 64, args: {out: a, step: 3}}]
  compute1: [dispatch: {kernel: larger, groups: 64, threads: 64, args: {out: b, step: 5}}])");
    EXPECT_GE(report.json["kernels"]["k"]["scratch"], 31 * 4);
}

TEST_F(Arguments, AWrongArgumentListsWhatTheShaderDeclares) {
    const auto lists = AllOf(HasSubstr("test.yaml:4"), HasSubstr("out (int*): a resource"),
                             HasSubstr("count (short): a number"), HasSubstr("spare (int*): {local: SIZE}"));
    const std::string start = "groups: 1, threads: 1, args: {spare: {local: 4}, ";
    for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
             {"out: out}", "'count' is missing"},
             {"out: out, count: 1, cuont: 1}", "no argument 'cuont'"},
             {"out: out, count: 32768}", "from -32768 to 32767"},
             {"out: out, count: 1.5}", "whole number"},
             {"out: out, count: [1, 2]}", "expected 1 number"},
             {"out: out, count: out}", "expected a number"},
             {"out: 3, count: 1}", "resource '3'"},
             {"out: {resource: out, mip: 1}, count: 1}", "does not declare a texture"}}) {
        EXPECT_THAT(refusal_of(start + rest), AllOf(lists, HasSubstr(cause)));
    }
}

TEST_F(Arguments, AShapeThatTheShaderDoesNotAllowIsRefused) {
    const std::string args = ", args: {out: out, count: 1, spare: {local: 4}}";
    EXPECT_THAT(refusal_of("groups: 1" + args), HasSubstr("expected 'threads'"));
    EXPECT_THAT(refusal_of("groups: 1, threads: [32, 32]" + args), HasSubstr("expected 1 to 256"));
    EXPECT_THAT(refusal_of("groups: [1, 1, 1, 1], threads: 1" + args), HasSubstr("up to three"));
    EXPECT_THAT(refusal_of("groups: 1 << 30, threads: 4" + args), HasSubstr("fewer than 2^32 threads"));
    EXPECT_THAT(refusal_of("groups: 1, threads: 1, args: {out: out, count: 1, spare: {local: 65 KiB}}"),
                HasSubstr("does not fit"));
    EXPECT_THAT(
        refusal(scenario_for("k.hlsl", "[numthreads(8, 8, 1)] void main() {}", "", "groups: 1, threads: 64")),
        HasSubstr("declares groups of [8, 8, 1] threads"));
}

TEST_F(Arguments, ATextureNeedsASurfaceWithItsKindOfNumber) {
    const std::string source =
        "RWTexture2D<float> t; [numthreads(1, 1, 1)] void main() { t[int2(0, 0)] = 1; }";
    EXPECT_THAT(refusal(scenario_for("k.hlsl", source, "r: {size: 64}", "groups: 1, args: {t: r}")),
                HasSubstr("expected a whole surface"));
    EXPECT_THAT(refusal(scenario_for("k.hlsl", source, "r: {width: 8, height: 8, format: r32ui}",
                                     "groups: 1, args: {t: r}")),
                HasSubstr("the format r32ui has integers"));
}

TEST_F(Arguments, KernelsOfTheScenarioLanguageTakeListsButNoArguments) {
    const std::string start = "resources: {out: {size: 6 * 32 * 4, expect: index}}\n"
                              "kernels: {k: {code: [store: {to: out, offset: thread * 4, value: thread}]}}\n"
                              "streams: {compute0: [dispatch: {kernel: k, groups: [2, 3], threads: [8, 4]";
    run_both_ways(start + "}]}");
    EXPECT_THAT(refusal(start + ", args: {out: out}}]}"), HasSubstr("it needs a kernel with a 'source'"));
}

class RealFills : public Program {
protected:
    double wrong_words(const std::string& resource) const {
        write("test.yaml", "version: 1\nresources: {r: {" + resource + "}}\nstreams: {gen0: [delay: 1 ns]}");
        return nlohmann::json::parse(
            durango("run test.yaml --json -").out)["metrics"]["resources.r.wrong_words"];
    }
};

TEST_F(RealFills, GiveTheBitsOfIeee754) {
    EXPECT_EQ(
        wrong_words(
            R"(size: 8, init: {float: 1.5 - index * 4e0}, expect: "index == 0 ? 0x3FC00000 : 0xC0200000")"),
        0);
    EXPECT_EQ(
        wrong_words(
            R"(size: 16, init: {double: (index + 1) / 2}, expect: "index % 2 == 0 ? 0 : index == 1 ? 0x3FE00000 : 0x3FF00000")"),
        0);
}

TEST_F(RealFills, AToleranceIsAbsoluteOrAPercentage) {
    const std::string start = "size: 400, init: {float: index * 1.01}, expect: {float: index";
    EXPECT_EQ(wrong_words(start + "}"), 99);
    EXPECT_EQ(wrong_words(start + ", tolerance: 0.505}"), 49);
    EXPECT_EQ(wrong_words(start + ", tolerance: 1.1%}"), 0);
    EXPECT_EQ(wrong_words(start + ", tolerance: 0.9%}"), 99);
}

TEST_F(RealFills, NoToleranceAcceptsANanInPlaceOfANumber) {
    EXPECT_EQ(wrong_words("size: 4, init: 0x7FC00000, expect: {float: 1, tolerance: 1e30}"), 1);
    EXPECT_EQ(wrong_words("size: 4, init: 0x7FC00001, expect: {float: 0 / 0}"), 0);
    EXPECT_EQ(wrong_words("size: 4, init: 0x80000000, expect: {float: 0}"), 0);
}

TEST_F(RealFills, AToleranceAppliesToEachChannelOfASurface) {
    const std::string start = "width: 8, height: 8, format: rgba8, init: {color: [0.2, 0.2, 0.2]}, expect: "
                              "{color: [0.2, 0.22, 0.2], tolerance: ";
    EXPECT_EQ(wrong_words(start + "0.01}"), 64);
    EXPECT_EQ(wrong_words(start + "0.03}"), 0);
}

TEST_F(RealFills, AToleranceIsRefusedWhereItHasNoMeaning) {
    EXPECT_THAT(refusal("resources: {r: {size: 4, init: {float: 1, tolerance: 1}}}\nstreams: {}"),
                HasSubstr("only an 'expect'"));
    EXPECT_THAT(refusal("resources: {r: {size: 4, expect: {float: 1, tolerance: -1}}}\nstreams: {}"),
                HasSubstr("test.yaml:2"));
}

} // namespace
} // namespace durango::test
