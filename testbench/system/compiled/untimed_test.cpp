/// `--timing off` gives the same data as `full`.
#include "compiled_fixture.hpp"

namespace durango::test {
namespace {

using testing::HasSubstr;

class SameBytes : public Program,
                  public testing::WithParamInterface<std::pair<std::string, std::vector<std::string>>> {};

TEST_P(SameBytes, WithTimingAndWithout) {
    const auto& [scenario, resources] = GetParam();
    for (const char* mode : {"full", "off"}) {
        std::string arguments = "run " + scenario + " --timing " + mode;
        for (const std::string& resource : resources) {
            arguments.append(" --dump ").append(resource).append("=").append(resource).append(mode);
        }
        const Outcome outcome = durango(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
    }
    for (const std::string& resource : resources) {
        EXPECT_NE(read(resource + "full").find_first_not_of('\0'), std::string::npos) << resource;
        EXPECT_TRUE(read(resource + "full") == read(resource + "off")) << resource;
    }
}

INSTANTIATE_TEST_SUITE_P(Shipped, SameBytes,
                         testing::ValuesIn(std::vector<SameBytes::ParamType>{
                             {"compiled/aos_soa", {"found_by_record", "found_by_field"}},
                             {"compiled/blur", {"blurred"}},
                             {"compiled/histogram", {"bins_l2", "bins_lds"}},
                             {"compiled/matrix_product", {"product"}},
                             {"compiled/reduction", {"by_neighbours", "by_halves"}},
                             {"compiled/scan", {"words", "totals"}},
                             {"graphics/msaa", {"resolved"}},
                             {"shaders/histogram", {"bins_l2", "bins_lds"}}}),
                         [](const auto& test) {
                             std::string name = test.param.first;
                             std::replace(name.begin(), name.end(), '/', '_');
                             return name;
                         });

using Untimed = CompiledKernelTest;

TEST_F(Untimed, AGroupMayWaitForALaterOne) {
    run_both_ways(scenario_for("k.cl", R"(
kernel void k(volatile global int* turn, global int* order) {
    const int own = get_num_groups(0) - 1 - get_group_id(0);
    while (atomic_or(turn, 0) != own) {}
    order[own] = get_group_id(0);
    atomic_inc(turn);
})",
                               "turn: {size: 4, expect: 4}, order: {size: 16, expect: 3 - index}",
                               "groups: 4, threads: 1, args: {turn: turn, order: order}"));
}

TEST_F(Untimed, TheBackEndsSeeWhatTheCpuHasCached) {
    run_both_ways(R"(
resources:
  out: {width: 64, height: 64, format: rgba8, memory: cached_coherent, expect: 0x05050535}
  depth: {width: 64, height: 64, format: d24s8}
streams:
  cpu0: [write: {resource: out, value: 0x05050505}, signal: written, wait: drawn, read: {resource: out, expect: 0x05050535}]
  graphics:
    - wait: written
    - clear: {target: depth}
    - repeat:
        count: 2 # the second fails the depth test
        steps: [draw: {target: out, depth: depth, color: [0.188, 0, 0, 0], blend: add}]
    - flush_gpu_caches
    - signal: drawn)");
}

TEST_F(Untimed, AShaderSeesWhatCachesHoldWhereTheHardwareWould) {
    write("k.cl",
          "kernel void k(global int* a, global int* b) { const int i = get_global_id(0); a[i] += b[i]; }");
    const std::string start = R"(
resources: {shared: {size: 4 KiB, memory: cached_coherent, expect: 12}, plain: {size: 4 KiB}}
kernels: {k: {source: k.cl}}
streams:
  cpu0: [write: {resource: shared, value: 5}, signal: written, wait: added, read: {resource: shared, expect: 12}]
  compute0: [wait: written, wait: filled, dispatch: {kernel: k, groups: 4, threads: 256, args: {a: shared, b: plain}}, flush_gpu_caches, signal: added]
  gen0: [traffic: {resource: plain, op: write, value: 7, via: )";
    run_both_ways(start + "l2}, signal: filled]");
    run_both_ways(start + "direct}, signal: filled]");
}

TEST_F(Untimed, ItReportsDataAndInstructionsButNoTime) {
    const Report off = report("run compiled/reduction --timing off");
    const Report full = report("run compiled/reduction");
    EXPECT_EQ(off.json["timing"]["mode"], "off");
    EXPECT_EQ(full.json["timing"]["mode"], "full");
    EXPECT_EQ(off["resources.by_halves.wrong_words"], 0);
    EXPECT_TRUE(off.json["metrics"]["time_ns"].is_null());
    EXPECT_THAT(off.json["warnings"].dump(), HasSubstr("only the expectations on data are checked"));
    const nlohmann::json& lines = off.json["kernels"]["halves"]["lines"];
    ASSERT_EQ(lines.size(), full.json["kernels"]["halves"]["lines"].size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        EXPECT_EQ(lines[index]["instructions"],
                  full.json["kernels"]["halves"]["lines"][index]["instructions"]);
        EXPECT_TRUE(lines[index]["cycles"].is_null());
    }
}

TEST_F(Untimed, WrongDataStillFailsTheRun) {
    run(scenario_for("k.cl", "kernel void k(global int* out) { *out = 1; }", "out: {size: 4, expect: 2}",
                     "groups: 1, threads: 1, args: {out: out}"),
        "--timing off", 1);
}

TEST_F(Untimed, OutputsThatShowTimeAreRefused) {
    EXPECT_THAT(refusal("streams: {gen0: [delay: 1 ns]}", "--timing off --html a.html"),
                HasSubstr("--html: it shows times"));
    EXPECT_THAT(refusal("streams: {}", "--timing fast"), HasSubstr("full"));
}

} // namespace
} // namespace durango::test
