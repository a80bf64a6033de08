#include <support/program.hpp>

namespace durango::test {
namespace {

class Queues : public Program {
protected:
    static std::string with_kernels(const std::string& streams) {
        return R"(
resources: {a: {size: 64 KiB}, b: {size: 64 KiB}, flag: {size: 8}}
kernels:
  work: {code: [alu: 2000]}
  fill:
    code:
      - store: {to: a, offset: thread * 4, value: 5}
      - store: {to: b, offset: thread * 4, value: 5}
streams:)" + streams;
    }

    static double start_of(const Report& result, const std::string& step) {
        return result.json["steps"][step]["start_ns"];
    }
    static double end_of(const Report& result, const std::string& step) {
        return start_of(result, step) + result.of(step, "time_ns");
    }
};

TEST_F(Queues, DispatchesOverlapUnlessSomethingStandsBetween) {
    const auto gap = [&](const std::string& between, const std::string& keys = "") {
        const Report result =
            run(with_kernels("\n  graphics: [dispatch: {name: first, kernel: work, groups: 1" + keys + "}, " +
                             between + "dispatch: {name: second, kernel: work, groups: 1}]"));
        return start_of(result, "second") - end_of(result, "first");
    };
    EXPECT_LT(gap(""), -9000); // 2,000 instructions take 9.4 us
    EXPECT_LT(gap("signal: done, fence: {resource: flag}, "), -9000);
    EXPECT_GT(gap("barrier, "), 0);
    EXPECT_GT(gap("flush_gpu_caches, "), 0);
    EXPECT_GT(gap("", ", isolate: true"), 0);
}

TEST_F(Queues, ASignalFollowsTheWorkBeforeIt) {
    const Report result = run(with_kernels(R"(
  graphics: [dispatch: {name: work, kernel: work, groups: 1}, signal: done]
  gen0: [wait: done, {name: after, delay: 1 ns}])"));
    EXPECT_NEAR(start_of(result, "after"), end_of(result, "work"), 1e-6);
}

TEST_F(Queues, AFenceReleasesAnotherQueueThroughMemory) {
    const Report result = run(with_kernels(R"(
  graphics: [dispatch: {name: first, kernel: work, groups: 1}, fence: {resource: flag, offset: 4, value: 3}]
  compute0: [wait_fence: {resource: flag, offset: 4, value: 2}, dispatch: {name: second, kernel: work, groups: 1}])"));
    EXPECT_THAT(start_of(result, "second") - end_of(result, "first"), between(100, 2000));
}

TEST_F(Queues, AFenceThatNobodyWritesIsADeadlock) {
    const Report result = run(with_kernels(R"(
  graphics: [fence: {resource: flag, value: 1}]
  compute0: [wait_fence: {resource: flag, value: 2}]
  gen0: [traffic: {resource: a, background: true}])"),
                              "", 3);
    EXPECT_THAT(result.json["violations"][0]["detail"].get<std::string>(),
                testing::HasSubstr("'flag' to reach 2"));
}

TEST_F(Queues, WritesStayInTheL2UntilTheirRangeIsFlushed) {
    const Report result = run(with_kernels(R"(
  graphics:
    - dispatch: {kernel: fill, groups: 256}
    - flush_gpu_caches: {name: part, resource: a, offset: 4 KiB, bytes: 8 KiB}
    - signal: flushed
    - delay: 50 us
    - flush_gpu_caches: {name: whole}
  gen0:
    - wait: flushed
    - traffic: {resource: a, offset: 4 KiB, range: 8 KiB, expect: 5}
    - traffic: {resource: a, offset: 12 KiB, expect: 0}
    - traffic: {resource: b, via: l2, expect: 5}
expect: {hazards: [{kind: stale_read, resource: a, fix: flush_gpu_caches}]})"));
    EXPECT_EQ(result["dram.write_bytes"], 128 * 1024);
    EXPECT_GT(result.of("whole", "time_ns"), 2048 / 0.853); // a slice looks at one line a clock
    EXPECT_LT(result.of("part", "time_ns"), result.of("whole", "time_ns") / 2);
}

TEST_F(Queues, AnL1KeepsOldBytesUntilABarrier) {
    const auto second_read = [&](const std::string& between, unsigned expected) {
        run(R"(
resources: {shared: {size: 4}, seen: {size: 4, expect: )" +
            std::to_string(expected) + R"(}}
kernels: {look: {code: [load: {from: shared, as: v}, store: {to: seen, value: v}]}}
streams:
  gen0: [delay: 5 us, traffic: {resource: shared, op: write, value: 9, via: l2}]
  graphics: [dispatch: {kernel: look, groups: 12}, delay: 10 us, )" +
            between + "dispatch: {kernel: look, groups: 1}]" +
            (between.empty() ? "\nexpect: {hazards: [{kind: stale_read, resource: shared, fix: barrier}]}"
                             : ""));
    };
    second_read("", 0);
    second_read("barrier, ", 9);
}

TEST_F(Queues, PacketsComeFromMemoryAndTheRingWraps) {
    const Report result = run(with_kernels(R"(
  graphics: [repeat: {name: all, count: 5000, steps: [dispatch: {kernel: fill, groups: 1}]}])"));
    EXPECT_EQ(result["hub.read_bytes"], 5000 * 32);
    EXPECT_EQ(result.of("all", "shader.groups"), 5000);
}

TEST_F(Queues, ANamedRepeatTimesTheWorkAndNotItsSubmission) {
    const Report result = run(with_kernels(R"(
  graphics: [repeat: {name: frame, count: 4, warmup: 1, steps: [dispatch: {kernel: work, groups: 1}, barrier]}])"));
    EXPECT_THAT(result.of("frame", "iteration_ns.mean"), within(0.03, 2000 * 4 / 0.853));
}

TEST_F(Queues, ABackgroundDispatchGoesOnWithoutExtendingTheRun) {
    const Report result = run(with_kernels(R"(
  compute0: [dispatch: {kernel: work, groups: 1, background: true}]
  gen0: [delay: 45 us])"));
    EXPECT_EQ(result["time_ns"], 45000);
    EXPECT_EQ(result["shader.groups"], 5);
}

} // namespace
} // namespace durango::test
