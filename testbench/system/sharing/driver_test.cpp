#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class Direct3D : public Program {
protected:
    static std::string with(const std::string& data, const std::string& streams) {
        return "resources:\n  heap: {size: 64 KiB, memory: cached_coherent}\n  seen: {size: 256}\n  data: "
               "{size: 256, " +
               data + R"(}
kernels:
  use: {code: [load: {from: data, offset: local * 4, as: v}, alu: 2000, atomic: {to: seen, offset: local * 4, value: v}]}
streams:)" + streams;
    }

    /// The first word of `seen`: the sum of what the dispatches read.
    int sum_seen(const std::string& scenario) const {
        run(scenario, "--dump seen=seen.bin");
        return read("seen.bin").at(0);
    }
};

TEST_F(Direct3D, OnlyNoOverwriteMapsWithoutWaitingForTheGpu) {
    for (const std::string type : {"read", "write", "read_write", "write_no_overwrite"}) {
        const Report result = run(with("usage: default", R"(
  graphics: [wait: go, dispatch: {name: work, kernel: use, groups: 1}]
  cpu0: [signal: go, map: {name: map, resource: data, allow_default: true, type: )" +
                                                             type + "}, unmap: {resource: data}]"));
        EXPECT_EQ(result.of("map", "time_ns") > result.of("work", "time_ns"), type != "write_no_overwrite")
            << type;
    }
}

TEST_F(Direct3D, MapAndUnmapFlushNothing) {
    const Report result = run(with("usage: default", R"(
  cpu0: [map: {resource: data, allow_default: true}, write: {resource: data, value: 2}, unmap: {resource: data}, signal: go]
  graphics: [wait: go, dispatch: {kernel: use, groups: 1}])"),
                              "--set driver.default_memory=cached_noncoherent", 1);
    EXPECT_EQ(result.json["hazards"].at(0)["fix"], "flush_cpu_cache");
}

TEST_F(Direct3D, MapKeepsItsRules) {
    const auto mapping = [](const std::string& steps) {
        return with("usage: default", "\n  cpu0: [" + steps + "]");
    };
    EXPECT_THAT(refusal(mapping("map: {resource: data}")), HasSubstr("ALLOW_USAGE_DEFAULT"));
    EXPECT_THAT(refusal(mapping("map: {resource: data, allow_default: true, context: deferred}")),
                HasSubstr("write_no_overwrite"));
    EXPECT_THAT(refusal(mapping("unmap: {resource: data}")), HasSubstr(":9: the resource is not mapped"));
    EXPECT_THAT(refusal(mapping("repeat: {count: 2, steps: [map: {resource: data, allow_default: true}]}")),
                HasSubstr(":9: the resource is mapped already"));
    run(mapping(
        "map: {resource: data, allow_default: true, context: deferred, type: D3D11_MAP_WRITE_NO_OVERWRITE}"));
    EXPECT_GT(
        run(with("usage: dynamic",
                 "\n  cpu0: [map: {resource: data}, submit: {steps: [dispatch: {kernel: use, groups: 1}]}]"))
            ["onion.read_bytes"],
        0);
}

TEST_F(Direct3D, AMapBehindAFenceThatOnlyItsCoreWouldWriteIsADeadlock) {
    const Report result = run(with("usage: dynamic", R"(
  graphics: [wait_fence: {resource: heap}, dispatch: {kernel: use, groups: 1}]
  cpu0: [map: {resource: data}, write: {resource: heap, value: 1}])"),
                              "", 3);
    EXPECT_THAT(result.json["violations"][1]["detail"].get<std::string>(),
                HasSubstr("for the GPU to be done"));
}

TEST_F(Direct3D, APlacementUpdateLeavesEarlierWorkItsOwnBytes) {
    EXPECT_EQ(sum_seen(with("in: heap, offset: 0, init: 3", R"(
  cpu0:
    - submit: {steps: [dispatch: {kernel: use, groups: 1}]}
    - set_placement: {resource: data, in: heap, offset: 512}
    - write: {resource: data, value: 4}
    - submit: {steps: [dispatch: {kernel: use, groups: 1}]}
    - read: {resource: heap, offset: 512, bytes: 256, expect: 4})")),
              3 + 4);
    EXPECT_THAT(refusal(with("in: heap, offset: 65500", "\n  cpu0: [write_barrier]")),
                HasSubstr("do not fit in 64 KiB"));
}

TEST_F(Direct3D, TwoBuffersNeedNoMapButOneDoes) {
    const std::string frames = R"(
  cpu0:
    - repeat: {var: n, values: [1, 2], steps: [write: {resource: data, value: "${n}"},
        submit: {steps: [flush_gpu_caches, dispatch: {kernel: use, groups: 1}]}, swap: {resource: data}]})";
    EXPECT_EQ(sum_seen(with("usage: dynamic, buffers: 2", frames)), 1 + 2);
    EXPECT_EQ(run(with("usage: dynamic", frames), "", 1).json["hazards"].at(0)["kind"], "overwrite_in_use");
}

TEST_F(Direct3D, ARingNeverOverwritesWhatTheGpuHasYetToRead) {
    for (const std::string depth : {"1", "2", "3"}) {
        EXPECT_EQ(sum_seen(with("driver: implicit_vertex, buffers: " + depth, R"(
  cpu0:
    - repeat: {var: n, count: 10, steps: [write: {resource: data, value: "${n}"},
        submit: {vertices: data, steps: [flush_gpu_caches: {resource: data}, dispatch: {kernel: use, groups: 1}]}]})")),
                  45);
    }
}

TEST_F(Direct3D, TheGpuFetchesTheCpusPacketsFromEachKindOfMemory) {
    const Report result = run(with("driver: command, memory: [system, video, video]", R"(
  cpu0: [repeat: {count: 3, steps: [submit: {commands: data, steps: [repeat: {count: 4, steps: [barrier]}]}]}])"));
    EXPECT_EQ(result["cp.packets"], 12);
    EXPECT_EQ(result["onion.read_bytes"], 4 * 32);
    EXPECT_EQ(result["garlic.read_bytes"], 8 * 32);
    EXPECT_EQ(result["driver.swaps_to_video_memory"], 2);
    EXPECT_EQ(result["driver.swaps_to_system_memory"], 1);
}

TEST_F(Direct3D, AMinimumSizeGetsALargerBufferOrSystemMemory) {
    const auto asking = [](const std::string& size) {
        return with("driver: explicit_vertex, write_only: true, memory: video",
                    "\n  cpu0: [submit: {name: swap, vertices: data, next_vertex_size: " + size +
                        ", steps: [barrier]}, write: {name: fill, resource: data, bytes: 65 KiB}]");
    };
    EXPECT_EQ(run(asking("100 KiB")).of("fill", "cpu.full_combined_writes"), 65 * 16);
    EXPECT_EQ(run(asking("5 MiB")).of("swap", "driver.swaps_to_system_memory"), 1);
    EXPECT_THAT(refusal(asking("300")), HasSubstr(":9: 65 KiB at offset 0 do not fit in 64 KiB"));
}

TEST_F(Direct3D, DriverBuffersKeepTheirPlacementRules) {
    const auto refused = [&](const std::string& data) {
        return refusal(with(data, "\n  cpu0: [write_barrier]"));
    };
    EXPECT_THAT(refused("driver: implicit_vertex, memory: [system, video]"),
                HasSubstr(":5: data: implicit vertex buffers are read"));
    EXPECT_THAT(refused("driver: explicit_vertex, buffers: 2"), HasSubstr("cannot be multibuffered"));
    EXPECT_THAT(refused("driver: explicit_vertex, memory: video"), HasSubstr("only if it is write-only"));
    EXPECT_THAT(refusal(with("driver: command", "\n  cpu0: [read: {resource: data}]")),
                HasSubstr("write-only"));
}

} // namespace
} // namespace durango::test
