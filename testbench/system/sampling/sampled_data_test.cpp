/// Under `--timing sampled`, timed and untimed groups see each other's data.
#include "sampled_fixture.hpp"

namespace durango::test {
namespace {

/// The first dispatch leaves dirty lines, which the second reads. Groups write single bytes of lines that
/// others share, and all add to the same words.
TEST_F(Sampled, SharesLinesAndAtomicsWithTimedGroups) {
    const std::string scenario = R"(
resources:
  words: {size: 4 MiB, expect: index + 1}
  bytes: {size: 16 KiB, expect: 0x07070707}
  sums: {size: 64, expect: 1024}
kernels:
  first: {code: [store: {to: words, offset: 4 MiB - 4 - thread * 4, value: 1048575 - thread}]}
  second:
    code:
      - load: {from: words, offset: thread * 4, as: v}
      - store: {to: words, offset: thread * 4, value: v + 1}
      - if:
          condition: local == 0
          then: [store: {to: bytes, offset: group * 65 % 16384, size: 1, value: 7}, atomic: {to: sums, offset: group % 16 * 4}]
      - alu: 150
streams: {compute0: [dispatch: {kernel: first, groups: 16384}, barrier, dispatch: {kernel: second, groups: 16384}]}
)";
    const Report report = run_with("sampled", scenario);
    EXPECT_LT(timed_share(report), 0.7);
    EXPECT_EQ(report.json["expectations"].size(), 3U);
}

/// Each long group begins untimed, and has data in the LDS, in scratch memory and in a buffer when it moves.
TEST_F(Sampled, MovesALongGroupToAComputeUnitWithItsState) {
    write("k.cl", R"(
kernel void k(global volatile uint* out) {
    local uint shared[128];
    const uint i = get_local_id(0), thread = get_global_id(0), group = get_group_id(0);
    const bool is_long = group == 6000 || group == 14000;
    volatile uint own[2];
    shared[i] = thread;
    if (is_long)
        own[group % 2] = out[thread] = 5;
    uint x = i;
    for (uint round = 0; round < (is_long ? group / 20 : 2); ++round) {
        x = x * x * x + round;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (is_long)
        out[thread] = shared[127 - i] + out[thread] + own[group % 2] + (x == 0x12345677);
})");
    const Report report = run_with("sampled", R"(
resources: {out: {size: 10 MiB, expect: "index / 128 == 6000 || index / 128 == 14000 ? (index ^ 127) + 10 : 0"}}
kernels: {k: {source: k.cl}}
streams: {compute0: [dispatch: {kernel: k, groups: 20480, threads: 128, args: {out: out}}]})");
    EXPECT_LT(timed_share(report), 1);
    EXPECT_EQ(report["resources.out.wrong_words"], 0);
}

/// The first untimed group of each skip polls for the write of a group that is still on a CU.
TEST_F(Sampled, LetsAGroupWaitForAnEarlierOne) {
    write("k.cl", R"(
kernel void k(global uint* done) {
    const uint group = get_group_id(0);
    if (get_local_id(0) == 0) {
        while (group >= 64 && atomic_or(&done[group - 64], 0) == 0) {}
        atomic_xchg(&done[group], 1);
    }
})");
    const Report report = run_with("sampled", R"(
resources: {done: {size: 32 KiB, expect: 1}}
kernels: {k: {source: k.cl}}
streams: {compute0: [dispatch: {kernel: k, groups: 8192, threads: 64, args: {done: done}}]})");
    EXPECT_EQ(report["resources.done.wrong_words"], 0);
}

TEST_F(Sampled, FindsARaceBetweenUntimedGroups) {
    const Report report = run_with("sampled", R"(
resources: {word: {size: 4}}
kernels:
  k: {code: [alu: 400, if: {condition: "thread == 64 * 5000 || thread == 64 * 5001", then: [store: {to: word, offset: 0, value: group}]}]}
streams: {compute0: [dispatch: {kernel: k, groups: 12000}]})");
    EXPECT_LT(timed_share(report), 0.3);
    ASSERT_EQ(report.json["races"].size(), 1U);
    EXPECT_EQ(report.json["races"][0]["resource"], "word");
}

TEST_F(Sampled, DrawsTheSamePicture) {
    const std::string scenario = R"(
resources: {color: {width: 480, height: 272}, depth: {width: 480, height: 272, format: d32f}}
kernels: {shade: {code: [alu: 500, export: {color: [pixel.u, pixel.v, 0, 0.5]}]}}
streams:
  graphics:
    - clear: {target: depth}
    - draw: {target: color, depth: depth, blend: alpha, pixel_kernel: shade, geometry: {size: 24, overdraw: 3}}
    - flush_gpu_caches
)";
    const Report sampled = run_with("sampled", scenario, "--dump color=sampled.raw");
    const Report full = run_with("full", scenario, "--dump color=full.raw");
    EXPECT_LT(timed_share(sampled), 1);
    EXPECT_TRUE(read("sampled.raw") == read("full.raw"));
    EXPECT_EQ(sampled["raster.pixels"], full["raster.pixels"]);
    EXPECT_THAT(sampled["time_ns"], within(0.05, full["time_ns"]));
}

TEST_F(Sampled, RunsAnOpenClProgram) {
    const Outcome outcome = durango("exec --timing sampled --json out.json -- opencl_saxpy");
    EXPECT_EQ(outcome.out, "y[0] = 7\n");
    EXPECT_LT(timed_share({nlohmann::json::parse(read("out.json"))}), 1);
}

} // namespace
} // namespace durango::test
