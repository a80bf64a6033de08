#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Hazards : public Program {
protected:
    static std::string on(const std::string& memory, const std::string& streams) {
        return "resources:\n  data: {size: 4 KiB, init: 1, memory: " + memory + R"(}
  flag: {size: 4, memory: cached_coherent}
kernels:
  look: {code: [load: {from: data, offset: local * 4}, wait: loads, alu: 2000]}
  look_late: {code: [alu: 2000, load: {from: data, offset: local * 4}]}
  fill: {code: [store: {to: data, offset: local * 4, value: 2}]}
streams:)" + streams;
    }

    nlohmann::json only_hazard(const std::string& scenario) const {
        const Report result = run(scenario, "", 1);
        EXPECT_EQ(result.json["hazards"].size(), 1U) << result.json["hazards"];
        return result.json["hazards"].at(0);
    }
};

TEST_F(Hazards, TheExampleWithItsFixReadsTheNewValue) {
    const Outcome outcome =
        shell("sed 's/# The fix goes here:  //; s/expect: 1}/expect: 2}/; /^expect:/,$d' " +
              shipped("sharing/missing_flush.yaml") + " | durango run - --json -");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(nlohmann::json::parse(outcome.out)["hazards"], testing::IsEmpty());
}

TEST_F(Hazards, AFindingSaysWhoWhereAndWhenEvenIfTheBytesAreEqual) {
    const nlohmann::json hazard = only_hazard(on("cached_noncoherent", R"(
  cpu5: [write: {name: update, resource: data, offset: 100, bytes: 40, value: 1}, signal: go]
  compute1: [wait: go, dispatch: {name: use, kernel: look, groups: 2}])"));
    const nlohmann::json expected{{"kind", "stale_read"},
                                  {"fix", "flush_cpu_cache"},
                                  {"writer", "cpu5"},
                                  {"writer_step", "update"},
                                  {"reader", "compute1"},
                                  {"reader_step", "use"},
                                  {"offset", 100},
                                  {"bytes", 40},
                                  {"newer_bytes_in", "CPU cache"}};
    for (const auto& [key, value] : expected.items()) {
        EXPECT_EQ(hazard[key], value) << key;
    }
    EXPECT_THAT(hazard["time_ns"].get<double>(), between(500, 3000));
}

TEST_F(Hazards, OtherBytesOfTheLineAreNoHazard) {
    run(on("cached_noncoherent", R"(
  cpu0: [write: {resource: data, offset: 260, bytes: 4}, signal: go]
  gen0: [wait: go, traffic: {resource: data, range: 260, via: l2, expect: 1}])"));
}

TEST_F(Hazards, ACoherentWriteBackKeepsTheCpusOtherDirtyBytes) {
    run(on("cached_coherent", R"(
  cpu0: [write: {resource: data, offset: 16, bytes: 8, value: 9}, signal: go, wait: done,
         read: {resource: data, bytes: 16, expect: 2}, read: {resource: data, offset: 16, bytes: 8, expect: 9}]
  graphics: [wait: go, dispatch: {kernel: fill, groups: 1, threads: 4}, flush_gpu_caches, signal: done])"));
}

TEST_F(Hazards, ALateEvictionLosesAnUpdateToOtherBytesOfItsLine) {
    const nlohmann::json hazard = only_hazard(on("cached_noncoherent", R"(
  cpu0: [write: {resource: data, offset: 16, bytes: 8}, signal: go, wait: done, flush_cpu_cache,
         read: {resource: data, bytes: 16, expect: 1}]
  graphics: [wait: go, dispatch: {kernel: fill, groups: 1, threads: 4}, flush_gpu_caches, signal: done])"));
    EXPECT_EQ(hazard["kind"], "lost_update");
    EXPECT_EQ(hazard["older_bytes_in"], "CPU cache");
    EXPECT_EQ(hazard["bytes"], 16);
}

TEST_F(Hazards, TheGpusLateWriteBackLosesTheCpusUpdate) {
    const nlohmann::json hazard = only_hazard(on("cached_coherent", R"(
  graphics: [dispatch: {kernel: fill, groups: 1}, signal: go, wait: done, flush_gpu_caches]
  cpu0: [wait: go, write: {resource: data, value: 9}, signal: done])"));
    EXPECT_EQ(hazard["kind"], "lost_update");
    EXPECT_EQ(hazard["fix"], "flush_gpu_caches");
}

TEST_F(Hazards, AnotherCoreMissesWhatIsStillBeingCombined) {
    EXPECT_EQ(only_hazard(on("write_combined", R"(
  cpu0: [write: {resource: data, bytes: 8, value: 2}, signal: go]
  cpu1: [wait: go, read: {resource: data, bytes: 8, expect: 1}])"))["fix"],
              "write_barrier");
}

TEST_F(Hazards, AWriteDuringTheWorkIsAnOverwriteBeforeOrAfterItsRead) {
    for (const std::string kernel : {"look", "look_late"}) {
        const nlohmann::json hazard = only_hazard(on("cached_coherent", R"(
  cpu0: [delay: 5 us, write: {resource: data, value: 2}]
  graphics: [dispatch: {groups: 1, kernel: )" + kernel + "}]"));
        EXPECT_EQ(hazard["kind"], "overwrite_in_use") << kernel;
    }
}

TEST_F(Hazards, WritingAnUnusedPartOrBehindAFenceIsNoOverwrite) {
    run(on("cached_coherent", R"(
  cpu0: [delay: 5 us, write: {resource: data, offset: 256, value: 2}]
  graphics: [dispatch: {groups: 1, kernel: look}])"));
    run(on("cached_coherent", R"(
  cpu0: [delay: 5 us, write: {resource: data, value: 2}, write: {resource: flag, value: 1}]
  graphics: [wait_fence: {resource: flag}, dispatch: {groups: 1, kernel: look}])"));
}

TEST_F(Hazards, AWriteToAReadOnlyPageIsRefusedAndReported) {
    EXPECT_EQ(only_hazard(on("XALLOC_MEMTYPE_GRAPHICS_WRITECOMBINE_GPU_READONLY, expect: 1", R"(
  graphics: [dispatch: {groups: 1, kernel: fill}, barrier, dispatch: {groups: 1, kernel: look}])"))["kind"],
              "readonly_write");
}

TEST_F(Hazards, FlushesThatChangeNothingAreListedWithTheirTime) {
    const Report result = run(on("cached_coherent", R"(
  cpu0:
    - repeat: {count: 3, steps: [write: {resource: data, value: 2}, flush_cpu_cache: {name: needless, resource: data}]}
    - signal: go
  graphics:
    - wait: go
    - dispatch: {groups: 1, kernel: look})"));
    ASSERT_EQ(result.json["unneeded_flushes"].size(), 1U);
    const nlohmann::json& flush = result.json["unneeded_flushes"][0];
    EXPECT_EQ(flush["step"], "flush_cpu_cache");
    EXPECT_EQ(flush["count"], 3);
    EXPECT_NEAR(flush["time_ns"].get<double>(), result.of("needless", "time_ns"), 1e-6);
}

TEST_F(Hazards, AnExpectedOneThatDoesNotOccurFails) {
    write("s.yaml",
          "version: 1\n" + on("cached_coherent", "\n  cpu0: [read: {resource: data}]\nexpect: {hazards: "
                                                 "[{kind: stale_read, resource: data}]}"));
    const Outcome outcome = durango("run s.yaml");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("s.yaml:11: there was no stale_read of 'data'"));
}

TEST_F(Hazards, DetectionChangesNoMetric) {
    const std::string command = "run " + shipped("sharing/memory_types_wrong.yaml");
    EXPECT_EQ(report(command).json["metrics"], report(command + " --no-hazards").json["metrics"]);
}

} // namespace
} // namespace durango::test
